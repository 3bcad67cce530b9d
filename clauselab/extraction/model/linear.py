"""A linear scorer over bags of hashed features."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from clauselab.extraction.model.tokens import Hashes, Indices

Floats = NDArray[np.float32]

BUCKET_SHIFT = 46


@dataclass(frozen=True, eq=False)
class Bag:
    """One kind of evidence about each row: row `rows[i]` has the feature `keys[i]`."""

    rows: Indices
    keys: Hashes
    weight: float = 1.0
    """The length of each row's vector, so that a long sentence does not drown its heading."""

    @classmethod
    def one_each(cls, keys: Hashes) -> "Bag":
        return cls(np.arange(len(keys)), keys)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    keys: Hashes
    """Sorted."""
    rarity: Floats

    def with_keys(self, keys: Hashes) -> "Vocabulary":
        """With more features, each as rare as the rarest."""
        keys = np.union1d(self.keys, keys)
        rarity = np.full(len(keys), self.rarity.max())
        rarity[np.searchsorted(keys, self.keys)] = self.rarity
        return Vocabulary(keys, rarity)

    def vectorize(self, bags: Sequence[Bag], count: int) -> "sparse.csr_array[np.float32]":
        """`count` rows of presence weighted by rarity. Unknown features are dropped."""
        # Each bag of each row first gets a row to itself, where it is scaled to its weight.
        rows = np.concatenate([bag.rows * len(bags) + place for place, bag in enumerate(bags)])
        known, columns = self._look_up(np.concatenate([bag.keys for bag in bags]))
        cells = np.sort(rows[known] << 32 | columns)
        cells = cells[np.diff(cells, prepend=-1) > 0]
        rows, columns = cells >> 32, cells & 0xFFFFFFFF
        values = self.rarity[columns]
        lengths = np.sqrt(np.bincount(rows, values**2, count * len(bags)))
        values *= (np.tile([bag.weight for bag in bags], count) / lengths.clip(1e-6))[rows]
        starts = np.searchsorted(rows, np.arange(count + 1) * len(bags))
        return sparse.csr_array(
            (values, columns.astype(np.int32), starts.astype(np.int32)), (count, len(self.keys))
        )

    def _look_up(self, keys: Hashes) -> tuple[NDArray[np.bool_], Indices]:
        """Which keys are known, and their columns. Several times faster than a binary search."""
        firsts, ordered = self._buckets
        columns = firsts[(keys >> BUCKET_SHIFT).astype(np.intp)]
        behind = np.flatnonzero(ordered[columns] < keys)
        while len(behind):
            columns[behind] += 1
            behind = behind[ordered[columns[behind]] < keys[behind]]
        known = ordered[columns] == keys
        return known, columns[known]

    @cached_property
    def _buckets(self) -> tuple[Indices, Hashes]:
        """Where the keys with each value of the top bits begin, and the keys with an end stop."""
        tops = (self.keys >> BUCKET_SHIFT).astype(np.intp)
        sizes = np.bincount(tops, minlength=1 << (64 - BUCKET_SHIFT))
        return np.cumsum(sizes) - sizes, np.append(self.keys, ~np.uint64(0))


@dataclass(frozen=True, eq=False)
class Linear:
    vocabulary: Vocabulary
    weights: Floats
    """A row for each feature and a column for each clause type."""
    bias: Floats

    def score(self, bags: Sequence[Bag], count: int) -> Floats:
        scores: Floats = self.vocabulary.vectorize(bags, count) @ self.weights + self.bias
        return scores
