"""Selectors that pick sections by patterns, which each phase writes for itself."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from clauselab.clauses.catalogue import ClauseType
from clauselab.documents.document import Document, Span
from clauselab.extraction.recipe import Excerpt, Models


@dataclass(frozen=True)
class Cue:
    """A sign that a section holds the clause."""

    name: str
    pattern: str
    """A regular expression in verbose mode, matched in any letter case."""
    where: Literal["heading", "text"] = "text"

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        return re.finditer(self.pattern, text, re.VERBOSE | re.IGNORECASE)


class Contents(StrEnum):
    """Where an entry in a table of contents ranks."""

    AS_ANY_SECTION = "as any section"
    WITH_THE_WEAKEST = "with the weakest"
    LAST = "last"


@dataclass(frozen=True)
class FirstSections:
    """Send the first few sections that have a keyword, in document order."""

    keywords: Cue
    limit: int

    def select(
        self, document: Document, clauses: Sequence[ClauseType], models: Models
    ) -> Sequence[Excerpt]:
        parts = list(_parts(document))
        sections = [part for part in parts if not part.is_preamble] or parts
        hits = [(part.span, self.keywords.name) for part in sections if part.has(self.keywords)]
        return _numbered(hits, self.limit)


@dataclass(frozen=True)
class RankedSections:
    """Send the sections with the strongest cues; equals stay in document order."""

    cues: tuple[Cue, ...]
    """Strongest first."""
    limit: int
    window_words: int
    """How much to send around each hit in a contract that has no sections."""
    preamble: bool = False
    """Whether the text before the first heading counts as a section."""
    contents: Contents = Contents.AS_ANY_SECTION

    def select(
        self, document: Document, clauses: Sequence[ClauseType], models: Models
    ) -> Sequence[Excerpt]:
        parts = list(_parts(document))
        if all(part.is_preamble for part in parts):
            return _numbered(list(self._windows(document)), self.limit)
        hits = [
            (*rank, part.span)
            for part in parts
            if (self.preamble or not part.is_preamble) and (rank := self._rank(part))
        ]
        hits.sort(key=lambda hit: hit[0])
        return _numbered([(span, reason) for _, reason, span in hits], self.limit)

    def _rank(self, part: "_Part") -> tuple[int, str] | None:
        tier = next((tier for tier, cue in enumerate(self.cues) if part.has(cue)), None)
        if tier is None:
            return None
        if not part.in_contents or self.contents is Contents.AS_ANY_SECTION:
            return tier, self.cues[tier].name
        weakest = len(self.cues) - 1
        return weakest + (self.contents is Contents.LAST), "table of contents"

    def _windows(self, document: Document) -> Iterator[tuple[Span, str]]:
        words = [word.span() for word in re.finditer(r"\S+", document.body)]
        taken = bytearray(len(document.text))
        reach = self.window_words // 2
        for cue in self.cues:
            for match in cue.matches(document.body) if cue.where == "text" else ():
                if not taken[match.start()]:
                    at = bisect_right(words, match.start(), key=lambda word: word[1])
                    window = words[max(at - reach, 0) : at + reach]
                    start, end = window[0][0], window[-1][1]
                    taken[start:end] = b"\1" * (end - start)
                    yield document.span(start, end), cue.name


class _Part(NamedTuple):
    span: Span
    heading: str
    is_preamble: bool
    in_contents: bool

    def has(self, cue: Cue) -> bool:
        body = self.span.document.body[self.span.start : self.span.end]
        return any(cue.matches(self.heading if cue.where == "heading" else body))


def _parts(document: Document) -> Iterator[_Part]:
    """The sections, with a bare heading such as "12. DISPUTES" joined to the clause beneath it."""
    start, headings = 0, []
    for section in document.sections:
        headings.append(section.heading or "")
        text = document.body[section.start + section.label_length : section.end]
        bare = section.depth and not section.in_contents and not text.strip(" .:\n")
        if not bare or section.end == len(document.text):
            span = document.span(start, section.end)
            yield _Part(span, "\n".join(headings), section.depth == 0, section.in_contents)
            start, headings = section.end, []


def _numbered(hits: Sequence[tuple[Span, str]], limit: int) -> list[Excerpt]:
    return [
        Excerpt(span, rank, reason, sent=rank <= limit)
        for rank, (span, reason) in enumerate(hits, 1)
    ]
