"""Soft hyphens and zero-width spaces, which web pages and PDFs leave inside pasted words."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from clauselab.documents.document import Document, Span

_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")


@dataclass(frozen=True)
class Legible:
    """A document as a person sees it, and the way back to the offsets of the one in the file."""

    document: Document
    removed: tuple[int, ...]
    """For each character that was taken out, how many of those that remain stand before it."""

    @classmethod
    def of(cls, source: Document) -> "Legible":
        found = _INVISIBLE.finditer(source.text)
        removed = tuple(match.start() - count for count, match in enumerate(found))
        if not removed:
            return cls(source, ())
        return cls(Document(_INVISIBLE.sub("", source.text), source.source), removed)

    def in_source(self, span: Span) -> tuple[int, int]:
        first, last = (at + bisect_right(self.removed, at) for at in (span.start, span.end - 1))
        return first, last + 1
