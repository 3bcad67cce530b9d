"""Cross-fitting: every training contract is scored by a model that never saw it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.tokens import Indices

FOLDS = 6

Mask = NDArray[np.bool_]
Model = TypeVar("Model")


def assign_folds(contracts: Sequence[LabelledContract]) -> Indices:
    """A fold for each contract. Contracts with the same text share one."""
    digests = [contract.document.digest for contract in contracts]
    return np.unique(digests, return_inverse=True)[1] % FOLDS


def cross_fit(
    folds: Indices, fit: Callable[[Mask], Model], predict: Callable[[Model, Mask], Floats]
) -> tuple[Model, Floats]:
    """A model fitted on every row, and each row's prediction by one fitted on the other folds."""
    masks = [folds == fold for fold in np.unique(folds)]
    predictions = np.concatenate([predict(fit(~mask), mask) for mask in masks])
    in_order = np.empty_like(predictions)
    in_order[np.argsort(folds, kind="stable")] = predictions
    return fit(np.ones(len(folds), dtype=bool)), in_order
