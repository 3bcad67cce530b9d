"""The page numbers and running headers that a comparison may pass over.

Extraction can afford to blank any lone figure. Here that would hide a changed price, so a line
counts only if the other pages bear it out.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from clauselab.documents.document import Document
from clauselab.documents.furniture import FEWEST_REPEATS, PAGE_NUMBER
from clauselab.reviews.comparison.words import Word

FIGURE = re.compile(r"(?<![\d.,$£€])\d{1,3}(?![.,]?\d)")
SHORTEST_PAGE = 400


def page_furniture(document: Document, words: Sequence[Word]) -> frozenset[Word]:
    blanked, start = [], 0
    for line, kept in zip(document.text.split("\n"), document.body.split("\n"), strict=True):
        if line != kept:
            blanked.append((start, start + len(line), " ".join(line.split())))
        start += len(line) + 1
    repeats = Counter(line for *_, line in blanked)
    places = {line: start for start, _, line in blanked}

    def is_furniture(start: int, line: str) -> bool:
        if PAGE_NUMBER.fullmatch(line):
            if not line.isdigit():
                return any(mark in line.lower() for mark in ("page", "-", "–", " of "))
        elif repeats[line] >= FEWEST_REPEATS:
            return True
        others = (places.get(other, start) for other in _on_next_pages(line))
        return any(abs(other - start) >= SHORTEST_PAGE for other in others)

    def at(offset: int) -> int:
        return bisect_left(words, offset, key=lambda word: word.start)

    lines = [(start, end) for start, end, line in blanked if is_furniture(start, line)]
    return frozenset(word for start, end in lines for word in words[at(start) : at(end)])


def _on_next_pages(line: str) -> list[str]:
    """How the line would read a page earlier or later, if one of its figures counts pages."""
    return [
        f"{line[: figure.start()]}{int(figure[0]) + step}{line[figure.end() :]}"
        for figure in FIGURE.finditer(line)
        for step in (-1, 1)
    ]
