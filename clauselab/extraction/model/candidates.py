"""The table of candidate spans that passes from one stage of the model to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.tokens import Indices

LOWEST_CONFIDENCE = 0.001


class Origin(IntEnum):
    SENTENCE = 0
    PHRASE = 1
    PART = 2
    """Some of a sentence: an item of its list, its lead-in, a proviso."""
    RUN = 3
    """Several sentences."""


@dataclass(frozen=True, eq=False)
class Candidates:
    """A row for each pairing of a span with a clause type."""

    types: Indices
    bounds: Indices
    kinds: Indices
    sentences: Indices
    """The sentence that the span was made from."""
    margins: Floats
    """The linear scorer's opinion of the span."""
    confidences: Floats

    @classmethod
    def unscored(
        cls,
        kind: Origin | Indices,
        types: Indices,
        bounds: Indices,
        sentences: Indices,
        margins: Floats,
    ) -> "Candidates":
        kinds = np.broadcast_to(kind, len(types))
        return cls(types, bounds, kinds, sentences, margins, np.zeros(len(types), np.float32))

    def __len__(self) -> int:
        return len(self.types)

    def __getitem__(self, rows: NDArray[Any]) -> "Candidates":
        return Candidates(*(column[rows] for column in vars(self).values()))

    def __add__(self, other: "Candidates") -> "Candidates":
        columns = zip(vars(self).values(), vars(other).values(), strict=True)
        return Candidates(*map(np.concatenate, columns))

    @property
    def lengths(self) -> Indices:
        return self.bounds[:, 1] - self.bounds[:, 0]

    def ranked(self) -> "Candidates":
        """Grouped by type, most confident first."""
        return self[np.lexsort((-self.confidences, self.types))]


@dataclass(frozen=True, eq=False)
class Features:
    """Candidates, and for each a row of features from which trees estimate its confidence."""

    candidates: Candidates
    features: Floats

    @classmethod
    def of(cls, candidates: Candidates, columns: Sequence[NDArray[Any] | float]) -> "Features":
        """Each column is one feature, a block of features, or a value for the whole contract."""
        blocks = [np.full(len(candidates), c) if np.isscalar(c) else c for c in columns]
        return cls(candidates, np.column_stack(blocks).astype(np.float32))

    def scored(self, confidences: Floats) -> Candidates:
        return replace(self.candidates, confidences=confidences)


def group_max(groups: Indices, values: NDArray[Any], count: int, floor: float) -> Floats:
    highest = np.full(count, floor, np.float32)
    np.maximum.at(highest, groups, values.astype(np.float32))
    return highest


def group_rank(groups: Indices, values: NDArray[Any]) -> Indices:
    """0 for the highest value in its group, 1 for the next, and so on."""
    order = np.lexsort((-values, groups))
    ranks = np.empty(len(groups), np.intp)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return ranks
