"""Find a quote in a contract. This is the only way that a model's words become a span.

Both texts are cut into words, figures and marks, and a quote is located where the same tokens stand
in the same order. So layout and typography may differ, but no word or figure may.
"""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from clauselab.documents.document import Document, Span, per_document
from clauselab.documents.tokens import QUOTES, TOKEN, TOKEN_OVER_DASHES, plain_form

_WRAPPING = QUOTES + "…,;:* \t\r\n"


def locate(document: Document, quote: str, within: Sequence[Span] = ()) -> Span | None:
    """Where a quote stands in a document, preferring an occurrence inside one of `within`.

    White space, letter case, ligatures, hyphenation and the style of quotes and dashes are
    forgiven. So is punctuation wrapped around the quote, and so is leaving out a page number or
    running header that interrupts it.
    """
    if not any(map(str.isalnum, quote)):
        return None
    wordings = dict.fromkeys((quote, _unwrap(quote)))
    texts = dict.fromkeys((document.text, document.body))
    for regions in (within, [None]):
        for text, wording, pattern in product(texts, wordings, (TOKEN, TOKEN_OVER_DASHES)):
            needle = _tokenize(wording, pattern).folded
            found = [
                document.span(*bounds)
                for region in regions
                for bounds in _tokens_of(document, text, pattern).find(needle, region)
            ]
            if found:
                words = wording.split()
                return next((span for span in found if span.text.split() == words), found[0])
    return None


def _unwrap(quote: str) -> str:
    """Drop the quotation marks, ellipses and closing full stop around a quote."""
    return quote.lstrip(_WRAPPING).removeprefix("...").rstrip(_WRAPPING + ".")


@dataclass(frozen=True)
class _Tokens:
    folded: str
    """Every token in its plain form, with a space on either side."""
    gaps: Sequence[int]
    """Where in `folded` each of those spaces is."""
    starts: Sequence[int]
    ends: Sequence[int]

    def find(self, needle: str, region: Span | None) -> Iterator[tuple[int, int]]:
        """The offsets in the original text of each occurrence of another text's `folded`."""
        at, stop = 0, len(self.folded)
        if region:
            at = self.gaps[bisect_left(self.starts, region.start)]
            stop = self.gaps[bisect_right(self.ends, region.end)] + 1
        while (at := self.folded.find(needle, at, stop)) >= 0:
            first = bisect_left(self.gaps, at)
            at += len(needle) - 1
            yield self.starts[first], self.ends[bisect_left(self.gaps, at) - 1]


@per_document
def _tokens_of(_: Document, text: str, pattern: re.Pattern[str]) -> _Tokens:
    return _tokenize(text, pattern)


def _tokenize(text: str, pattern: re.Pattern[str]) -> _Tokens:
    tokens, gaps, starts, ends = [], array("q", [0]), array("q"), array("q")
    for match in pattern.finditer(text):
        tokens.append(token := plain_form(match[0]).casefold())
        gaps.append(gaps[-1] + len(token) + 1)
        starts.append(match.start())
        ends.append(match.end())
    return _Tokens(f" {' '.join(tokens)} ", gaps, starts, ends)
