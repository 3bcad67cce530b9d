"""Where a document's text stands on its printed pages."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple


class Box(NamedTuple):
    """A rectangle on a 1-based page, in points from its top left corner."""

    page: int
    left: float
    top: float
    right: float
    bottom: float
    rotation: int = 0
    """Degrees clockwise to turn the page, as a viewer shows it, before measuring."""


class PrintedLine(NamedTuple):
    start: int
    end: int
    box: Box


def boxes_between(lines: Sequence[PrintedLine], start: int, end: int) -> tuple[Box, ...]:
    """The lines that hold these offsets. The first and last are cut in proportion to the text."""
    first = bisect_right(lines, start, key=lambda line: line.end)
    last = bisect_left(lines, end, key=lambda line: line.start)
    return tuple(
        line.box._replace(left=_x_at(line, start), right=_x_at(line, end))
        for line in lines[first:last]
    )


def _x_at(line: PrintedLine, offset: int) -> float:
    share = (offset - line.start) / (line.end - line.start)
    return line.box.left + min(max(share, 0), 1) * (line.box.right - line.box.left)
