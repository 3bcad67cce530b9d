"""The page numbers and running headers that the other pages bear out.

Extraction can afford to blank any lone figure. In a comparison that would hide a changed price.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from clauselab.documents.document import Document
from clauselab.documents.furniture.lines import FEWEST_REPEATS, PAGE_NUMBER

FIGURE = re.compile(r"(?<![\d.,$£€])\d{1,3}(?![.,]?\d)")
SAYS_PAGE = re.compile(r"page | ^[-–] .* [-–]$  # Page 7, - 7 -", re.VERBOSE | re.IGNORECASE)
SHORTEST_PAGE = 400
PAGES_A_HEADER = 3
"""A running header may be on every other page, and missing from a few more."""
NEAR = 2
"""How many lines of the same shape to look at, either way, for the next page's."""


class FurnitureLine(NamedTuple):
    start: int
    end: int
    text: str
    counts_pages: bool


def certain_furniture(document: Document) -> list[FurnitureLine]:
    alike: dict[str, list[FurnitureLine]] = defaultdict(list)
    start, whole = 0, document.without_line_numbers
    for written, kept in zip(whole.split("\n"), document.body.split("\n"), strict=True):
        if written != kept:
            text = " ".join(written.split())
            alike[FIGURE.sub("", text)].append(
                FurnitureLine(start, start + len(written), text, True)
            )
        start += len(written) + 1
    found, last = [], len(document.text.rstrip())
    for lines in alike.values():
        repeats = Counter(line.text for line in lines)
        for index, line in enumerate(lines):
            is_number = bool(PAGE_NUMBER.fullmatch(line.text))
            if _in_series(lines, index, last) or (is_number and SAYS_PAGE.search(line.text)):
                found.append(line)
            elif not is_number and repeats[line.text] >= FEWEST_REPEATS:
                found.append(line._replace(counts_pages=False))
    return sorted(_on_most_pages(found, whole))


def _on_most_pages(found: Sequence[FurnitureLine], text: str) -> list[FurnitureLine]:
    """Without the repeated lines that do not run with the pages, as none can in unpaged text."""
    pages = text.count("\f") or sum(line.counts_pages for line in found)
    repeats = Counter(line.text for line in found)
    return [
        line
        for line in found
        if line.counts_pages or 0 < pages <= PAGES_A_HEADER * repeats[line.text]
    ]


def _in_series(lines: Sequence[FurnitureLine], index: int, last: int) -> bool:
    """Whether a line counts on from one a page before it, or to one a page after it."""
    line = lines[index]
    sides = {-1: lines[max(index - NEAR, 0) : index], 1: lines[index + 1 : index + 1 + NEAR]}
    near = [(step, other) for step, others in sides.items() for other in others]
    return all(other.text != line.text for _, other in near) and any(
        other.text in _counted(line.text, step)
        and (abs(other.start - line.start) >= SHORTEST_PAGE or line.end >= last)
        for step, other in near
    )


def _counted(line: str, step: int) -> list[str]:
    """How the line would read a page away, if one of its figures counts pages."""
    return [
        f"{line[: figure.start()]}{int(figure[0]) + step}{line[figure.end() :]}"
        for figure in FIGURE.finditer(line)
    ]
