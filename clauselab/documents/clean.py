"""A contract as the checks read it, and what they hand back."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from clauselab.documents.document import Document, Span

_GAP = re.compile(r"[\s\u00ad\u200b-\u200d\u2060\ufeff]{2,}|[\u00ad\u200b-\u200d\u2060\ufeff]")
_PLAIN = {'"': "“”„«»", "'": "‘’`", "-": "‐‑–", " ": "\xa0\u2002\u2003\u2009\u202f", "I": "İ"}
_LAYOUT = {" ": "\n\t\r\f\v"}
_AMENDMENT = re.compile(r"\b(?=[A-Z])(?i:amendment|amending|supplement)\b")
_ADDENDUM = re.compile(r"\b(?=[A-Z])(?i:addendum|joinder)\b")
_TITLE_BLOCK = 400


class Stretch(NamedTuple):
    """Offsets into a draft's text."""

    start: int
    end: int


class Fix(NamedTuple):
    where: Stretch
    replacement: str


@dataclass(frozen=True)
class Candidate:
    rule: str
    """An entry of the checklist."""
    summary: str
    where: tuple[Stretch, ...]
    confidence: float
    """How sure the rule is, on the words that it matched."""
    consistency: float
    """How far the rest of the contract bears it out."""
    detail: str = ""
    fix: Fix | None = None
    party: str | None = None
    """Who holds the right, or gives the promise, that is one-sided."""
    further_fixes: tuple[Fix, ...] = ()
    """The same slip wherever else it stands."""


class CleanText:
    """A document without its layout: single spaces, straight quotes and no page furniture.

    `text`, `lower` and `lines` agree offset for offset, and `span` leads back to the document.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self._here, self._there = [0], [0]
        self.lines = _swap(_GAP.sub(self._close, document.body), _PLAIN)
        """Keeps a line break, or a tab for a wide gap, where `text` has a space."""
        self.text = _swap(self.lines, _LAYOUT)
        self.lower = self.text.lower()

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
    def amends(self) -> bool:
        """Whether the title makes this an amendment, which cites another contract's clauses."""
        return bool(_AMENDMENT.search(self.text, 0, _TITLE_BLOCK))

    @cached_property
    def is_dependent(self) -> bool:
        """Whether it rests on another contract, which may hold whatever this one lacks."""
        return self.amends or bool(_ADDENDUM.search(self.text, 0, _TITLE_BLOCK))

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


def support(agreeing: int, disagreeing: int) -> float:
    """The share of other cases that bear a finding out. Few cases leave it near two thirds."""
    return (agreeing + 2) / (agreeing + max(0, disagreeing) + 3)


def _swap(text: str, table: dict[str, str]) -> str:
    for plain, others in table.items():  # many times faster than str.translate beyond ASCII
        for other in others:
            text = text.replace(other, plain)
    return text
