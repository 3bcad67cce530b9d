"""One contract as the linear scorer marks it: a margin for every sentence and clause type."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from clauselab.documents.document import Document
from clauselab.extraction.model.linear import Floats, Linear
from clauselab.extraction.model.sentence_table import SentenceTable
from clauselab.extraction.model.tokens import Indices, TokenShape, expand, tokens_of
from clauselab.extraction.model.wording import Wording

ENDINGS = ".;:,"


@dataclass(frozen=True, eq=False)
class TypeStatistics:
    """What the training contracts say about each clause type, whatever its wording."""

    profiles: Floats
    """By type: how common it is, how many spans it has, how long they are and where they lie."""
    shares_sentence: Floats
    shares_contract: Floats
    """By pair of types: how far the one goes with the other. Each column sums to 1 or less."""


@dataclass(frozen=True, eq=False)
class ScoredText:
    document: Document
    wording: Wording
    linear: Linear
    statistics: TypeStatistics

    @property
    def outline(self) -> SentenceTable:
        return self.wording.outline

    @cached_property
    def margins(self) -> Floats:
        return self.score(self.outline.bounds)

    def score(self, bounds: Indices) -> Floats:
        return self.wording.score(self.linear, bounds)

    def likeness(self, bounds: Indices, one: Indices, other: Indices) -> Floats:
        """For some pairs of spans: the share of their words that they have in common."""
        rows, at = expand(*np.searchsorted(self.wording.starts, bounds.T))
        words = self.word_numbers[at]
        columns = np.cumsum(np.bincount(words) > 0)[words]
        # A bit for each word in use, in whole 64-bit blocks.
        uses = np.zeros((len(bounds), (columns.max(initial=0) // 64 + 1) * 64), bool)
        uses[rows, columns] = True
        bits = np.packbits(uses, axis=1).view(np.uint64)
        sizes = np.bitwise_count(bits).sum(axis=1, dtype=np.float32)
        common = np.bitwise_count(bits[one] & bits[other]).sum(axis=1, dtype=np.float32)
        likeness: Floats = common / (sizes[one] + sizes[other] - common).clip(1)
        return likeness

    @cached_property
    def word_numbers(self) -> Indices:
        """Each word's place in the contract's own vocabulary."""
        return np.unique(self.wording.words, return_inverse=True)[1]

    def form(self, bounds: Indices) -> Floats:
        """By span: its size and place, how it opens and closes, and what it is made of."""
        text, body = self.document.text, self.document.body
        first, last = np.searchsorted(self._tokens[0], bounds.T)
        shapes = (self._tokens[1][last] - self._tokens[1][first]) / (last - first).clip(1)[:, None]
        edges = [
            (
                text[a].islower(),
                ENDINGS.find(text[b - 1]),
                body.count("\n\n", a, b),
                text[a - 1] == '"' or text[a - 1] == "“",
            )
            for a, b in bounds.tolist()
        ]
        columns = [last - first, bounds[:, 0], bounds[:, 0] / len(text), shapes]
        return np.column_stack([*columns, np.reshape(edges, (-1, 4))]).astype(np.float32)

    @cached_property
    def _tokens(self) -> tuple[Indices, Indices]:
        tokens = tokens_of(self.document)
        shapes = tokens.shapes[:, None] == [
            TokenShape.MARK,
            TokenShape.DIGITS,
            TokenShape.TITLE,
            TokenShape.UPPER,
        ]
        return tokens.starts, np.cumulative_sum(
            shapes, axis=0, dtype=np.int32, include_initial=True
        )
