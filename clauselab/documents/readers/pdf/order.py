"""Put a page's lines in reading order.

The order of drawing is kept wherever it can be right, because it alone knows columns from table
cells. What it gets wrong is text added afterwards: form entries, stamps and overprinting.
"""

import re
from collections.abc import Sequence

from clauselab.documents.numbering import LABEL
from clauselab.documents.readers.paragraphs import ENDING
from clauselab.documents.readers.pdf.page import GAP, Line

BLANK = re.compile(rf"_{{3,}}|\.{{5,}}|{GAP}+(?: {GAP}+)*")
GAP_BEFORE_STOP = re.compile(rf"(?<![{GAP} ]) ?{GAP}[{GAP} ]*+(?=[.,;:)](?!\d))")
LONGEST_LABEL = 12
MOST_LINES = 600
"""More than this is a drawing or a price list, where comparing every pair would be slow."""


def reading_order(lines: Sequence[Line]) -> Sequence[Line]:
    if len(lines) > MOST_LINES:
        return lines
    placed: list[Line] = []
    lowest = float("-inf")
    for line in lines:
        if line.top + line.bottom > 2 * lowest:
            placed.append(line)
            lowest = line.bottom
        else:
            _insert(line, placed)
    return placed


def without_gaps(lines: Sequence[Line]) -> list[Line]:
    """Close up what was left out. A sentence goes on across lines that were left out whole."""
    kept: list[Line] = []
    skipped = False
    for line in lines:
        if GAP in line.text and not (line := _closed_up(line)).text:
            skipped = True
            continue
        if skipped and kept and not LABEL.match(line.text):
            before = kept[-1].text
            if len(before) > 40 and not before.isupper() and not ENDING.search(before[-8:]):
                line = line._replace(lead=" ")
        if line.text in ".,;" and kept and skipped:
            line = line._replace(lead="")
        kept.append(line)
        skipped = False
    return kept


def _closed_up(line: Line) -> Line:
    text = " ".join(GAP_BEFORE_STOP.sub("", line.text).replace(GAP, "").split())
    words = tuple(word for word in map(_closed_up, line.words) if word.text)
    return line._replace(text=text, words=words)


def is_entry(line: Line, forms: Sequence[Line]) -> bool:
    """Whether a line was typed over one of these, which have blanks."""
    over = any(line.is_level_with(form) and line.shares_column_with(form) for form in forms)
    return over and not BLANK.search(line.text)


def _insert(line: Line, placed: list[Line]) -> None:
    for index, other in enumerate(placed):
        if other.bottom < line.top:
            continue
        level, in_column = line.is_level_with(other), line.shares_column_with(other)
        if level and in_column:
            if line.text in other.text and GAP not in other.text:
                return
            if filled := _fill_blank(other, line):
                placed[index] = filled
                return
            continue
        labels_it = level and line.left < other.left and len(line.text) <= LONGEST_LABEL
        if labels_it or (in_column and other.bottom > line.bottom):
            while not level and index and placed[index - 1].is_level_with(other):
                index -= 1  # Above that line's label too.
            placed.insert(index, line)
            return
    placed.append(line)


def _fill_blank(line: Line, entry: Line) -> Line | None:
    """Write an entry into the blank that it was typed over."""
    offset = len(line.text) * (entry.left - line.left) / (line.right - line.left or 1)
    blank = min(BLANK.finditer(line.text), key=lambda m: abs(m.start() - offset), default=None)
    if blank is None:
        return None
    text = line.text[: blank.start()] + entry.text + line.text[blank.end() :]
    return line._replace(text=text, words=())
