"""Tell a table's columns from the spacers and merged cells that only lay it out."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from clauselab.documents.numbering import LABEL
from clauselab.documents.readers.paragraphs import is_numbered, join_cells

SIGNS = frozenset({"$", "£", "€", ")", "%", ")%"})


class Cell(NamedTuple):
    """One that is merged into the cell above is no cell."""

    start: int
    end: int
    """The lines of the table's grid that it lies between."""
    paragraphs: list[str]
    """None of them is blank."""


def join_rows(rows: Sequence[Sequence[Cell]]) -> list[list[str]]:
    """The paragraphs of each row. Only an empty cell in a real column keeps its place."""
    columns = _columns(rows)

    def is_in_column(cell: Cell) -> bool:
        return bisect_left(columns, cell.start) < bisect_left(columns, cell.end)

    return [
        join_cells(cell.paragraphs for cell in row if cell.paragraphs or is_in_column(cell))
        for row in rows
    ]


def _columns(rows: Sequence[Sequence[Cell]]) -> list[int]:
    """The fewest places in the grid that touch every entry which stands beside another."""
    entries = [cell for row in rows if len(own := list(_entries(row))) > 1 for cell in own]
    columns: list[int] = []
    for cell in sorted(entries, key=lambda cell: cell.end):
        if not columns or columns[-1] < cell.start:
            columns.append(cell.end - 1)
    return columns


def _entries(row: Sequence[Cell]) -> Iterator[Cell]:
    """The cells with text of their own: "(a)", "By:" and "$" belong to a neighbour."""
    filled = [cell for cell in row if cell.paragraphs]
    for cell, following in zip_longest(filled, filled[1:]):
        text = cell.paragraphs[0]
        is_number = cell is filled[0] and LABEL.fullmatch(text) and is_numbered(text)
        is_caption = text.endswith(":") and following and not following.paragraphs[0].endswith(":")
        if not (is_number or is_caption or text in SIGNS):
            yield cell
