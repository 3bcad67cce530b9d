"""A PDF page as lines of text, whether they came from its text layer or from OCR."""

from collections.abc import Sequence
from typing import NamedTuple

BREAK = "\n\n"
GAP = "\ufffc"
"""Holds the place of a character that is left out, until the lines are in order."""


class Line(NamedTuple):
    """Measured in points from the top left corner of the page, turned so that it is upright."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    words: tuple["Line", ...] = ()
    """Empty where they were not measured."""
    lead: str | None = None
    """What joins it to the line before, where that is known already."""

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def is_level_with(self, other: "Line") -> bool:
        return 2 * abs(self.bottom - other.bottom) < self.bottom - self.top

    def shares_column_with(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right

    def touches(self, other: "Line") -> bool:
        return (
            self.shares_column_with(other) and self.top < other.bottom and other.top < self.bottom
        )

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def grown(self, by: float) -> "Line":
        return Line(self.text, self.left - by, self.top - by, self.right + by, self.bottom + by)

    def within(self, other: "Line") -> "Line":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Line(self.text, left, top, right, bottom)


class Page(NamedTuple):
    lines: Sequence[Line]
    width: float
    height: float
    rotation: int = 0
    """Degrees clockwise that turn the page, as a viewer shows it, upright."""
    rules: Sequence[Line] = ()
    warnings: Sequence[str] = ()


def merge(words: Sequence[Line]) -> Line:
    texts, lefts, tops, rights, bottoms, _, _ = zip(*words, strict=True)
    return Line(" ".join(texts), min(lefts), min(tops), max(rights), max(bottoms), tuple(words))


def rows_of(lines: Sequence[Line]) -> list[list[Line]]:
    """The lines that are level with each other, from top to bottom and from left to right."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.bottom):
        if rows and rows[-1][0].is_level_with(line):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]
