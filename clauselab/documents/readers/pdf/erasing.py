"""Wipe from the picture of a page what OCR would misread: struck words, rules and note marks."""

from collections.abc import Sequence
from statistics import median

import numpy as np
import scipy  # It loads `ndimage` on first use, which only a scan pays for.
from numpy.typing import NDArray

from clauselab.documents.readers.pdf.page import Line
from clauselab.documents.readers.pdf.tables import MOST_RULES

Mask = NDArray[np.bool_]

FAINTEST_INK = 0.8
"""As a share of the paper's brightness."""
MOST_RUNS = 20_000
# In points:
SHORTEST_RULE = 14
THICKEST_RULE = 3
REACH = 1.5
"""How far above and below a strike its letters are looked for."""
TALLEST_LETTER = 9


class Picture:
    """Its methods change `pixels` in place. `scale` is the number of pixels to a point."""

    def __init__(self, pixels: NDArray[np.uint8], scale: float) -> None:
        self.pixels, self.scale = pixels, scale
        self.paper = int(np.median(pixels[::8, ::8]))
        # Tracked changes are lighter than the text, so each stroke is judged by its own shade.
        darkest = scipy.ndimage.minimum_filter(pixels, self._length(REACH))
        halfway = darkest // 2 + self.paper // 2
        self.ink: Mask = (pixels < halfway) & (darkest < FAINTEST_INK * self.paper)

    def erase_struck(self) -> list[Line]:
        """Wipe the words that have a line through them, and return where they were."""
        reach, tallest = self._length(REACH), self._length(TALLEST_LETTER)
        # A hairline is paler than its letters, but darker than the paper above or below it.
        around = np.maximum(*(np.roll(self.pixels, by, axis=0) for by in (reach, -reach)))
        ink = self.ink | (self.pixels < around - around // 6)
        found = []
        for y, left, right in self._runs(ink):
            strip = ink[:, left:right]
            if tallest <= y < len(ink) - tallest and _is_strike(strip[y - reach : y + reach + 1]):
                top = y - _depth(strip[y - tallest : y][::-1])
                area = np.s_[top : y + _depth(strip[y : y + tallest]), left:right]
                self._wipe(area)
                found.append(self._box(*area))
        return found

    def erase_rules(self) -> list[Line]:
        """Wipe underlines and the borders of tables, and return the borders."""
        across = self._rules(self.ink)
        down = [(rows, columns) for columns, rows in self._rules(self.ink.T)]
        floors, walls = [self._box(*a) for a in across], [self._box(*a) for a in down]
        borders = []
        for area, wall in zip(down, walls, strict=True):
            if sum(map(wall.grown(1).touches, floors)) > 1:
                self._wipe(_widened(*area))
                borders.append(wall)
        for area in across:
            self._erase_level_rule(*_widened(*area))
        return borders + floors if borders else []

    def erase_mark(self, word: Line) -> bool:
        """Wipe the small raised signs that end a word, and say whether there were any."""
        area = self._area(word)
        ink, top, left = self.ink[area], area[0].start, area[1].start
        shapes = _shapes(ink)
        letters = [(r, c) for r, c in shapes if r.stop - r.start > 0.3 * len(ink)]
        marks = _raised_at_end(sorted(letters, key=lambda area: area[1].stop), ink)
        for rows, columns in marks:
            rows = slice(top + rows.start, top + rows.stop)
            self._wipe(_widened(rows, slice(left + columns.start, left + columns.stop)))
        return bool(marks)

    def is_blank(self, box: Line) -> bool:
        return not self.ink[self._area(box)].any()

    def _erase_level_rule(self, rows: slice, columns: slice) -> None:
        """What hangs into an underline stays whole, or a comma would become a full stop."""
        hanging = self.ink[max(rows.start - 1, 0), columns]
        below = self.ink[min(rows.stop + 1, len(self.ink) - 1), columns]
        if hanging.mean() < 0.25 and below.mean() < 0.1:  # Not a strike that was missed.
            clear = ~scipy.ndimage.binary_dilation(hanging)
            self._wipe((rows, columns.start + np.flatnonzero(clear)))

    def _runs(self, ink: Mask) -> NDArray[np.intp]:
        """The row, start and end of each long stretch of ink."""
        rows, edges = np.nonzero(np.diff(ink, axis=1, prepend=False, append=False))
        runs = np.column_stack([rows[::2], edges[::2], edges[1::2]])
        return runs[runs[:, 2] - runs[:, 1] > SHORTEST_RULE * self.scale][:MOST_RUNS]

    def _rules(self, ink: Mask) -> list[tuple[slice, slice]]:
        long = np.zeros(ink.shape, bool)
        for row, start, end in self._runs(ink):
            long[row, start:end] = True
        thickest = THICKEST_RULE * self.scale
        thin = [(r, c) for r, c in _shapes(long) if r.stop - r.start < thickest]
        return thin if len(thin) <= MOST_RULES else []

    def _box(self, rows: slice, columns: slice) -> Line:
        edges = (columns.start, rows.start, columns.stop, rows.stop)
        return Line("", *(edge / self.scale for edge in edges))

    def _area(self, box: Line) -> tuple[slice, slice]:
        top, bottom, left, right = map(self._length, (box.top, box.bottom, box.left, box.right))
        return slice(top, bottom), slice(left, right)

    def _length(self, points: float) -> int:
        return max(round(points * self.scale), 1)

    def _wipe(self, area: tuple[slice, slice | NDArray[np.intp]]) -> None:
        self.pixels[area] = self.paper
        self.ink[area] = False


def _shapes(ink: Mask) -> list[tuple[slice, slice]]:
    """The rows and columns that each patch of ink takes up."""
    if not ink.any():
        return []
    labels, _ = scipy.ndimage.label(ink)
    return [(rows, columns) for rows, columns in scipy.ndimage.find_objects(labels)]


def _widened(rows: slice, columns: slice) -> tuple[slice, slice]:
    """With the blur at its edges."""
    return np.s_[
        max(rows.start - 1, 0) : rows.stop + 1, max(columns.start - 1, 0) : columns.stop + 1
    ]


def _raised_at_end(letters: Sequence[tuple[slice, slice]], ink: Mask) -> list[tuple[slice, slice]]:
    """A quotation mark is smaller than these, and the top of a broken figure has ink below it."""
    for count in (3, 2, 1):
        figures, marks = letters[:-count], letters[-count:]
        if not figures:
            continue
        baseline = median(rows.stop for rows, _ in figures)
        height = median(rows.stop - rows.start for rows, _ in figures)
        if all(
            0.47 * height < rows.stop - rows.start < 0.8 * height
            and rows.stop < baseline - 0.36 * height
            and not ink[rows.stop : int(baseline), (columns.start + columns.stop) // 2].any()
            for rows, columns in marks
        ):
            return list(marks)
    return []


def _is_strike(band: Mask) -> bool:
    """Stroke after stroke of the letters goes through a strike, but stops at an underline."""
    if not (band[0].any() and band[-1].any()):
        return False
    labels, _ = scipy.ndimage.label(band)
    above, below = labels[[0, -1]] == labels[len(band) // 2, 0]
    strokes = min(np.count_nonzero(np.diff(edge, prepend=False)) // 2 for edge in (above, below))
    is_dense = strokes >= max(4, band.shape[1] / len(band) / 3)
    return bool(is_dense and 0.2 < (above | below).mean() < 0.8)


def _depth(rows: Mask) -> int:
    """How many rows hold ink before the first that is blank."""
    return int(np.argmin(np.append(rows.any(axis=1), False))) + 1
