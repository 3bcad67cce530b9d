"""Find the characters of a text layer that the page strikes out, or covers up."""

from collections.abc import Iterator, Sequence
from ctypes import addressof

import numpy as np
import pypdfium2.raw as pdfium

from clauselab.documents.readers.pdf.drawing import MOST_SHAPES, Drawing, Handle, Shape
from clauselab.documents.readers.pdf.layer import TextLayer
from clauselab.documents.readers.pdf.page import Line

FAINTEST_INK = 12


def struck(layer: TextLayer, rules: Sequence[Line], marked: Sequence[Line]) -> list[int]:
    """The offsets of what has a rule through it, or lies in a box that is marked as struck out."""
    offsets = [
        offset
        for box in marked
        for offset, letter in layer.letters(box)
        if box.holds(letter.centre, letter.middle)
    ]
    for rule in rules:
        if rule.width > rule.height:
            offsets += _struck_by(rule, layer)
    return offsets


def _struck_by(rule: Line, layer: TextLayer) -> list[int]:
    """A strike runs above the baseline, and ends with its words, as a line to sign on does not."""
    y = rule.middle
    crossed = {
        offset: letter
        for offset, letter in layer.letters(rule, inset=0.27)
        if rule.left < letter.centre < rule.right
        and 0.12 < (layer.baseline(offset) - y) / (letter.height or 1) < 0.48
    }
    if not crossed:
        return []
    letters = crossed.values()
    spare = rule.width - (max(box.right for box in letters) - min(box.left for box in letters))
    allowed = max(1.5 * max(box.height for box in letters), 0.25 * rule.width)
    return list(crossed) if spare < allowed else []


def covered(layer: TextLayer, drawing: Drawing) -> list[int]:
    """The offsets of what cannot be seen for a box or a picture that was drawn over it.

    A highlight, a frame or a signature lets the text through, so the page is drawn with the text
    and without it, to see whether that makes a difference.
    """
    beneath = _letters_beneath(layer, drawing, drawing.fills)
    pictured = _letters_beneath(layer, drawing, drawing.pictures[:MOST_SHAPES])
    # A scan that was made searchable may have all of its text behind the picture.
    if pictured and 2 * len(pictured) < len("".join(layer.text.split())):
        beneath |= pictured
    if not beneath:
        return []
    shown = drawing.render()
    for _, handle in beneath.values():
        pdfium.FPDFPageObj_SetIsActive(handle, False)
    ink = np.abs(shown.astype(np.int16) - drawing.render()) > FAINTEST_INK
    for _, handle in beneath.values():
        pdfium.FPDFPageObj_SetIsActive(handle, True)
    parts = {offset: drawing.pixels_in(ink, part) for offset, (part, _) in beneath.items()}
    return [offset for offset, part in parts.items() if part.size and not part.any()]


def _letters_beneath(
    layer: TextLayer, drawing: Drawing, shapes: Sequence[Shape]
) -> dict[int, tuple[Line, Handle]]:
    """By offset: the part of a letter that a later shape lies over, and the letter's object."""
    found = {}
    for shape, earlier in _texts_beneath(layer, drawing, shapes):
        for offset, letter in layer.letters(shape.box):
            handle = layer.text_object(offset)
            inside = shape.box.holds(letter.centre, letter.middle)
            if inside and handle and addressof(handle.contents) in earlier:
                found[offset] = letter.within(shape.box.grown(-1)), handle
    return found


def _texts_beneath(
    layer: TextLayer, drawing: Drawing, shapes: Sequence[Shape]
) -> Iterator[tuple[Shape, set[int]]]:
    """Each shape that lies over text, with the addresses of the text's objects."""
    shapes = [shape for shape in shapes if shape.texts_before and layer.lines_in(shape.box, 0.4)]
    if not shapes:
        return
    boxes = np.array([drawing.box(*text)[1:5] for text in drawing.texts])
    lefts, middles, rights = boxes[:, 0], (boxes[:, 1] + boxes[:, 3]) / 2, boxes[:, 2]
    for shape in shapes:
        box, before = shape.box.grown(-1), shape.texts_before
        under = (lefts < box.right) & (rights > box.left)
        under &= (middles > box.top) & (middles < box.bottom)
        later = boxes[before:][under[before:]]
        earlier = {
            addressof(handle.contents)
            for index in np.flatnonzero(under[:before])
            if _is_painted(handle := drawing.texts[index][0])
            # Of the same words drawn again on top, PDFium gives only the first.
            and not (np.abs(later - boxes[index]).max(axis=1) < 0.1).any()
        }
        if earlier:
            yield shape, earlier


def _is_painted(handle: Handle) -> bool:
    mode = pdfium.FPDFTextObj_GetTextRenderMode(handle)
    return bool(mode != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
