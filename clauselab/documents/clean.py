"""A document without its layout, and the way back to the document's own offsets."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from clauselab.documents.text import (
    DOUBLE_QUOTES,
    HYPHENS,
    INVISIBLE,
    SINGLE_QUOTES,
    SPACES,
    even_out,
    lower,
)

if TYPE_CHECKING:
    from clauselab.documents.document import Document, Span

_GAP = re.compile(rf"[\s{INVISIBLE}](?:[\s{INVISIBLE}]+|(?<!\s))")
"""A run of white space, or anything invisible."""


class Stretch(NamedTuple):
    """Offsets into a clean text."""

    start: int
    end: int


class CleanText:
    """Single spaces, straight quotes and no page furniture.

    `text`, `lower` and `lines` agree offset for offset, and `span` leads back to the document.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self._here, self._there = [0], [0]
        closed = _GAP.sub(self._close, document.body)
        self.lines = even_out(closed, DOUBLE_QUOTES, SINGLE_QUOTES, HYPHENS, SPACES)
        """Keeps a line break, or a tab for a wide gap, where `text` has a space."""
        self.text = even_out(self.lines, " \n\t\r\f\v")
        self.lower = lower(self.text)

    def _close(self, gap: re.Match[str]) -> str:
        kept = "\n" if "\n" in gap[0] else "\t" * any(map(str.isspace, gap[0]))
        self._here.append(self._here[-1] + gap.start() - self._there[-1] + len(kept))
        self._there.append(gap.end())
        return kept

    def offset(self, in_document: int) -> int:
        run = bisect_right(self._there, in_document) - 1
        here = self._here[run] + in_document - self._there[run]
        return min(here, self._here[run + 1]) if run + 1 < len(self._here) else here

    def span(self, where: Stretch) -> Span:
        first, last = (
            self._there[run := bisect_right(self._here, at) - 1] + at - self._here[run]
            for at in (where.start, where.end - 1)
        )
        return self.document.span(first, last + 1)

    def __getitem__(self, where: Stretch) -> str:
        return self.text[where.start : where.end]

    def before(self, at: int, reach: int) -> str:
        return self.text[max(0, at - reach) : at]

    @cached_property
    def sentences(self) -> list[Stretch]:
        found = [Stretch(self.offset(s.start), self.offset(s.end)) for s in self.document.sentences]
        return found or [Stretch(0, len(self.text))]

    def sentence_at(self, at: int) -> Stretch:
        """The sentence that holds an offset; between two sentences, the one before."""
        return self.sentences[max(0, bisect_right(self.sentences, (at, len(self.text))) - 1)]

    def occurrences(self, stem: str) -> Iterator[int]:
        """Where a word begins with a lower-case stem. This is far quicker than any pattern."""
        at = -1
        while (at := self.lower.find(stem, at + 1)) >= 0:
            if not (stem[0].isalnum() and self.lower[at - 1 : at].isalnum()):
                yield at

    def sentences_with(self, stems: Iterable[str]) -> list[Stretch]:
        return sorted({self.sentence_at(at) for stem in stems for at in self.occurrences(stem)})
