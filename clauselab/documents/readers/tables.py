"""Tell a table's columns from the spacers and merged cells that only lay it out."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import dropwhile, zip_longest
from operator import not_
from typing import NamedTuple

from clauselab.documents.numbering import LABEL
from clauselab.documents.readers.paragraphs import is_numbered, join_cells

SIGNS = frozenset({"$", "£", "€", ")", "%", ")%"})


class GridCell(NamedTuple):
    """One that is merged into the cell above is no cell."""

    start: int
    end: int
    """The lines of the table's grid that it lies between."""
    paragraphs: list[str]
    """None of them is blank."""


def join_rows(rows: Sequence[Sequence[GridCell]]) -> list[list[str]]:
    """The paragraphs of each row. Only an empty cell in a real column keeps its place."""
    columns = _columns(rows)

    def is_in_column(cell: GridCell) -> bool:
        return bisect_left(columns, cell.start) < bisect_left(columns, cell.end)

    joined: list[list[str]] = []
    is_heading = True
    for row in rows:
        cells = [cell.paragraphs for cell in row if cell.paragraphs or is_in_column(cell)]
        # The empty corner before a table's headings says nothing.
        joined.append(join_cells(dropwhile(not_, cells) if is_heading else cells))
        is_heading = is_heading and not any(cells)
    return joined


def _columns(rows: Sequence[Sequence[GridCell]]) -> list[int]:
    """The fewest places in the grid that touch every entry which stands beside another."""
    entries = [cell for row in rows if len(own := list(_entries(row))) > 1 for cell in own]
    columns: list[int] = []
    for cell in sorted(entries, key=lambda cell: cell.end):
        if not columns or columns[-1] < cell.start:
            columns.append(cell.end - 1)
    return columns


def _entries(row: Sequence[GridCell]) -> Iterator[GridCell]:
    """The cells with text of their own: "(a)", "By:" and "$" belong to a neighbour."""
    filled = [cell for cell in row if cell.paragraphs]
    for cell, following in zip_longest(filled, filled[1:]):
        text = cell.paragraphs[0]
        is_number = cell is filled[0] and LABEL.fullmatch(text) and is_numbered(text)
        is_caption = text.endswith(":") and following and not following.paragraphs[0].endswith(":")
        if not (is_number or is_caption or text in SIGNS):
            yield cell
