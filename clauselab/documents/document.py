"""A contract is one immutable text, and everything else is a span of it."""

from __future__ import annotations

import hashlib
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, wraps
from itertools import islice
from typing import Any, Concatenate, ParamSpec, TypeVar

from clauselab.documents.citations import CitedPlace, find_places
from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.furniture.lines import blank_furniture
from clauselab.documents.furniture.margin import blank_line_numbers
from clauselab.documents.layout import Box, PrintedLine, boxes_between
from clauselab.documents.sections import Bounds, Section, find_sections, nearest_headings
from clauselab.documents.sentences import find_lead_ins, find_sentences
from clauselab.documents.text import HYPHENS, even_out, fold

P = ParamSpec("P")
T = TypeVar("T")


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
    def without_line_numbers(self) -> str:
        """The text with any numbers down its margin blanked out, offset for offset."""
        return blank_line_numbers(self.text)

    @cached_property
    def body(self) -> str:
        """The text with all page furniture blanked out, offset for offset."""
        return blank_furniture(self.without_line_numbers)

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        """The text cut at every heading and clause number, in order and without gaps."""
        return find_sections(self.body)

    @cached_property
    def sentences(self) -> tuple[Span, ...]:
        """The sentences in order, without their clause numbers."""
        return tuple(self.span(*bounds) for bounds in find_sentences(self.body, self.sections))

    @cached_property
    def headings(self) -> tuple[tuple[Bounds, Bounds], ...]:
        """For each section, where the two nearest headings that it stands under are."""
        return tuple(nearest_headings(self.sections))

    @cached_property
    def lead_ins(self) -> tuple[int, ...]:
        """For each sentence that is an item, the sentence that opens its list; else -1."""
        return tuple(find_lead_ins(self.text[sentence.end - 1] for sentence in self.sentences))

    @cached_property
    def clean(self) -> CleanText:
        """The body without its layout, for patterns to read."""
        return CleanText(self)

    @cached_property
    def _places(self) -> list[CitedPlace]:
        return find_places(self.body, self.sections)

    @cached_property
    def _remembered(self) -> dict[Hashable, Any]:
        return {}

    def find(self, words: str, most: int) -> Iterator[Span]:
        """The first places where a word begins with these, whatever the letter case and layout."""
        wanted, clean = even_out(fold(words), HYPHENS), self.clean
        for at in islice(clean.occurrences(wanted), most if wanted else 0):
            yield clean.span(Stretch(at, at + len(wanted)))

    def sentence_at(self, offset: int) -> Span:
        """The sentence that holds an offset, or else the nearest before it. There must be one."""
        after = bisect_right(self.sentences, offset, key=lambda sentence: sentence.start)
        return self.sentences[max(0, after - 1)]

    def page_at(self, offset: int) -> int | None:
        """The 1-based page that holds an offset, where the format has pages."""
        return bisect_right(self.page_starts, offset) or None

    def section_at(self, offset: int) -> Section:
        return self.sections[self._section_index(offset)]

    def citation_at(self, offset: int) -> str | None:
        """The number of the clause, and what it stands under where numbers start again."""
        after = bisect_right(self._places, offset, key=lambda place: place.start)
        return self._places[after - 1].citation

    def heading_at(self, offset: int) -> Bounds:
        """Where the nearest heading that an offset stands under is; empty bounds if none."""
        return self.headings[self._section_index(offset)][0]

    def headings_at(self, offset: int) -> str:
        """The words of the two nearest headings that an offset stands under."""
        return " ".join(self.body[a:b] for a, b in self.headings[self._section_index(offset)])

    def _section_index(self, offset: int) -> int:
        return bisect_right(self.sections, offset, key=lambda section: section.start) - 1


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
        """The clause in which the span begins, such as "14.2", "L.3" or "Exhibit A, § 3"."""
        return self.document.citation_at(self.start)

    @property
    def boxes(self) -> tuple[Box, ...]:
        """Where to highlight the span in a PDF: a box for each printed line."""
        return boxes_between(self.document.printed_lines, self.start, self.end)

    def overlaps(self, other: Span) -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: Span) -> bool:
        return self.start <= other.start and other.end <= self.end


def per_document(
    function: Callable[Concatenate[Document, P], T],
) -> Callable[Concatenate[Document, P], T]:
    """Like `functools.cache`, but each result is kept on its document, and goes when that does."""

    @wraps(function)
    def remembering(document: Document, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        key = function, arguments, tuple(keywords.items())
        if key not in document._remembered:
            document._remembered[key] = function(document, *arguments, **keywords)
        result: T = document._remembered[key]
        return result

    return remembering
