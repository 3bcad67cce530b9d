"""Find a page's tables: by their rules, or else by the gaps that run down between their cells."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from clauselab.documents.numbering import LABEL
from clauselab.documents.readers.paragraphs import DANGLING, ENDING
from clauselab.documents.readers.pdf.order import MOST_LINES
from clauselab.documents.readers.pdf.page import Line, Page, merge, rows_of

NARROWEST_GAP = 0.75
WIDEST_ROW_GAP = 3
"""Both in line heights."""
PADDING = 5
MOST_RULES = 1000


Column = tuple[float, float]
"""From left to right."""


class Cell(NamedTuple):
    lines: list[Line]
    width: float
    """The room that its text has."""


class Piece(NamedTuple):
    """The part of a line that lies in one cell."""

    line: Line
    source: int
    """The index of the whole line on its page."""


class Table(NamedTuple):
    rows: list[list[Cell]]
    sources: set[int]


def find_tables(page: Page, goes_on: bool) -> list[Table]:
    """Where a table `goes_on` from the page before, one row is enough to show it."""
    if len(page.lines) > MOST_LINES:
        return []
    ruled = list(_ruled_tables(page))
    taken = {source for table in ruled for source in table.sources}
    pieces = [
        Piece(part, index)
        for index, line in enumerate(page.lines)
        if index not in taken
        for part in _split_at_gaps(line)
    ]
    return ruled + list(_unruled_tables(pieces, page, goes_on))


def _ruled_tables(page: Page) -> Iterator[Table]:
    uprights = [rule for rule in page.rules if rule.height > max(rule.width, 8)]
    if not uprights or len(page.rules) > MOST_RULES:
        return
    bands = [_band(page, uprights, *edges) for edges in pairwise(_row_edges(page, uprights))]
    for is_row, run in groupby(filter(None, bands), key=lambda band: len(band.rows[0]) > 1):
        own = list(run)
        rows = [band.rows[0] for band in own]
        # Margin rules, and the bars beside tracked changes, have text on one side only.
        if is_row and any(_filled(row) > 1 for row in rows):
            yield Table(rows, {source for band in own for source in band.sources})


def _row_edges(page: Page, uprights: Sequence[Line]) -> list[int]:
    """The heights at which a rule meets an upright, as an underline does not."""
    meeting = {
        round(rule.middle)
        for rule in page.rules
        if rule.width > 20 and any(map(rule.grown(2).touches, uprights))
    }
    return sorted(meeting)


def _band(page: Page, uprights: Sequence[Line], top: int, bottom: int) -> Table | None:
    """What stands between two rules, as a table of one row."""
    lines = {n: line for n, line in enumerate(page.lines) if top < line.middle < bottom}
    if not lines:
        return None
    floor = [r for r in page.rules if r.width > 20 and round(r.middle) in (top, bottom)]
    start, end = min(rule.left for rule in floor), max(rule.right for rule in floor)
    walls = [start]
    for x in sorted(r.centre for r in uprights if r.top < top + 4 and r.bottom > bottom - 4):
        if walls[-1] + 2 * PADDING < x < end - 2 * PADDING:
            walls.append(x)
    cells = [Cell([], right - left - 2 * PADDING) for left, right in pairwise([*walls, end])]
    lines = {n: line for n, line in lines.items() if line.right > start and line.left < end}
    for line in lines.values():
        for column, words in groupby(line.words or [line], lambda w: bisect(walls[1:], w.centre)):
            cells[column].lines.append(merge(list(words)))
    in_order = [cell._replace(lines=list(map(merge, rows_of(cell.lines)))) for cell in cells]
    return Table([in_order], set(lines)) if lines else None


def _split_at_gaps(line: Line) -> list[Line]:
    """Justified or typewritten text has wide spaces too, but all alike. A label is no cell."""
    if not line.words:
        return [line]
    gaps = [b.left - a.right for a, b in pairwise(line.words)]
    space = min((gap for gap in gaps if 0 < gap < 1.5 * line.height), default=0) if gaps[1:] else 0
    wide = max(NARROWEST_GAP * line.height, min(2.5 * space, 2 * line.height))
    parts = [[line.words[0]]]
    for gap, word in zip(gaps, line.words[1:], strict=True):
        if gap > wide and not (len(parts[-1]) == 1 and _is_label(parts[-1][0], len(parts) == 1)):
            parts.append([])
        parts[-1].append(word)
    return [merge(part) for part in parts] if parts[1:] else [line]


def _is_label(word: Line, is_first: bool) -> bool:
    if word.text in ("$", "£", "€"):
        return True
    is_mark = len(word.text) < 3 or LABEL.fullmatch(word.text)
    return bool(is_mark) and (is_first or word.text[-1] in ".)")


def _unruled_tables(pieces: list[Piece], page: Page, goes_on: bool) -> Iterator[Table]:
    for index, (run, columns) in enumerate(_runs(pieces)):
        lines = [piece.line for piece in run]
        margin = columns[-1][1]
        if margin - columns[-1][0] < page.width / 3:  # Too short to tell where the last cell ends.
            margin = max(line.right for line in page.lines)
        lefts = [left for left, _ in columns]
        rows = _rows(lines, lefts, margin)
        # A centred heading, and the short cells below it, look like two columns.
        apart = [
            n for n in range(1, len(lefts)) if any(_filled(r[n - 1 : n + 1]) > 1 for r in rows)
        ]
        rows = _rows(lines, [lefts[n] for n in (0, *apart)], margin)
        if _is_aligned(rows) or (goes_on and index == 0):
            yield Table(_with_wrapped_lines(rows, page.rules), {piece.source for piece in run})


def _is_aligned(rows: Sequence[Sequence[Cell]]) -> bool:
    """Whether two rows set a later cell in the same place, as chance gaps in prose do not."""
    full = [row[1:] for row in rows if _filled(row) > 1]
    return any(
        min(abs(a.left - b.left), abs(a.right - b.right), abs(a.centre - b.centre)) < a.height / 4
        for column in zip(*full, strict=True)
        for a, b in pairwise(cell.lines[0] for cell in column if cell.lines)
    ) or (len(full) > 2 and len(full[0]) > 1)


def _runs(pieces: list[Piece]) -> Iterator[tuple[list[Piece], list[Column]]]:
    """Stretches of pieces, in the order of reading, that leave the same gutters clear."""
    lines = [piece.line for piece in pieces]
    start = 0
    for index in range(1, len(lines)):
        before, line = lines[index - 1], lines[index]
        is_beside = line.left - before.right > PADDING and line.top < before.bottom
        if index <= start or not is_beside or _is_label(before, is_first=True):
            continue
        first = index - 1
        while first > start and _is_above(lines[first - 1], lines[first], line):
            first -= 1
        columns: list[Column] = []
        end, bottom = first, line.bottom
        while end < len(lines):
            other = lines[end]
            wider = _with_span(columns, other)
            is_far = other.top - bottom > WIDEST_ROW_GAP * other.height
            if end > index and (len(wider) < len(columns) or is_far):
                break
            is_alone = end + 1 == len(lines) or not other.is_level_with(lines[end + 1])
            if end > index and is_alone and other.right < columns[0][0]:
                break
            columns, end, bottom = wider, end + 1, max(bottom, other.bottom)
        # A line goes into the table whole or not at all.
        while index < end < len(pieces) and pieces[end].source == pieces[end - 1].source:
            end -= 1
        is_whole = first == 0 or pieces[first - 1].source != pieces[first].source
        if columns[1:] and end > index and is_whole:
            yield pieces[first:end], columns
            start = end


def _is_above(above: Line, line: Line, beside: Line) -> bool:
    """Whether a line is an earlier one of the same cell."""
    in_column = above.shares_column_with(line) and above.right < beside.left
    return in_column and above.top < line.top and above.bottom > beside.top - 0.2 * beside.height


def _with_span(columns: Sequence[Column], line: Line) -> list[Column]:
    """The stretches that text takes up, from left to right, once this line is among it."""
    met = [(a, b) for a, b in columns if a - PADDING < line.right and line.left < b + PADDING]
    left, right = min([line.left, *(a for a, _ in met)]), max([line.right, *(b for _, b in met)])
    return sorted([*(column for column in columns if column not in met), (left, right)])


def _rows(lines: Sequence[Line], lefts: Sequence[float], margin: float) -> list[list[Cell]]:
    """A row ends where the text goes back to an earlier column, or on below a finished row."""
    widths = [right - left - 2 * PADDING for left, right in pairwise(lefts)] + [margin - lefts[-1]]
    rows: list[list[Cell]] = []
    last = len(lefts)
    for line in lines:
        column = bisect(lefts, line.left) - 1
        if column < last or (column > last and _is_below(line, rows[-1][last].lines[-1])):
            rows.append([Cell([], width) for width in widths])
        elif column > last and _filled(rows[-1]) == 1 and (count := _above(rows[-1][last], line)):
            rows.append([Cell([], width) for width in widths])
            rows[-1][last].lines.extend(rows[-2][last].lines[count:])
            del rows[-2][last].lines[count:]
        rows[-1][column].lines.append(line)
        last = column
    return rows


def _is_below(line: Line, above: Line) -> bool:
    return line.top > above.bottom - 0.2 * above.height


def _above(cell: Cell, beside: Line) -> int:
    """How many of a cell's lines belong to an earlier row, whose other cells are empty."""
    if cell.lines[-1].is_level_with(beside):
        return len(cell.lines) - 1
    ends = [
        count
        for count, (line, following) in enumerate(pairwise(cell.lines), 1)
        if _is_below(beside, line)
        and (following.top - line.bottom > line.height / 2 or not wraps_to(cell, line, following))
    ]
    return max(ends, default=0)


def _with_wrapped_lines(rows: list[list[Cell]], rules: Sequence[Line]) -> list[list[Cell]]:
    """A scan, and some files, give a table line by line, so that a wrapped cell starts a row."""
    joined = rows[:1]
    for row in rows[1:]:
        pairs = [(a, b.lines[0]) for a, b in zip(joined[-1], row, strict=True) if b.lines]
        wraps = all(above.lines and wraps_to(above, above.lines[-1], line) for above, line in pairs)
        in_mid_sentence = any(line.text[0].islower() for _, line in pairs[-1:])
        all_lower = all(a.lines and a.lines[0].text[0].islower() for a, _ in pairs[-1:])
        if wraps and (len(pairs) == 1 or (in_mid_sentence and not all_lower)):
            above, line = pairs[0][0].lines[-1], pairs[0][1]
            if not any(r.width > 20 and above.middle < r.middle < line.middle for r in rules):
                for cell, more in zip(joined[-1], row, strict=True):
                    cell.lines.extend(more.lines)
                continue
        joined.append(row)
    return joined


def wraps_to(cell: Cell, line: Line, following: Line) -> bool:
    """Whether a paragraph in a cell goes on from one line to the next."""
    ended = ENDING.search(line.text[-8:]) is not None
    labelled = LABEL.match(following.text) is not None
    if line.text.endswith("___") or (labelled and (ended or following.text[0] in "☐☒•")):
        return False
    if not ended and (following.text[0].islower() or DANGLING.search(line.text[-7:])):
        return True
    if following.top - line.bottom > (0.3 if ended else 0.7) * line.height:
        return False
    next_word = len(following.text.partition(" ")[0]) + 1
    needed = line.width + 1.15 * next_word * following.width / len(following.text)
    return needed > cell.width


def _filled(row: Sequence[Cell]) -> int:
    return sum(bool(cell.lines) for cell in row)
