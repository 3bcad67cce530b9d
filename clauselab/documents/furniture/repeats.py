"""Recognise page numbers and running headers by how they repeat from page to page."""

import re
from collections import Counter
from collections.abc import Sequence

from clauselab.documents.furniture.lines import LONGEST_HEADER, PAGE_NUMBER

NUMBERED_HEADING = re.compile(
    r"""
    (?: annex | appendix | article | attachment | clause | exhibit | part | schedule | section )
    \s \d+ \.? $      # "Schedule 2" may follow "Schedule 1" by exactly a page
    | \d+ \. \s       # and so may "2. Reserved"
    """,
    re.VERBOSE | re.IGNORECASE,
)
NUMBER = re.compile(r"\d{1,6}")
EDGE_LINES = 5


def repeated_lines(pages: Sequence[Sequence[str]], fewest: int) -> list[set[str]]:
    """For each page, from its lines top to bottom, those near an edge that look like furniture."""
    forms = [
        {
            line: _forms(line, number)
            for line in (*page[:EDGE_LINES], *page[-EDGE_LINES:])
            if len(line) <= LONGEST_HEADER
        }
        for number, page in enumerate(pages)
    ]
    counts = Counter(form for page in forms for form in set().union(*page.values()))
    repeated = {
        form
        for form, count in counts.items()
        if count >= fewest and _recurs(form, count, len(pages))
    }
    return [
        {line for line, own in page.items() if own & repeated or PAGE_NUMBER.fullmatch(line)}
        for page in forms
    ]


def _forms(text: str, page: int) -> set[str]:
    """What a line has in common with its repeats: all of it, or all but a count of pages."""
    if NUMBERED_HEADING.match(text):
        return {text}
    numbers = NUMBER.finditer(text)
    return {text, *(f"{text[: n.start()]}\0{int(n[0]) - page}{text[n.end() :]}" for n in numbers)}


def _recurs(form: str, count: int, pages: int) -> bool:
    distinctive = len(form) > 25 or "\0" in form
    return count >= 0.4 * pages or (count >= 3 and distinctive)
