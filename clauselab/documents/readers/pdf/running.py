"""Drop page numbers and running headers and footers, so that sentences join across pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from clauselab.documents.furniture.lines import PAGE_NUMBER
from clauselab.documents.furniture.repeats import EDGE_LINES, NUMBER, repeated_lines
from clauselab.documents.numbering import LABEL
from clauselab.documents.readers.paragraphs import ENDING
from clauselab.documents.readers.pdf.page import Line, Page

MARGIN = 0.13
RIM = 0.065
"""Shares of a page's height: where furniture usually stands, and where nothing else does."""
ADDRESS = re.compile(r"(?:https?|file):/|about:blank")
COUNTER = re.compile(r"(?<![\d/])\d{1,4}(?:/| of )\d{1,4}(?![\d/])")
DATE = re.compile(r"\d{1,4}[/.-]\d\d?[/.-]\d{2,4}(?P<time>,? \d\d?:\d\d)?")
LEGEND = re.compile(
    r"(?i)\bpage(?: \d| to|$)|confidential (?:treatment|material|portion)|filed separately"
)
SUM = re.compile(r"[$£€] ?\d|\d ?%")


def without_running_lines(pages: Sequence[Page]) -> list[Page]:
    """The first page keeps its header, which may be the only place that names the contract."""
    pages = [_without_print_header(page) for page in pages]
    downwards = [sorted(page.lines, key=lambda line: line.bottom) for page in pages]
    suspects = repeated_lines([[line.text for line in lines] for lines in downwards], fewest=2)
    wording = _repeated_wording(pages, downwards, suspects)
    folios = _folios(pages)
    kept = []
    for number, (page, lines) in enumerate(zip(pages, downwards, strict=True)):
        edges = [lines[::-1], lines] if number else [lines[::-1]]
        own = suspects[number] - wording
        dropped = {line for edge in edges for line in _peel(edge, own, page)}
        dropped.update(line for line in lines if (number, line) in folios)
        kept.append(page._replace(lines=[line for line in page.lines if line not in dropped]))
    return kept


def _without_print_header(page: Page) -> Page:
    """A browser prints the day, the title, the address and "1/3" in the page's four corners."""
    rim = [line for line in page.lines if _depth(line, page) < RIM]
    if not any(COUNTER.search(line.text) for line in rim):
        return page
    printed = []
    for outermost in (min(rim, key=lambda line: line.top), max(rim, key=lambda line: line.top)):
        row = [line for line in rim if outermost.is_level_with(line)]
        if any(sign.search(line.text) for line in row for sign in (ADDRESS, COUNTER, DATE)):
            printed += row
    text = " ".join(line.text for line in printed)
    date, address, counter = DATE.search(text), ADDRESS.search(text), COUNTER.search(text)
    is_dated = date and (address or date["time"])
    if counter and (is_dated or (address and "/" in counter[0])):
        return page._replace(lines=[line for line in page.lines if line not in printed])
    return page


def _depth(line: Line, page: Page) -> float:
    """How far a line is from the top or the bottom, as a share of the page's height."""
    share = line.middle / page.height
    return min(share, 1 - share)


def _repeated_wording(
    pages: Sequence[Page], downwards: Sequence[Sequence[Line]], suspects: Sequence[set[str]]
) -> set[str]:
    """The suspects that are the contract's own words, as on a doubled page or two order forms."""
    furniture: set[str] = set()
    for page, lines, own in zip(pages, downwards, suspects, strict=True):
        body = [line for line in lines if line.text not in own]
        repeats = [line for line in lines if line.text in own]
        furniture.update(
            line.text
            for line in repeats
            if line.text not in furniture and _looks_like_furniture(line, page, body, repeats)
        )
    counts = Counter(text for own in suspects for text in own)
    on_doubles = Counter(
        text
        for own, twice in zip(suspects, _doubled(downwards), strict=True)
        if twice
        for text in own
        if not PAGE_NUMBER.fullmatch(text)
    )
    only_there = {text for text, count in on_doubles.items() if count == counts[text] > 1}
    return (set(counts) - furniture) | only_there


def _doubled(downwards: Sequence[Sequence[Line]]) -> list[bool]:
    """For each page, whether another has the same text between its first and last lines."""
    middles = [tuple(line.text for line in lines[2:-2]) for lines in downwards]
    counts = Counter(middles)
    return [bool(middle) and counts[middle] > 1 for middle in middles]


def _looks_like_furniture(
    line: Line, page: Page, body: Sequence[Line], repeats: Sequence[Line]
) -> bool:
    if _depth(line, page) < RIM or PAGE_NUMBER.fullmatch(line.text):
        return True
    near = [other.text for other in repeats if abs(line.top - other.top) < 3 * line.height]
    if any(LEGEND.search(text) and not PAGE_NUMBER.fullmatch(text) for text in near):
        return True
    is_placed = _depth(line, page) < MARGIN or any(map(PAGE_NUMBER.fullmatch, near))
    is_sentence = ENDING.search(line.text[-8:]) and not line.text.endswith(("INC.", "Inc.", "Ltd."))
    if is_placed and not (is_sentence or LABEL.match(line.text) or SUM.search(line.text)):
        return True
    if not body:
        return False
    is_small = line.height < 0.9 * median(other.height for other in body)
    last, first = body[-1], body[0]
    if line.top > last.top:
        is_cut = len(last.text) > 60 and last.text[-1].islower()
        cuts_a_sentence = is_cut and line.top - last.bottom > last.height
    else:
        cuts_a_sentence = first.text[0].islower() and first.top - line.bottom > first.height
    return cuts_a_sentence or (is_small and is_placed)


def _peel(edge: Sequence[Line], suspects: set[str], page: Page) -> Iterator[Line]:
    """The outermost suspects, as far as a gap that sets them off from the body."""
    taken = 0
    for index, line in enumerate(edge[:EDGE_LINES]):
        in_margin = _depth(line, page) < MARGIN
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
