"""A PDF page as lines of text, whether they came from its text layer or from OCR."""

from collections.abc import Sequence
from typing import NamedTuple


class Line(NamedTuple):
    """Measured in points from the top left corner of the page, turned so that it is upright."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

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


class Page(NamedTuple):
    lines: Sequence[Line]
    width: float
    height: float
    rotation: int = 0
    """Degrees clockwise that turn the page, as a viewer shows it, upright."""


def merge(words: Sequence[Line]) -> Line:
    texts, lefts, tops, rights, bottoms = zip(*words, strict=True)
    return Line(" ".join(texts), min(lefts), min(tops), max(rights), max(bottoms))
