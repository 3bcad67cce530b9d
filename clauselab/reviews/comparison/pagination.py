"""The page numbers and running headers that a comparison may pass over.

Extraction can afford to blank any lone figure. Here that would hide a changed price, so a line
counts only if the other pages bear it out.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clauselab.documents.document import Document
from clauselab.documents.furniture import FEWEST_REPEATS, PAGE_NUMBER
from clauselab.reviews.comparison.words import Word, words_of

FIGURE = re.compile(r"(?<![\d.,$£€])\d{1,3}(?![.,]?\d)")
SAYS_PAGE = re.compile(r"page | ^[-–] .* [-–]$  # Page 7, - 7 -", re.VERBOSE | re.IGNORECASE)
SHORTEST_PAGE = 400


class Line(NamedTuple):
    start: int
    end: int
    text: str
    counts_pages: bool


def page_furniture(old: Document, new: Document) -> tuple[list[Line], list[Line]]:
    """A running header that gave way to another is a change, and so is not among these."""
    sides = list(_furniture(old)), list(_furniture(new))
    a, b = ({line.text for line in side if not line.counts_pages} for side in sides)
    changed = a ^ b if a - b and b - a else set()
    before, after = ([line for line in side if line.text not in changed] for side in sides)
    return before, after


def read_words(text: str, furniture: Sequence[Line]) -> tuple[list[Word], frozenset[Word]]:
    """All of a text's words, and those among them that are page furniture."""
    words: list[Word] = []
    among: set[Word] = set()
    at = 0
    for line in furniture:
        own = words_of(text, line.start, line.end)
        words += words_of(text, at, line.start) + own
        among.update(own)
        at = line.end
    return words + words_of(text, at), frozenset(among)


def _furniture(document: Document) -> Iterator[Line]:
    blanked, start = [], 0
    for line, kept in zip(document.text.split("\n"), document.body.split("\n"), strict=True):
        if line != kept:
            blanked.append((start, start + len(line), " ".join(line.split())))
        start += len(line) + 1
    repeats = Counter(line for *_, line in blanked)
    places = {line: start for start, _, line in blanked}
    last = len(document.text.rstrip())
    for start, end, line in blanked:
        is_number = bool(PAGE_NUMBER.fullmatch(line))
        gaps = [abs(places[other] - start) for other in _on_next_pages(line) if other in places]
        in_series = bool(gaps) and (max(gaps) >= SHORTEST_PAGE or end >= last)
        if in_series or (is_number and SAYS_PAGE.search(line)):
            yield Line(start, end, line, counts_pages=True)
        elif not is_number and repeats[line] >= FEWEST_REPEATS:
            yield Line(start, end, line, counts_pages=False)


def _on_next_pages(line: str) -> list[str]:
    """How the line would read a page earlier or later, if one of its figures counts pages."""
    return [
        f"{line[: figure.start()]}{int(figure[0]) + step}{line[figure.end() :]}"
        for figure in FIGURE.finditer(line)
        for step in (-1, 1)
    ]
