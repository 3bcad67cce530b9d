"""Wipe struck-out words from the picture of a page, before OCR reads them as if they stood."""

import numpy as np
from numpy.typing import NDArray

DARK = 160
# In points:
SHORTEST_STRIKE = 14
REACH = 1.5
"""How far above and below a strike its letters are looked for."""
TALLEST_LETTER = 9
MOST_RUNS = 20_000


def erase_struck(pixels: NDArray[np.uint8], scale: float) -> bool:
    """Whiten the words that have a line through them, and say whether there were any."""
    ink = pixels < DARK
    reach, tallest = max(round(REACH * scale), 1), round(TALLEST_LETTER * scale)
    rows, edges = np.nonzero(np.diff(ink, axis=1, prepend=False, append=False))
    runs = np.column_stack([rows[::2], edges[::2], edges[1::2]])
    found = False
    for y, left, right in runs[runs[:, 2] - runs[:, 1] > SHORTEST_STRIKE * scale][:MOST_RUNS]:
        strip = ink[:, left:right]
        if tallest <= y < len(ink) - tallest and _is_strike(strip[y - reach : y + reach + 1]):
            top = y - _depth(strip[y - tallest : y][::-1])
            pixels[top : y + _depth(strip[y : y + tallest]), left:right] = 255
            found = True
    return found


def _is_strike(band: NDArray[np.bool_]) -> bool:
    """Stroke after stroke of the letters goes through a strike, but stops at an underline."""
    crossed = band.all(axis=0)
    bare = ~band[0] & ~band[-1]
    strokes = np.count_nonzero(np.diff(crossed, prepend=False)) // 2
    is_dense = strokes >= max(3, band.shape[1] / len(band) / 4)
    return bool(is_dense and 0.1 < crossed.mean() < 0.6 and bare.mean() > 0.2)


def _depth(rows: NDArray[np.bool_]) -> int:
    """How many rows hold ink before the first that is blank."""
    return int(np.argmin(np.append(rows.any(axis=1), False))) + 1
