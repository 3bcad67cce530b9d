"""Fit a linear scorer: one support vector machine for each clause type."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from clauselab.experiments.training.folds import Mask, cross_fit
from clauselab.extraction.model.linear import Bag, Floats, Linear, Vocabulary
from clauselab.extraction.model.tokens import Indices

FEWEST_CONTRACTS = 4
"""A feature seen in fewer contracts is dropped, and most names and figures go with it."""
RANDOM_NEGATIVES = 2000
HARD_NEGATIVES = 4000
MINING_ROUNDS = 2


def fit_vocabulary(
    bags: Sequence[Sequence[Bag]], counts: Sequence[int], fewest: int = FEWEST_CONTRACTS
) -> tuple[Vocabulary, "sparse.csr_array[np.float32]"]:
    """The features that recur across contracts, and every contract's rows in those features."""
    seen = [np.unique(np.concatenate([bag.keys for bag in contract])) for contract in bags]
    keys, contracts = np.unique(np.concatenate(seen), return_counts=True)
    keys = keys[contracts >= fewest]

    def matrix(vocabulary: Vocabulary) -> "sparse.csr_array[np.float32]":
        return sparse.vstack(list(map(vocabulary.vectorize, bags, counts)), format="csr")

    plain = matrix(Vocabulary(keys, np.ones(len(keys), np.float32)))
    rarity = 1 + np.log(sum(counts) / np.bincount(plain.indices, minlength=len(keys)))
    vocabulary = Vocabulary(keys, rarity.astype(np.float16).astype(np.float32))
    return vocabulary, matrix(vocabulary)


def fit_linear(
    bags: Sequence[Sequence[Bag]], labels: Sequence[Mask], folds: Indices
) -> tuple[Linear, list[Linear], list[Floats]]:
    """The scorer, the scorer that holds out each fold, and each contract's held-out scores."""
    counts = [len(rows) for rows in labels]
    vocabulary, matrix = fit_vocabulary(bags, counts)
    targets, held_out = np.concatenate(labels), []

    def fit(rows: Mask) -> Linear:
        held_out.append(Linear(vocabulary, *_fit_columns(matrix[rows], targets[rows])))
        return held_out[-1]

    linear, scores = cross_fit(
        np.repeat(folds, counts), fit, lambda model, rows: matrix[rows] @ model.weights + model.bias
    )
    return linear, held_out[:-1], np.split(scores, np.cumsum(counts)[:-1])


def _fit_columns(matrix: "sparse.csr_array[np.float32]", targets: Mask) -> tuple[Floats, Floats]:
    """Most rows are plainly no clause, so each round adds only those that fooled the last."""
    random = np.random.default_rng(0)
    chosen = targets | (random.random((len(targets), 1)) < RANDOM_NEGATIVES / len(targets))
    weights = np.zeros((matrix.shape[1], targets.shape[1]), np.float32)
    bias = np.full(targets.shape[1], -2, np.float32)
    for mined in range(MINING_ROUNDS + 1):
        if mined:
            hardest = np.argsort(-(matrix @ weights), axis=0)[:HARD_NEGATIVES]
            np.put_along_axis(chosen, hardest, True, axis=0)
        for column in np.flatnonzero(targets.any(axis=0)):
            rows = chosen[:, column]
            machine = LinearSVC(C=0.35, dual=True, tol=0.03, random_state=0)
            machine.fit(matrix[rows], targets[rows, column])
            weights[:, column], bias[column] = machine.coef_[0], machine.intercept_[0]
    return weights, bias
