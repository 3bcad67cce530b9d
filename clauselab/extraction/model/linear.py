"""A linear scorer over bags of hashed features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from clauselab.extraction.model.tokens import Hashes, Indices

Floats = NDArray[np.float32]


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
        blocks = [self._block(bag, count) for bag in bags]
        return sum(blocks[1:], blocks[0])

    def _block(self, bag: Bag, count: int) -> "sparse.csr_array[np.float32]":
        # Searching in sorted order is several times faster than in the order of the text.
        order = np.argsort(bag.keys)
        keys = bag.keys[order]
        columns = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        known = self.keys[columns] == keys
        cells = bag.rows[order[known]].astype(np.int32), columns[known].astype(np.int32)
        block = sparse.csr_array(
            (np.ones(len(cells[0]), np.float32), cells), shape=(count, len(self.keys))
        )
        rows = np.repeat(np.arange(count), np.diff(block.indptr))
        values = self.rarity[block.indices]
        lengths = np.sqrt(np.bincount(rows, values**2, count))
        block.data = (values * bag.weight / lengths[rows]).astype(np.float32)
        return block


@dataclass(frozen=True, eq=False)
class Linear:
    vocabulary: Vocabulary
    weights: Floats
    """A row for each feature and a column for each clause type."""
    bias: Floats

    def score(self, bags: Sequence[Bag], count: int) -> Floats:
        scores: Floats = self.vocabulary.vectorize(bags, count) @ self.weights + self.bias
        return scores
