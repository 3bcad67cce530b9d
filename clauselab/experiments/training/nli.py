"""Fit the ContractNLI model, and cross-validate it on the way."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from clauselab.experiments.scoring.contractnli import Nda, label_scores
from clauselab.experiments.training.folds import FOLDS, Mask, cross_fit
from clauselab.experiments.training.linear import fit_vocabulary
from clauselab.extraction.model.linear import Floats, Linear
from clauselab.extraction.model.tokens import Indices
from clauselab.reviews.nli.model import LABELS, POINTS, NliModel, Stretches, in_context, summarize

FEWEST_NDAS = 4
IMPOSSIBLE = -30.0
"""The logit of a label that a point never has in training."""


def fit_nli(ndas: Sequence[Nda]) -> tuple[NliModel, Floats]:
    """The model, and each NDA's logits by point and label from models that never saw it."""
    stretches = [Stretches.of(nda.texts) for nda in ndas]
    counts, folds = [len(nda.texts) for nda in ndas], np.arange(len(ndas)) % FOLDS
    vocabulary, matrix = fit_vocabulary([s.bags for s in stretches], counts, FEWEST_NDAS)
    targets = np.vstack(
        [
            np.hstack([n.evidence, n.evidence & (n.labels == 0), n.evidence & (n.labels == 1)])
            for n in ndas
        ]
    )

    def fit_scorer(rows: Mask) -> Linear:
        weights = np.zeros((matrix.shape[1], targets.shape[1]), np.float32)
        bias, known = np.full(targets.shape[1], -2, np.float32), matrix[rows]
        for column in np.flatnonzero(targets[rows].sum(axis=0) > 5):
            machine = LinearSVC(C=0.3, dual=True, tol=0.1, random_state=0)
            machine.fit(known, targets[rows, column])
            weights[:, column], bias[column] = machine.coef_[0], machine.intercept_[0]
        return Linear(vocabulary, weights, bias)

    scorer, pooled = cross_fit(
        np.repeat(folds, counts), fit_scorer, lambda m, rows: matrix[rows] @ m.weights + m.bias
    )
    scores = np.split(pooled, np.cumsum(counts)[:-1])
    summaries = np.array(list(map(summarize, stretches, scores)))
    labels = np.array([nda.labels for nda in ndas])
    judges, logits = cross_fit(
        folds,
        lambda rows: _fit_judges(summaries[rows], labels[rows]),
        lambda fitted, rows: np.einsum("npf,pfl->npl", summaries[rows], fitted),
    )
    return NliModel(scorer, judges, _fit_ranker(ndas, scores)), logits


def cross_validation(ndas: Sequence[Nda], logits: Floats) -> str:
    """Only whole NDAs count: the others lack most of the text that could mislead."""
    whole = np.array([nda.whole for nda in ndas])
    gold = np.array([nda.labels for nda in ndas])
    accuracy = label_scores(gold[whole], logits[whole].argmax(axis=2))["accuracy"]
    return f"cross-validated accuracy on the {whole.sum()} whole training NDAs: {accuracy}"


def _fit_judges(summaries: Floats, labels: Indices) -> Floats:
    judges = np.zeros((len(POINTS), summaries.shape[2], len(LABELS)), np.float32)
    judges[:, -1] = IMPOSSIBLE
    for point, judge in enumerate(judges):
        seen = np.unique(labels[:, point])
        judge[-1, seen] = 0
        if len(seen) > 1:
            fitted = LogisticRegression(max_iter=300).fit(summaries[:, point], labels[:, point])
            # With two labels there is one row of weights, for the second against the first.
            judge[:, seen[-len(fitted.coef_) :]] = fitted.coef_.T
            judge[-1, seen[-len(fitted.coef_) :]] += fitted.intercept_
    return judges


def _fit_ranker(ndas: Sequence[Nda], scores: Sequence[Floats]) -> Floats:
    """Only a whole NDA shows what stands around a piece of evidence."""
    whole = [(nda, rows) for nda, rows in zip(ndas, scores, strict=True) if nda.whole]
    features = np.concatenate([in_context(nda.texts, rows) for nda, rows in whole])
    targets = np.concatenate([nda.evidence for nda, _ in whole])
    fitted = LogisticRegression(C=10, fit_intercept=False, max_iter=500)
    fitted.fit(features.reshape(targets.size, -1), targets.ravel())
    return np.asarray(fitted.coef_[0], np.float32)
