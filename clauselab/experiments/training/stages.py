"""Fit the model's stages in turn. Each learns from the out-of-fold answers of the one before."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from clauselab.clauses.answer import PARTIES
from clauselab.experiments.scoring.metrics import MATCH
from clauselab.experiments.training.folds import Mask, assign_folds, cross_fit
from clauselab.experiments.training.linear import fit_linear
from clauselab.experiments.training.targets import adds_gold, holds_gold, matches_gold, touches_gold
from clauselab.experiments.training.trees import Forest, fit_trees
from clauselab.experiments.training.type_statistics import count_types
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.model.candidates import Candidates, Features
from clauselab.extraction.model.linear import Floats, Linear
from clauselab.extraction.model.phrase_features import phrase_bags, phrase_features
from clauselab.extraction.model.phrases import PHRASE_TYPES, propose_phrases
from clauselab.extraction.model.presence import presence_features, sigmoid
from clauselab.extraction.model.reranking import distinct, reranking_features
from clauselab.extraction.model.rereading import doubtful_sentences, reread_features
from clauselab.extraction.model.scored_text import ScoredText
from clauselab.extraction.model.shortlist import sentence_features
from clauselab.extraction.model.tokens import Indices
from clauselab.extraction.model.verdicts import Estimate
from clauselab.extraction.model.weights import Weights
from clauselab.extraction.model.wording import wording_of
from clauselab.extraction.recipe import Stage

FORESTS = {
    "shortlist": Forest(trees=250, leaves=40, rate=0.06),
    "phrases": Forest(trees=200, leaves=24, rate=0.05),
    Stage.BOUNDARIES: Forest(trees=250, leaves=32, rate=0.07, random_splits=True),
    Stage.ENCODER: Forest(trees=320, leaves=32, rate=0.06, random_splits=True),
}
CLOSE_MATCH = 0.75
"""A phrase must be nearly the gold text: half of a company's name is no answer."""

Rereader = Callable[[Sequence[Indices]], Sequence[Floats]]
"""The encoder's out-of-fold logits for some sentences of each training contract."""


class Training:
    """One training run. Making it fits the sentence scorer; `fit` does the rest."""

    def __init__(
        self,
        contracts: Sequence[LabelledContract],
        names: tuple[str, ...],
        report: Callable[[str], None],
    ) -> None:
        self.contracts, self.names, self.report = contracts, names, report
        self.folds = assign_folds(contracts)
        self.out_of_fold: dict[Stage, list[Estimate]] = {}
        self._trees: dict[str, bytes] = {}
        self._presence: dict[str, Floats] = {}

        report("fitting the sentence scorer")
        wordings = [wording_of(contract.document) for contract in contracts]
        pairs = list(zip(contracts, wordings, strict=True))
        self.labels = [holds_gold(c, wording.outline.bounds, names) for c, wording in pairs]
        bags = [wording.bags(wording.outline.bounds) for wording in wordings]
        self._linear, held_out, _ = fit_linear(bags, self.labels, self.folds)
        self._statistics = count_types(contracts, names, self.labels)
        self.scored_texts = [
            ScoredText(contract.document, wording, held_out[fold], self._statistics)
            for (contract, wording), fold in zip(pairs, self.folds, strict=True)
        ]

    def fit(self, reread: Rereader) -> Weights:
        evidence = list(map(sentence_features, self.scored_texts))
        sentences = self._fit_shortlist("shortlist", evidence, MATCH)
        phrase_linear, phrases = self._fit_phrases()
        shortlists = self._finish(
            Stage.SENTENCES, list(map(Candidates.__add__, sentences, phrases))
        )

        self._fit_reranker(
            Stage.BOUNDARIES, list(map(reranking_features, self.scored_texts, shortlists))
        )

        doubtful = list(map(doubtful_sentences, shortlists))
        evidence = list(
            map(reread_features, self.scored_texts, shortlists, doubtful, reread(doubtful))
        )
        self._fit_reranker(Stage.ENCODER, evidence)
        return Weights(
            self.names, self._linear, phrase_linear, self._statistics, self._trees, self._presence
        )

    def _fit_phrases(self) -> tuple[Linear, list[Candidates]]:
        self.report("fitting the phrase scorer")
        proposed = list(map(propose_phrases, self.scored_texts))
        bags = [phrase_bags(c.document, p) for c, p in zip(self.contracts, proposed, strict=True)]
        labels = list(map(self._phrase_labels, self.contracts, proposed))
        linear, _, margins = fit_linear(bags, labels, self.folds)
        evidence = list(map(phrase_features, self.scored_texts, proposed, margins))
        return linear, self._fit_shortlist("phrases", evidence, CLOSE_MATCH)

    def _phrase_labels(self, contract: LabelledContract, phrases: Indices) -> Mask:
        types = [np.full(len(phrases), column) for column in range(len(PHRASE_TYPES))]
        overlaps = [matches_gold(contract, phrases, column, self.names) for column in types]
        labels: Mask = np.column_stack(overlaps) >= CLOSE_MATCH
        # A party is quoted where the contract introduces it, and not wherever it is named.
        labels[:, PHRASE_TYPES.index(PARTIES)] &= touches_gold(contract, phrases, PARTIES)
        return labels

    def _fit_shortlist(
        self, step: str, evidence: Sequence[Features], match: float
    ) -> list[Candidates]:
        labels = [
            matches_gold(contract, rows.candidates.bounds, rows.candidates.types, self.names)
            >= match
            for contract, rows in zip(self.contracts, evidence, strict=True)
        ]
        return self._fit_trees(step, evidence, labels)

    def _fit_reranker(self, stage: Stage, evidence: Sequence[Features]) -> None:
        pairs = zip(self.contracts, evidence, strict=True)
        labels = [adds_gold(contract, pool.candidates, self.names) for contract, pool in pairs]
        self._finish(stage, self._fit_trees(stage, evidence, labels))

    def _fit_trees(
        self, step: str, evidence: Sequence[Features], labels: Sequence[Mask]
    ) -> list[Candidates]:
        self.report(f"fitting trees: {step}")
        features = [rows.features for rows in evidence]
        graph, confidences = fit_trees(features, labels, self.folds, FORESTS[step])
        self._trees[step] = graph.content
        return list(map(Features.scored, evidence, confidences))

    def _finish(self, stage: Stage, scored: Sequence[Candidates]) -> list[Candidates]:
        """Drop repeats, fit the stage's presence model and keep its out-of-fold answers."""
        ranked = list(map(distinct, self.scored_texts, scored))
        features = np.array(list(map(presence_features, self.scored_texts, ranked)))
        present = np.array([[bool(c.gold[name]) for name in self.names] for c in self.contracts])

        def fit(rows: Mask) -> Floats:
            regression = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
            regression.fit(np.concatenate(features[rows]).astype(float), present[rows].ravel())
            return np.array(regression.coef_[0], np.float32)

        self._presence[stage], presence = cross_fit(
            self.folds, fit, lambda weights, rows: sigmoid(features[rows] @ weights)
        )
        self.out_of_fold[stage] = list(map(Estimate.of, ranked, presence))
        return ranked
