"""What the model sees of a passage: its words, its headings and the words around it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clauselab.documents.document import Document, per_document
from clauselab.extraction.model.linear import Bag, Floats, Linear
from clauselab.extraction.model.sentence_table import SentenceTable
from clauselab.extraction.model.tokens import (
    Hashes,
    Indices,
    TokenShape,
    expand,
    hashes,
    pair,
    tokens_of,
)

TELLING_MARKS = hashes("$ % *")
PROMISES = hashes("shall will may agrees hereby acknowledges represents grants")
NOT_PARTIES = hashes("agreement term it we you there this that section period date")
(PARTY,) = hashes("party")
CONTEXT_WORDS = 30
BATCH = 4000


@dataclass(frozen=True, eq=False)
class Wording:
    """The words of a document, without its punctuation and with its parties' names masked."""

    outline: SentenceTable
    starts: Indices
    words: Hashes
    stems: Hashes
    capitalised: NDArray[np.bool_]

    def score(self, linear: Linear, bounds: Indices) -> Floats:
        """A few thousand passages at a time, so that memory does not grow with the contract."""
        batches = np.split(bounds, range(BATCH, len(bounds), BATCH))
        return np.concatenate([linear.score(self.bags(batch), len(batch)) for batch in batches])

    def bags(self, bounds: Indices) -> list[Bag]:
        """The evidence about each of some passages, given as rows of character offsets."""
        first, last = np.searchsorted(self.starts, bounds.T)
        sentences = self.outline.sentence_at(bounds[:, 0])
        headings = np.searchsorted(self.starts, self.outline.headings[sentences])
        near, far = headings.transpose(1, 2, 0)
        rows, at = expand(first, last)
        return [
            Bag(np.tile(rows, 2), np.r_[self.words[at], pair(self.stems[at], 1)], 0.55),
            self._pairs(first, last, gap=1, weight=0.7),
            self._pairs(first, last, gap=2, weight=0.6),
            self._stems(near[0], near[1], kind=2, weight=0.22),
            self._stems(far[0], far[1], kind=3, weight=0.15),
            self._stems((first - CONTEXT_WORDS).clip(0), first, kind=4, weight=0.33),
            self._stems(last, (last + CONTEXT_WORDS).clip(0, len(self.stems)), kind=5, weight=0.25),
        ]

    def identities(self, bounds: Indices) -> Hashes:
        """Equal for spans with the same words, whatever their case, order and punctuation."""
        first, last = np.searchsorted(self.starts, bounds.T)
        totals = np.cumulative_sum(pair(self.words, 0), include_initial=True)
        identities: Hashes = totals[last] - totals[first]
        return identities

    def _stems(self, first: Indices, last: Indices, kind: int, weight: float) -> Bag:
        rows, at = expand(first, last)
        return Bag(rows, pair(self.stems[at], kind), weight)

    def _pairs(self, first: Indices, last: Indices, gap: int, weight: float) -> Bag:
        rows, at = expand(first, last - gap)
        return Bag(rows, pair(pair(self.stems[at], gap), self.stems[at + gap]), weight)


@per_document
def wording_of(document: Document) -> Wording:
    tokens = tokens_of(document)
    keep = (tokens.shapes > TokenShape.MARK) | np.isin(tokens.words, TELLING_MARKS)
    words, stems = tokens.words[keep], tokens.stems[keep]
    capitalised = tokens.shapes[keep] >= TokenShape.TITLE
    stems = np.where(_names_a_party(words, capitalised), PARTY, stems)
    return Wording(SentenceTable.of(document), tokens.starts[keep], words, stems, capitalised)


def _names_a_party(words: Hashes, capitalised: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A party is a capitalised word that keeps making promises: "Acme shall", "Vendor may"."""
    distinct, index = np.unique(words, return_inverse=True)
    promising = index[:-1][capitalised[:-1] & np.isin(words[1:], PROMISES)]
    promises = np.bincount(promising, minlength=len(distinct))
    is_party = (promises >= 2) & (promises * 12 >= promises.max(initial=0))
    names: NDArray[np.bool_] = (is_party & ~np.isin(distinct, NOT_PARTIES))[index] & capitalised
    return names
