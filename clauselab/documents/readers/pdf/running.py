"""Drop page numbers and running headers and footers, so that sentences join across pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from clauselab.documents.furniture.lines import PAGE_NUMBER
from clauselab.documents.furniture.repeats import EDGE_LINES, NUMBER, repeated_lines
from clauselab.documents.readers.pdf.page import Line, Page

MARGIN = 0.13


def without_running_lines(pages: Sequence[Page]) -> list[Page]:
    """The first page keeps its header, which may be the only place that names the contract."""
    downwards = [sorted(page.lines, key=lambda line: line.bottom) for page in pages]
    suspects = repeated_lines([[line.text for line in lines] for lines in downwards], fewest=2)
    folios = _folios(pages)
    kept = []
    for number, (page, lines) in enumerate(zip(pages, downwards, strict=True)):
        edges = [lines[::-1], lines] if number else [lines[::-1]]
        dropped = {line for edge in edges for line in _peel(edge, suspects[number], page)}
        dropped.update(line for line in lines if (number, line) in folios)
        kept.append(page._replace(lines=[line for line in page.lines if line not in dropped]))
    return kept


def _peel(edge: Sequence[Line], suspects: set[str], page: Page) -> Iterator[Line]:
    """The outermost suspects, as far as a gap that sets them off from the body."""
    taken = 0
    for index, line in enumerate(edge[:EDGE_LINES]):
        in_margin = not MARGIN < (line.top + line.bottom) / 2 / page.height < 1 - MARGIN
        if line.text not in suspects or not (in_margin or 4 * index + 4 < len(edge)):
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
