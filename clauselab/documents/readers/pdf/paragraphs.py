"""Join printed lines into paragraphs, across columns and pages."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from clauselab.documents.document import Document
from clauselab.documents.layout import Box, PrintedLine
from clauselab.documents.numbering import LABEL
from clauselab.documents.readers.paragraphs import DANGLING, ENDING
from clauselab.documents.readers.pdf.hyphens import Hyphens
from clauselab.documents.readers.pdf.page import BREAK, Line, Page

SHORTEST_WRAPPED = 40
NEIGHBOURS = 3


def assemble(pages: Sequence[Page]) -> Document:
    lines = [line for page in pages for line in page.lines]
    joints = _joints(lines)
    hyphens = Hyphens(line.text for line in lines)
    parts: list[str] = []
    printed, page_starts = [], []
    offset = index = 0
    for number, page in enumerate(pages, 1):
        page_starts.append(offset)
        for text, left, top, right, bottom, _, _ in page.lines:
            joint = next(joints)
            index += 1
            if joint == " " and text[-1] == "-":
                text, joint = hyphens.rejoin(text, lines[index].text)
            box = Box(number, left, top, right, bottom, page.rotation)
            printed.append(PrintedLine(offset, offset + len(text), box))
            parts += text, joint
            offset += len(text) + len(joint)
    return Document("".join(parts), page_starts=tuple(page_starts), printed_lines=tuple(printed))


def _joints(lines: Sequence[Line]) -> Iterator[str]:
    """What follows each line: a space where its paragraph goes on, and otherwise a blank line."""
    spacing = _usual_spacing(lines)
    for index, (line, following) in enumerate(pairwise(lines)):
        if following.lead is not None:
            yield following.lead
            continue
        nearby = lines[max(index - NEIGHBOURS, 0) : index + NEIGHBOURS + 1]
        yield " " if _continues(line, following, nearby, spacing) else BREAK
    yield "\n"


def _usual_spacing(lines: Sequence[Line]) -> float:
    """The distance between lines within a sentence, in line heights."""
    steps = [
        (b.bottom - a.bottom) / (a.bottom - a.top)
        for a, b in pairwise(lines)
        if b.text[0].islower() and a.top < a.bottom < b.bottom
    ]
    return median(steps) if steps else 1.2


def _continues(line: Line, following: Line, nearby: Sequence[Line], spacing: float) -> bool:
    ended = ENDING.search(line.text[-8:]) is not None
    labelled = LABEL.match(following.text) is not None
    if following.text[0].islower() and not labelled and not ended:
        return True
    if line.is_level_with(following) and following.left > line.left:
        return True
    step = (following.bottom - line.bottom) / (line.height or 1)
    if len(line.text) < 10 and LABEL.fullmatch(line.text):
        return not labelled and step > -2 and not _is_sentence_end(line, nearby)
    if labelled and (ended or line.text[-1].isdigit()):
        return False
    dangling = (
        not labelled and len(line.text) > SHORTEST_WRAPPED and DANGLING.search(line.text[-7:])
    )
    if not dangling and not _is_full(line, following, nearby):
        return False
    if step <= 0:
        # A new column or page: only the words can tell.
        return not ended and (not labelled or line.text[-1].islower() or line.text[-1] == ",")
    indented = following.left > line.left + line.height and not LABEL.match(line.text)
    resized = abs(following.height - line.height) > 0.25 * line.height
    return step < 1.25 * spacing and not (ended and (indented or resized))


def _is_sentence_end(line: Line, nearby: Sequence[Line]) -> bool:
    """Whether a lone "14.2." ends "... under Section 14.2." rather than numbers what follows."""
    before = nearby[max(nearby.index(line) - 1, 0)].text
    return line.text[-1] == "." and len(before) > SHORTEST_WRAPPED and before[-1].isalpha()


def _is_full(line: Line, following: Line, nearby: Sequence[Line]) -> bool:
    """Whether the line ended for want of room for the next word."""
    if len(line.text) < SHORTEST_WRAPPED and not (" " in line.text and _wraps(line, nearby)):
        return False
    margin = max((other.right for other in nearby if other.left < line.right), default=0)
    next_word = len(following.text.partition(" ")[0])
    return line.right + (next_word + 4) * 1.2 * (line.right - line.left) / len(line.text) > margin


def _wraps(line: Line, nearby: Sequence[Line]) -> bool:
    """Whether short lines are a narrow column of prose, rather than an address or a list."""
    return any(
        o.text[0].islower() and abs(o.left - line.left) < 1 and " " in o.text for o in nearby
    )
