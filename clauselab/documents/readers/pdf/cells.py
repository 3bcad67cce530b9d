"""Write a table's rows as the other readers do, each cell whole and in its place."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise

from clauselab.documents.readers.paragraphs import join_cells
from clauselab.documents.readers.pdf.page import BREAK, Line, Page
from clauselab.documents.readers.pdf.tables import Cell, find_tables, wraps_to

FULL_PAGE = 0.6
"""A table that ends higher up than this does not go on overleaf."""


def with_tables(pages: Sequence[Page]) -> list[Page]:
    written = []
    header: list[str] = []  # The words that head the table that the last page ended in.
    for page in pages:
        rest = _without_header(page, header)
        tables = {min(table.sources): table for table in find_tables(rest, rest is not page)}
        taken = {source for table in tables.values() for source in table.sources}
        lines: list[Line] = []
        for index, line in enumerate(rest.lines):
            if index in tables:
                for row in tables[index].rows:
                    first, *others = _row_lines(row, goes_on=bool(header) and not lines)
                    is_labelled = lines and lines[-1].is_level_with(first)
                    lines += first._replace(lead=" ") if is_labelled else first, *others
            elif index not in taken:
                lines.append(line._replace(lead=BREAK) if index - 1 in taken else line)
        written.append(page._replace(lines=lines))
        last = next((t for t in tables.values() if len(rest.lines) - 1 in t.sources), None)
        if not last or max(line.bottom for line in lines) < FULL_PAGE * page.height:
            header = []
        elif rest is page or 0 not in last.sources:
            top, *below = (_words([line for c in row for line in c.lines]) for row in last.rows)
            header = [] if top in below else top
    return written


def _words(lines: Sequence[Line]) -> list[str]:
    return sorted(word for line in lines for word in line.text.split())


def _without_header(page: Page, header: list[str]) -> Page:
    """A row with a sum in it is no header, however often it repeats."""
    if not header or any(word[0] in "$£€" and word[1:2].isdigit() for word in header):
        return page
    lengths = accumulate(len(line.text.split()) for line in page.lines)
    count = bisect(list(lengths), len(header))
    if _words(page.lines[:count]) == header:
        return page._replace(lines=page.lines[count:])
    return page


def _row_lines(row: Sequence[Cell], goes_on: bool) -> list[Line]:
    """The row's lines, each with what `join_cells` puts before it."""
    lines = [line for cell in row for line in cell.lines]
    if goes_on and lines == row[-1].lines:
        # The rest of the cell that the page before ended in.
        first, *others = _row_lines(row[-1:], goes_on=False)
        return [first._replace(lead=None), *others]
    text = BREAK.join(join_cells(map(_paragraphs, row)))
    placed: list[Line] = []
    end = 0
    for line in lines:
        start = text.index(line.text, end)
        if placed:
            placed.append(line._replace(lead=text[end:start]))
        else:
            placed.append(line._replace(text=text[:start] + line.text, lead=BREAK))
        end = start + len(line.text)
    placed[-1] = placed[-1]._replace(text=placed[-1].text + text[end:])
    return placed


def _paragraphs(cell: Cell) -> list[str]:
    paragraphs = [[line.text] for line in cell.lines[:1]]
    for line, following in pairwise(cell.lines):
        if not wraps_to(cell, line, following):
            paragraphs.append([])
        paragraphs[-1].append(following.text)
    return [" ".join(paragraph) for paragraph in paragraphs]
