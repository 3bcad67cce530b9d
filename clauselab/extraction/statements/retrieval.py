"""Find the provisions on a subject that no model was trained on, without running an encoder."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from clauselab.extraction.model.linear import Floats
from clauselab.extraction.statements.features import Words

SHARED_WORDS = 0.35
"""What sharing all of a query's words adds to the cosine of the two texts' vectors."""


@dataclass(frozen=True, eq=False)
class WordVectors:
    """A text's vector is the sum of its tokens' vectors, scaled to length 1."""

    tokenizer: Any
    vectors: Floats

    def of(self, texts: Sequence[str]) -> Floats:
        sums = token_counts(self.tokenizer, texts, len(self.vectors)) @ self.vectors
        return unit(sums)


@dataclass(frozen=True, eq=False)
class ProvisionIndex:
    """The masked provisions of one contract, to be searched."""

    texts: Sequence[str]
    word_vectors: WordVectors

    def scores(self, query: str) -> Floats:
        """How near each provision comes: in meaning, and in the query's rarer words."""
        shared = np.zeros(len(self.texts), np.float32)
        for stem in (stems := np.unique(Words.of([query]).stems)):
            rows = np.unique(self._words.rows[self._words.stems == stem])
            shared[rows] += 1 - np.log1p(len(rows) - 1 if len(rows) else 0) / self._commonest
        cosines = self._vectors @ self.word_vectors.of([query])[0]
        scores: Floats = cosines + SHARED_WORDS * shared / max(len(stems), 1)
        return scores

    @property
    def _commonest(self) -> float:
        return float(np.log(len(self.texts) + 2))

    @cached_property
    def _words(self) -> Words:
        return Words.of(self.texts)

    @cached_property
    def _vectors(self) -> Floats:
        return self.word_vectors.of(self.texts)


def token_counts(tokenizer: Any, texts: Sequence[str], size: int) -> "sparse.csr_array[np.float32]":
    """A row for each text. A token counts as the square root of its uses."""
    counts = [Counter(tokenizer.encode(text).ids[1:-1]) for text in texts]
    tokens = np.fromiter((token for each in counts for token in each), np.int32)
    uses = np.fromiter((number for each in counts for number in each.values()), np.float32)
    starts = np.cumsum([0, *map(len, counts)], dtype=np.int32)
    return sparse.csr_array((np.sqrt(uses), tokens, starts), (len(texts), size))


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-6)
    return scaled
