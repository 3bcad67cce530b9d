"""A contract cut into provisions: sentences short enough to read, each with what leads to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from clauselab.documents.document import Document, Span, per_document

LONGEST = 850
_SHORTEST_PIECE = 120
_CUTS = tuple(
    map(
        re.compile,
        (r";\s+", r":\s+|,?\s+(?=\((?:[a-h]|[ivx]+|\d)\)\s)|,\s+(?=provided)", r",\s+", r"\s+"),
    )
)
"""Where to cut a long sentence, the best places first."""
_LONGEST_CAPTION = 7
_SAYS_SOMETHING = re.compile(r"(?i)[:|\d]|\b(?:no|not|is|are|may|must|shall|will)\b")


@dataclass(frozen=True)
class Provision:
    span: Span
    heading: str
    lead_in: Span | None
    """The words that open its list, or the long sentence that it is a later part of."""

    @property
    def words(self) -> str:
        return _words(self.span)

    @property
    def lead_in_words(self) -> str:
        return _words(self.lead_in) if self.lead_in else ""


@per_document
def provisions_of(document: Document) -> tuple[Provision, ...]:
    """In order. Headings and tables of contents promise nothing, so they are left out."""
    return tuple(_provisions(document))


def _provisions(document: Document) -> Iterator[Provision]:
    caption = None
    for sentence, opener in zip(document.sentences, document.lead_ins, strict=True):
        start, end = document.heading_at(sentence.start)
        if sentence.end <= end or document.section_at(sentence.start).in_contents:
            continue
        if caption and caption.start >= start:
            start, end = caption.start, caption.end
        heading = " ".join(document.body[start:end].split()).strip(" .:")
        lead_in = document.sentences[opener] if opener >= 0 else None
        if not lead_in and _is_caption(sentence):
            caption = sentence
            if _is_bare(sentence):
                continue
        first, *rest = _pieces(sentence)
        yield Provision(first, heading, lead_in)
        yield from (Provision(piece, heading, first) for piece in rest)


def _is_caption(sentence: Span) -> bool:
    """Whether it is a short line of its own, which heads what follows though it has no number."""
    text, start = sentence.document.body, sentence.start
    opens_line = text[start].isupper() and text[max(start - 1, 0)] == "\n"
    is_short = len(sentence.text.split()) <= _LONGEST_CAPTION
    return opens_line and is_short and text[sentence.end - 1].isalpha()


def _is_bare(caption: Span) -> bool:
    """Whether it only names a subject. "Term: one year" and "No Refunds" say something."""
    words = caption.text.split()
    is_title = len(words) <= 2 or not any(word.islower() and len(word) > 3 for word in words)
    return is_title and not _SAYS_SOMETHING.search(caption.text)


def _pieces(span: Span) -> list[Span]:
    if len(span) > LONGEST:
        document, middle = span.document, (span.start + span.end) / 2
        inner = span.start + _SHORTEST_PIECE, span.end - _SHORTEST_PIECE
        for pattern in _CUTS:
            if cuts := list(pattern.finditer(document.body, *inner)):
                cut = min(cuts, key=lambda cut: abs(cut.start() - middle))
                before = document.span(span.start, cut.start() + len(cut[0].rstrip()))
                return _pieces(before) + _pieces(document.span(cut.end(), span.end))
    return [span]


def _words(span: Span) -> str:
    return " ".join(span.document.body[span.start : span.end].split())
