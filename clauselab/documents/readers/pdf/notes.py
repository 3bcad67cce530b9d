"""Drop the raised marks that refer to notes, which would be read as digits of a figure."""

import re

from clauselab.documents.readers.pdf.layer import TextLayer
from clauselab.documents.readers.pdf.page import GAP
from clauselab.documents.readers.superscripts import CONTEXT, POWERS, is_power

FIGURE = re.compile(r"[0-9] (?<! [0-9]{2} ) [0-9]*+ (?! [/⁄] | [.,][0-9] ) [)\]]?", re.VERBOSE)
MARK_CHARACTERS = "0123456789,()[]"
LONGEST_MARK = 7


def note_marks(layer: TextLayer) -> dict[int, str]:
    """By offset, what to read in place of each character of a raised figure."""
    text, changes = layer.text, {}
    for figure in FIGURE.finditer(text):
        end = figure.end()
        if text[end - 1] in ")]" and not _mark_ending_at(layer, end - 1):
            end -= 1
        if not (found := _mark_ending_at(layer, end - 1)):
            continue
        base, start = found
        stays = is_power(text[max(base - CONTEXT, 0) : base + 1], text[start:end])
        for offset in range(start, end):
            changes[offset] = text[offset].translate(POWERS) if stays else GAP
        # PDFium may take the step up, or the step down again, for the end of a line.
        changes |= {at: GAP for at in range(base + 1, start) if text[at] in "\r\n"}
        if text[end : end + 1].isalpha() and not stays:
            changes[end - 1] = " "
        if text.startswith("\r\n", end) and text[end + 2 : end + 3].strip():
            mark, after = layer.letter(end - 1), layer.letter(end + 2)
            if after.is_level_with(layer.letter(base)) and after.left > mark.left:
                changes[end] = GAP
                changes[end + 1] = GAP if text[end + 2] in ".,;:)”" else " "
    return changes


def _mark_ending_at(layer: TextLayer, last: int) -> tuple[int, int] | None:
    """The offsets of the letter that a small raised mark follows, and of the mark's start."""
    mark, start = layer.letter(last), last
    for offset in range(last - 1, max(last - LONGEST_MARK, -1), -1):
        if layer.text[offset].isspace():
            continue
        base = layer.letter(offset)
        if abs(base.bottom - mark.bottom) > 0.5:
            # Some fonts give each letter a box of its own size, so only baselines can tell.
            lift = layer.baseline(offset) - layer.baseline(last)
            raised = base.top < mark.bottom and lift > 0.2 * base.height
            beside = abs(layer.letter(start).left - base.right) < 0.4 * base.height
            is_mark = raised and beside and mark.height < 0.88 * base.height
            return (offset, start) if is_mark else None
        if layer.text[offset] not in MARK_CHARACTERS:
            return None
        start = offset
    return None
