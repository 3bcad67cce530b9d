"""Untangle columns that a PDF draws row by row, so that each line runs across the gutter."""

from bisect import bisect
from collections.abc import Sequence
from itertools import groupby, pairwise

from clauselab.documents.readers.pdf.page import Line, merge

Row = Sequence[Line]
"""The words of one line."""

FEWEST_ROWS = 4
FEWEST_WORDS = 3


def has_gutter(row: Row) -> bool:
    return bool(_wide_gaps(row[FEWEST_WORDS - 1 : 1 - FEWEST_WORDS]))


def split_columns(rows: Sequence[Row]) -> list[Line] | None:
    """The lines column by column, or None where the gaps belong to a table or to chance."""
    gutters = _find_gutters(rows)
    cells = [_cut(row, gutters) for row in rows]
    pieces = [line for row in cells if row and len(row) > 1 for _, line in row]
    # Prose wraps in mid-sentence, whereas a table's cells begin with capitals and figures.
    if 3 * sum(line.text[:1].islower() for line in pieces) <= len(pieces):
        return None
    lines = []
    for full_width, band in groupby(zip(rows, cells, strict=True), key=lambda pair: not pair[1]):
        if full_width:
            lines += [merge(row) for row, _ in band]
        else:
            placed = [cell for _, row in band for cell in row]
            lines += [line for _, line in sorted(placed, key=lambda cell: cell[0])]
    return lines


def split_at_gaps(row: Row) -> list[Line]:
    starts = sorted(right for _, right in _wide_gaps(row))
    return [merge(list(words)) for _, words in groupby(row, lambda w: bisect(starts, w.left))]


def _wide_gaps(row: Row) -> list[tuple[float, float]]:
    return [(a.right, b.left) for a, b in pairwise(row) if b.left - a.right > a.height]


def _find_gutters(rows: Sequence[Row]) -> list[float]:
    """The places at which the most rows have a gap with several words on either side."""
    gaps = [gap for row in rows for gap in _wide_gaps(row[FEWEST_WORDS - 1 : 1 - FEWEST_WORDS])]
    gutters: list[float] = []
    while gaps:
        places = {round(right) - 2 for _, right in gaps}
        count, best = max((sum(a < x < b for a, b in gaps), x) for x in places)
        if count < max(FEWEST_ROWS, len(rows) / 5):
            break
        gutters.append(best)
        gaps = [(a, b) for a, b in gaps if not a < best < b]
    return sorted(gutters)


def _cut(row: Row, gutters: Sequence[float]) -> list[tuple[int, Line]]:
    """A row's part in each column; nothing where it runs through a gutter, as a title does."""
    by_column = groupby(row, key=lambda word: bisect(gutters, word.left))
    cells = [(column, merge(list(words))) for column, words in by_column]
    crosses = any(bisect(gutters, line.right) != column for column, line in cells)
    crowded = any(b.left - a.right < a.height / 2 for (_, a), (_, b) in pairwise(cells))
    return [] if crosses or crowded else cells
