"""Write tick boxes as ☐ and ☒, whether they are form fields, symbols or drawings."""

import re
from collections.abc import Sequence

from clauselab.documents.readers.pdf.drawing import Drawing
from clauselab.documents.readers.pdf.layer import TextLayer
from clauselab.documents.readers.pdf.page import Line, merge
from clauselab.documents.readers.symbols import as_drawn

EMPTY, TICKED = "☐", "☒"
# A symbol font's character comes as a private one, or as the letter that has the same code.
SYMBOL = re.compile(r"[\uf020-\uf0ff¨þý¡¢¤¥] | [opx£*QRSTUV] (?<! \S. ) (?= \s )", re.VERBOSE)
FONTS = ("wingdings 2", "wingdings")
SMALLEST_BOX, LARGEST_BOX = 6.5, 18
MOST_BOXES = 300


def symbols(layer: TextLayer) -> dict[int, str]:
    """By offset, the box that each character of a symbol font shows."""
    boxes = {}
    for symbol in SYMBOL.finditer(layer.text):
        font = re.sub(r"^\w{6}\+|[ -]|mt$", "", layer.font(symbol.start()).lower())
        family = next((name for name in FONTS if name.replace(" ", "") in font), font)
        if (box := as_drawn(symbol[0], family)) in (EMPTY, TICKED):
            boxes[symbol.start()] = box
    return boxes


def drawn_boxes(layer: TextLayer, drawing: Drawing) -> list[Line]:
    """The small squares beside text. Where none has a mark in it, they may be only bullets."""
    squares: list[Line] = []
    for box, _, _ in drawing.paths:
        is_square = SMALLEST_BOX < box.width < LARGEST_BOX and abs(box.width - box.height) < 1
        is_new = is_square and len(squares) < MOST_BOXES and not any(map(box.touches, squares))
        if is_new and layer.lines_in(box._replace(right=box.right + 2 * box.width), 0.4):
            squares.append(box)
    if len(squares) < 2:
        return []
    picture = drawing.render()
    boxes = []
    for box in squares:
        inside = drawing.pixels_in(picture, box.grown(-0.27 * box.width))
        letters = (at for at, c in layer.letters(box) if box.holds(c.centre, c.middle))
        if not inside.size or any(layer.text[at] not in "xX34✓✔✗✘" for at in letters):
            continue
        if inside.min() > 200 and drawing.pixels_in(picture, box).min() < 200:
            boxes.append(box._replace(text=EMPTY))
        elif inside.max() - inside.min() > 80:
            boxes.append(box._replace(text=TICKED))
    return boxes if {box.text for box in boxes} == {EMPTY, TICKED} else []


def with_boxes(lines: Sequence[Line], boxes: Sequence[Line], layer: TextLayer) -> list[Line]:
    """Put each box among the words that it stands beside, in place of any mark printed there."""
    # A symbol that is drawn apart from its words needs placing too.
    lone = [line for line in lines if line.text in (EMPTY, TICKED)]
    placed = list(lines)
    for box in [*lone[:MOST_BOXES], *boxes[:MOST_BOXES]]:
        placed = [line for line in placed if not _is_mark_in(box, line)]
        level = [n for n, line in enumerate(placed) if box.top < line.middle < box.bottom]
        nearest = min(level, key=lambda n: _distance(box, placed[n]), default=None)
        if nearest is None:
            placed.append(box)
            continue
        line = layer.measured(placed[nearest])
        words = [word for word in line.words or [line] if not _is_mark_in(box, word)]
        words.append(box._replace(top=line.top, bottom=line.bottom))
        words.sort(key=lambda word: word.centre)
        placed[nearest] = merge(words)
    return placed


def _is_mark_in(box: Line, word: Line) -> bool:
    return len(word.text) == 1 and box.holds(word.centre, word.middle)


def _distance(box: Line, line: Line) -> float:
    """A box belongs with the words after it sooner than with those before."""
    return max(line.left - box.right, 3 * (box.left - line.right), 0)
