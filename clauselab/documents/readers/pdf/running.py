"""Drop page numbers and running headers and footers, so that sentences join across pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from clauselab.documents.furniture import PAGE_NUMBER
from clauselab.documents.readers.pdf.page import Line, Page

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
MARGIN = 0.13


def without_running_lines(pages: Sequence[Page]) -> list[Page]:
    """The first page keeps its header, which may be the only place that names the contract."""
    edges = [_edges(page) for page in pages]
    forms = [
        {line: _forms(line, number) for edge in pair for line in edge[:EDGE_LINES]}
        for number, pair in enumerate(edges)
    ]
    counts = Counter(form for page in forms for form in set().union(*page.values()))
    repeated = {form for form, count in counts.items() if _recurs(form, count, len(pages))}
    folios = _folios(pages)
    kept = []
    for number, (page, (top, bottom)) in enumerate(zip(pages, edges, strict=True)):
        suspects = {
            line
            for line, own in forms[number].items()
            if own & repeated or PAGE_NUMBER.fullmatch(line.text)
        }
        dropped = {*_peel(bottom, suspects, page), *_peel(top if number else [], suspects, page)}
        dropped.update(line for line in page.lines if (number, line) in folios)
        kept.append(page._replace(lines=[line for line in page.lines if line not in dropped]))
    return kept


def _edges(page: Page) -> tuple[list[Line], list[Line]]:
    """The lines from the top down, and from the bottom up."""
    lines = sorted(page.lines, key=lambda line: line.bottom)
    return lines, lines[::-1]


def _forms(line: Line, page: int) -> set[str]:
    """What a line has in common with its repeats: all of it, or all but a count of pages."""
    text = line.text
    if NUMBERED_HEADING.match(text):
        return {text}
    numbers = NUMBER.finditer(text[:200])
    return {text, *(f"{text[: n.start()]}\0{int(n[0]) - page}{text[n.end() :]}" for n in numbers)}


def _recurs(form: str, count: int, pages: int) -> bool:
    distinctive = len(form) > 25 or "\0" in form
    return (count >= 2 and count >= 0.4 * pages) or (count >= 3 and distinctive)


def _peel(edge: Sequence[Line], suspects: set[Line], page: Page) -> Iterator[Line]:
    """The outermost suspects, as far as a gap that sets them off from the body."""
    taken = 0
    for index, line in enumerate(edge[:EDGE_LINES]):
        in_margin = not MARGIN < (line.top + line.bottom) / 2 / page.height < 1 - MARGIN
        if line not in suspects or not (in_margin or 4 * index + 4 < len(edge)):
            break
        inner = edge[index + 1 : index + 2]
        if not inner or abs(inner[0].bottom - line.bottom) > 1.4 * line.height:
            yield from edge[taken : index + 1]
            taken = index + 1


def _folios(pages: Sequence[Page]) -> set[tuple[int, Line]]:
    """A filing printed from the web has its old page numbers anywhere, but still in sequence."""
    runs: dict[int, list[tuple[int, Line, int]]] = defaultdict(list)
    for index, page in enumerate(pages):
        for line in page.lines:
            if len(line.text) < 16 and PAGE_NUMBER.fullmatch(line.text):
                centre = (line.left + line.right) / 2
                if centre > 0.25 * page.width and (number := NUMBER.search(line.text)):
                    runs[round(centre / 40)].append((index, line, int(number[0])))
    return {
        folio
        for run in runs.values()
        for (page, line, value), (next_page, next_line, next_value) in pairwise(run)
        if next_value == value + 1 and (next_page > page or next_line.top - line.top > 250)
        for folio in ((page, line), (next_page, next_line))
    }
