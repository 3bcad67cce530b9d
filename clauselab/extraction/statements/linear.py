"""The linear model, which scores every provision for every tag."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from clauselab.extraction.model.linear import Floats, Vocabulary
from clauselab.extraction.model.wording import BATCH
from clauselab.extraction.statements.features import bags_of

STEP = 0.025
"""Weights are stored in one byte each, as multiples of this."""


@dataclass(frozen=True, eq=False)
class TagScorer:
    vocabulary: Vocabulary
    weights: "sparse.csr_array[np.float32]"
    """A row for each feature and a column for each tag. Most are 0."""
    bias: Floats

    def score(self, texts: Sequence[str]) -> Floats:
        """A row of margins for each masked text."""
        margins = np.empty((len(texts), len(self.bias)), np.float32)
        for start in range(0, len(texts), BATCH):
            batch = texts[start : start + BATCH]
            features = self.vocabulary.vectorize(bags_of(batch), len(batch))
            margins[start : start + BATCH] = (features @ self.weights).toarray() + self.bias
        return margins

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {
            "keys": self.vocabulary.keys,
            "rarity": self.vocabulary.rarity.astype(np.float16),
            "steps": np.round(self.weights.data / STEP).clip(-127, 127).astype(np.int8),
            "columns": self.weights.indices.astype(np.uint16),
            "counts": np.diff(self.weights.indptr).astype(np.uint16),
            "bias": self.bias,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "TagScorer":
        starts = np.cumulative_sum(arrays["counts"], dtype=np.int32, include_initial=True)
        cells = arrays["steps"] * np.float32(STEP), arrays["columns"].astype(np.int32), starts
        weights = sparse.csr_array(cells, (len(arrays["keys"]), len(arrays["bias"])))
        vocabulary = Vocabulary(arrays["keys"], arrays["rarity"].astype(np.float32))
        return cls(vocabulary, weights, arrays["bias"])
