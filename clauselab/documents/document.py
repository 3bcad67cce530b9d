"""A contract is one immutable text, and everything else is a span of it."""

from __future__ import annotations

import hashlib
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property

from clauselab.documents.furniture import blank_furniture
from clauselab.documents.layout import Box, PrintedLine, boxes_between
from clauselab.documents.sections import Section, find_sections
from clauselab.documents.sentences import find_sentences


@dataclass(frozen=True, eq=False)
class Document:
    """The text of one contract. Offsets into it count Unicode characters."""

    text: str = field(repr=False)
    source: str = "<text>"
    page_starts: tuple[int, ...] = field(default=(), repr=False)
    """Where each page begins; empty for a format without pages."""
    warnings: tuple[str, ...] = ()
    complete: bool = True
    """False where part of the file went unread, so that nothing may be called absent."""
    printed_lines: tuple[PrintedLine, ...] = field(default=(), repr=False)
    """Where the text stands on its pages, in order; empty for anything but a PDF."""

    def span(self, start: int, end: int) -> Span:
        return Span(self, start, end)

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of the text."""
        return hashlib.sha256(self.text.encode(errors="surrogatepass")).hexdigest()

    @cached_property
    def body(self) -> str:
        """The text with page numbers and running headers blanked out, offset for offset."""
        return blank_furniture(self.text)

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        """The text cut at every heading and clause number, in order and without gaps."""
        return find_sections(self.body)

    @cached_property
    def sentences(self) -> tuple[Span, ...]:
        """The sentences in order, without their clause numbers."""
        return tuple(self.span(*bounds) for bounds in find_sentences(self.body, self.sections))

    def page_at(self, offset: int) -> int | None:
        """The 1-based page that holds an offset, where the format has pages."""
        return bisect_right(self.page_starts, offset) or None

    def section_at(self, offset: int) -> Section:
        return self.sections[bisect_right(self.sections, offset, key=lambda s: s.start) - 1]


@dataclass(frozen=True, slots=True)
class Span:
    """A non-empty stretch of a document. Its text is never stored, so it is always verbatim."""

    document: Document = field(repr=False)
    start: int
    end: int

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end <= len(self.document.text):
            raise ValueError(f"{self.start}:{self.end} is not a span of {self.document.source}")

    def __len__(self) -> int:
        return self.end - self.start

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]

    @property
    def page(self) -> int | None:
        return self.document.page_at(self.start)

    @property
    def section(self) -> str | None:
        """The number of the clause in which the span begins, such as "14.2"."""
        return self.document.section_at(self.start).number

    @property
    def boxes(self) -> tuple[Box, ...]:
        """Where to highlight the span in a PDF: a box for each printed line."""
        return boxes_between(self.document.printed_lines, self.start, self.end)

    def overlaps(self, other: Span) -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: Span) -> bool:
        return self.start <= other.start and other.end <= self.end
