"""The built-in model: every clause type in one pass over a contract."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from clauselab.clauses.clause import Clause
from clauselab.documents.document import Document, per_document
from clauselab.extraction.model.adapted import AdaptedModel, Shifts
from clauselab.extraction.model.candidates import Candidates, Features
from clauselab.extraction.model.encoder import Encoder
from clauselab.extraction.model.onnx_graph import Graph
from clauselab.extraction.model.phrase_features import phrase_bags, phrase_features
from clauselab.extraction.model.phrases import propose_phrases
from clauselab.extraction.model.presence import presence_features, sigmoid
from clauselab.extraction.model.reranking import distinct, reranking_features
from clauselab.extraction.model.rereading import doubtful_sentences, reread, reread_features
from clauselab.extraction.model.scored_text import ScoredText
from clauselab.extraction.model.shortlist import sentence_features
from clauselab.extraction.model.verdicts import Estimate, verdict
from clauselab.extraction.model.weights import (
    ENCODER,
    SHIPPED,
    TOKENIZER,
    Manifest,
    Weights,
    load_weights,
    read_manifest,
)
from clauselab.extraction.model.wording import wording_of
from clauselab.extraction.recipe import ClauseModel, Stage


class BuiltinModel:
    """A trained model's folder. Each part of it is loaded when it is first needed."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.digest, self.names = folder, manifest.digest, manifest.names
        self.learned: tuple[str, ...] = ()
        self._graphs: dict[str, Graph] = {}

    def find(self, document: Document, stage: Stage = Stage.ENCODER) -> Mapping[str, Clause]:
        return _find(document, self, stage)

    def estimate(self, document: Document, stage: Stage) -> Estimate:
        weights = self._weights
        scored = ScoredText(document, wording_of(document), weights.sentences, weights.statistics)
        phrases = propose_phrases(scored)
        margins = weights.phrases.score(phrase_bags(document, phrases), len(phrases))
        candidates = distinct(
            scored,
            self._scored("shortlist", sentence_features(scored))
            + self._scored("phrases", phrase_features(scored, phrases, margins)),
        )
        if stage is Stage.BOUNDARIES:
            candidates = distinct(
                scored, self._scored(stage, reranking_features(scored, candidates))
            )
        elif stage is Stage.ENCODER:
            sentences = doubtful_sentences(candidates)
            logits = reread(scored, sentences, self._encoder)
            evidence = reread_features(scored, candidates, sentences, logits)
            candidates = distinct(scored, self._scored(stage, evidence))
        presence = sigmoid(presence_features(scored, candidates) @ weights.presence[stage])
        return Estimate.of(candidates, presence)

    def _scored(self, step: str, evidence: Features) -> Candidates:
        if step not in self._graphs:
            self._graphs[step] = Graph(self._weights.trees[step])
        return evidence.scored(np.ravel(self._graphs[step].run(evidence.features)))

    @cached_property
    def _weights(self) -> Weights:
        return load_weights(self.folder, self.names)

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self.folder / ENCODER, self.folder / TOKENIZER)


@per_document
def _find(document: Document, model: BuiltinModel, stage: Stage) -> Mapping[str, Clause]:
    """Remembered, because a selector and a reader often ask about the same contract in turn."""
    if not document.sentences:
        return {name: verdict(name, (), 0.0) for name in model.names}
    return model.estimate(document, stage).clauses(document, model.names)


@cache
def load_model(weights: Path | None = None) -> ClauseModel:
    """The shipped model, or the one that `clauselab train` wrote to a folder."""
    folder = weights or SHIPPED
    manifest = read_manifest(folder)
    model = BuiltinModel(folder, manifest)
    if manifest.learned:
        return AdaptedModel(
            model, manifest.digest, manifest.learned, manifest.refined, Shifts.load(folder)
        )
    return model
