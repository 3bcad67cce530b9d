"""Drop the line numbers that pleading paper, or a word processor, prints in the margin."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from statistics import median, median_low, mode
from typing import NamedTuple

from clauselab.documents.readers.paragraphs import ENDING
from clauselab.documents.readers.pdf.order import MOST_LINES
from clauselab.documents.readers.pdf.page import Line, Page, merge, rows_of

FEWEST_ON_PLEADING_PAPER = 20
LONGEST_NUMBER = 5
WIDEST_MARGIN = 0.11


class Column(NamedTuple):
    """Figures that stand to one side of all the text of a page."""

    numbers: list[Line]
    page: Page
    """The page without them."""


def without_line_numbers(pages: Sequence[Page]) -> list[Page]:
    """A page that leaves no doubt vouches for the figures in the same place on the others."""
    kept = list(pages)
    for side in (0, -1):
        columns = {n: column for n, page in enumerate(kept) if (column := _column(page, side))}
        places = {round(c.numbers[-1].centre) for c in columns.values() if _counts_lines(c)}
        for index, (numbers, page) in columns.items():
            if any(abs(numbers[-1].centre - place) < numbers[-1].height for place in places):
                kept[index] = page
    return kept


def _column(page: Page, side: int) -> Column | None:
    """`side` is the index of the word at the margin: 0 on the left, and -1 on the right."""
    ends = {
        index: line.words[side] if line.words else line
        for index, line in enumerate(page.lines)
        if line.text[side].isdecimal() and (line.words or line.text.isdecimal())
    }
    figures = [word for word in ends.values() if _is_number(word)]
    if not figures or len(page.lines) > MOST_LINES:
        return None
    outermost = (max if side else min)(figures, key=lambda word: word.centre)
    if 0.2 < outermost.centre / page.width < 0.8:
        return None
    strip = outermost.grown(0.4 * outermost.height)
    # OCR may read one of the numbers as letters.
    numbers, lines = [], []
    for line in page.lines:
        words = line.words or (line,)
        if len(words[side].text) <= LONGEST_NUMBER and _lies_in(words[side], strip):
            numbers.append(words[side])
            if rest := words[:-1] if side else words[1:]:
                lines.append(merge(rest)._replace(top=line.top, bottom=line.bottom))
        else:
            lines.append(line)
    body = [line for line in lines if 0.08 < line.middle / page.height < 0.92]
    if any(line.right > strip.left if side else line.left < strip.right for line in body):
        return None
    if 2 * sum(map(_is_number, numbers)) <= len(numbers):
        return None
    return Column(sorted(numbers, key=lambda number: number.top), page._replace(lines=lines))


def _is_number(word: Line) -> bool:
    return word.text.isdecimal() and len(word.text) <= LONGEST_NUMBER


def _lies_in(word: Line, strip: Line) -> bool:
    return word.shares_column_with(strip) and word.width < 3 * strip.height


def _counts_lines(column: Column) -> bool:
    """Unlike the numbers of clauses or of a table's rows, these take no notice of sentences."""
    numbers = list(filter(_is_number, column.numbers))
    rows = [merge(row) for row in rows_of(column.page.lines)]
    in_mid_sentence = any(
        number.top < row.middle < number.bottom
        for above, row in pairwise(rows)
        if len(above.text) > 40 and not ENDING.search(above.text[-8:]) and row.text[0].islower()
        for number in numbers
    )
    if len(numbers) == 1:  # A short page, or all that OCR made out.
        return in_mid_sentence and numbers[0].right < WIDEST_MARGIN * column.page.width
    pairs = list(pairwise(numbers))
    steps = [int(b.text) - int(a.text) for a, b in pairs]
    if (step := mode(steps)) < 1 or steps.count(step) < 0.5 * len(steps):
        return False
    middles = [row.middle for row in rows]
    spanned = [bisect(middles, b.bottom) - bisect(middles, a.bottom) for a, b in pairs]
    if step == 1 and len(numbers) >= FEWEST_ON_PLEADING_PAPER and len(set(spanned)) > 1:
        pitches = [b.bottom - a.bottom for a, b in pairs]
        usual = median(pitches)
        if sum(abs(pitch - usual) < 2 for pitch in pitches) > 0.9 * len(pitches):
            return True
    # Empty lines may be counted, and a table's lines are not.
    keeps_count = median_low(spanned) <= step
    is_round = 1 < step <= 10 and int(numbers[0].text) % step == 0 and median(spanned) > 1
    return keeps_count and (in_mid_sentence or is_round)
