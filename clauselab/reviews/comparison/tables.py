"""Words that stayed the same but moved to another column of their table."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from clauselab.documents.clean import Stretch
from clauselab.documents.document import Document, per_document
from clauselab.documents.tokens import tokens_of, wording
from clauselab.reviews.comparison.sequences import common_runs

BAR = "|"
BETWEEN_CELLS = re.compile(r"\||(?<=:) (?!\|)")
"""The readers put no bar after a label that ends in a colon."""
LINE = re.compile(r"\S.*")


class CellRow(NamedTuple):
    where: Stretch
    last_word: int
    """Where it starts. A row that is cut in two is compared with its second half."""
    cells: tuple[str, ...]
    """The wording of each."""
    columns: int
    """Of the widest row in its table; 0 for a line with no bar."""


def moved_cells(
    old: Document, before: Stretch, new: Document, after: Stretch
) -> Iterator[tuple[Stretch, Stretch]]:
    """For each such row of two passages, its cells from the first that differs."""
    olds, news = _rows_in(old, before), _rows_in(new, after)
    if not (olds and news):
        return
    same_format = PurePath(old.source).suffix.lower() == PurePath(new.source).suffix.lower()
    runs = common_runs(*(["".join(row.cells) for row in rows] for rows in (olds, news)))
    for a, b in ((olds[i + n], news[j + n]) for i, j, size in runs for n in range(size)):
        pairs = enumerate(zip(a.cells, b.cells, strict=False))
        first = next((column for column, (x, y) in pairs if x != y), None)
        if first is not None and _is_same_grid(a, b, same_format):
            yield _from_column(old, a, first, before), _from_column(new, b, first, after)


def _is_same_grid(a: CellRow, b: CellRow, same_format: bool) -> bool:
    """Another format may lay a table out with spacers between its columns, or join two of them."""
    if not (a.columns or b.columns):
        return False
    if len(a.cells) == len(b.cells) or a.columns == b.columns:
        return True
    return same_format and list(filter(None, a.cells)) == list(filter(None, b.cells))


def with_empty_cells(document: Document, words: Stretch) -> Stretch:
    """A passage with the bars that open its first row and close its last."""
    rows, (start, end) = _rows_in(document, words), words
    if rows and not document.text[min(rows[0].where.start, start) : start].strip("| \t"):
        start = min(start, rows[0].where.start)
    if rows:
        end = max(end, rows[-1].where.end)
    return Stretch(start, end)


def _from_column(document: Document, row: CellRow, column: int, within: Stretch) -> Stretch:
    kept = BETWEEN_CELLS.split(document.text[row.where.start : row.where.end])[:column]
    return Stretch(max(within.start, row.where.start + len(BAR.join(kept))), row.where.end)


def _rows_in(document: Document, passage: Stretch) -> Sequence[CellRow]:
    rows = _rows(document)
    first = bisect_left(rows, passage.start, key=lambda row: row.last_word)
    return rows[first : bisect_right(rows, passage.end - 1, key=lambda row: row.last_word)]


@per_document
def _rows(document: Document) -> list[CellRow]:
    text, rows = document.without_line_numbers, []
    for has_bars, group in groupby(LINE.finditer(text), key=lambda line: BAR in line[0]):
        table = [(line, BETWEEN_CELLS.split(line[0])) for line in group]
        columns = max(len(cells) for _, cells in table) if has_bars else 0
        for line, cells in table:
            if len(cells) > 1 and (words := tokens_of(text, *line.span())):
                where = Stretch(line.start(), line.start() + len(line[0].rstrip()))
                wordings = tuple(wording(tokens_of(cell)) for cell in cells)
                rows.append(CellRow(where, words[-1].start, wordings, columns))
    return rows
