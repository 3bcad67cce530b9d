"""What a page draws besides its text: rules, and boxes that may lie over something."""

import math
from collections.abc import Iterator
from ctypes import c_float, c_int, c_uint
from itertools import compress, pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray
from pypdfium2 import PdfMatrix

from clauselab.documents.readers.pdf.layer import TextLayer
from clauselab.documents.readers.pdf.page import Line, merge

THICKEST_RULE = 3.5
MOST_SEGMENTS = 400
MOST_SHAPES = 3000
"""More than this is a plan or a chart."""
MOST_PIXELS = 8_000_000

Handle = Any
"""PDFium's pointer to an object on the page."""
Point = tuple[float, float]


class Shape(NamedTuple):
    box: Line
    handle: Handle
    texts_before: int
    """How many of the page's text objects were drawn before it."""


class Drawing:
    def __init__(self, page: pypdfium2.PdfPage, layer: TextLayer) -> None:
        self._page, self._layer = page, layer
        self._scale = min(2, math.sqrt(MOST_PIXELS / math.prod(page.get_size())))
        self._edges = [c_float() for _ in range(4)]
        self.texts: list[tuple[Handle, PdfMatrix | None]] = []
        self.pictures: list[Shape] = []
        self.paths: list[Shape] = []
        self.fills: list[Shape] = []
        self.rules: list[Line] = []
        count = pdfium.FPDFPage_CountObjects(page.raw)
        self._walk(list(map(pdfium.FPDFPage_GetObject, repeat(page.raw), range(count))), None)
        self.rules = _joined(self.rules)

    def box(self, handle: Handle, matrix: PdfMatrix | None) -> Line:
        """An object inside a form is measured in the form's own coordinates."""
        pdfium.FPDFPageObj_GetBounds(handle, *self._edges)
        edges = [edge.value for edge in self._edges]
        return Line("", *self._layer.upright(*(matrix.on_rect(*edges) if matrix else edges)))

    def render(self) -> NDArray[np.uint8]:
        rotation = self._layer.rotation
        return np.array(self._page.render(self._scale, rotation, grayscale=True).to_numpy())

    def pixels_in(self, picture: NDArray[Any], box: Line) -> NDArray[Any]:
        left, top, right, bottom = (max(round(self._scale * edge), 0) for edge in box[1:5])
        return picture[top:bottom, left:right]

    def _walk(self, handles: list[Handle], matrix: PdfMatrix | None) -> None:
        """Some files make an object of each letter, so the loop steps over text."""
        kinds = list(map(pdfium.FPDFPageObj_GetType, handles))
        start = 0
        for index in compress(range(len(kinds)), map(pdfium.FPDF_PAGEOBJ_TEXT.__ne__, kinds)):
            self.texts += zip(handles[start:index], repeat(matrix))
            start, handle = index + 1, handles[index]
            if kinds[index] == pdfium.FPDF_PAGEOBJ_FORM:
                numbers = range(pdfium.FPDFFormObj_CountObjects(handle))
                inside = list(map(pdfium.FPDFFormObj_GetObject, repeat(handle), numbers))
                self._walk(inside, _matrix(handle, matrix))
            elif kinds[index] == pdfium.FPDF_PAGEOBJ_IMAGE:
                self.pictures.append(Shape(self.box(handle, matrix), handle, len(self.texts)))
            elif kinds[index] == pdfium.FPDF_PAGEOBJ_PATH:
                self._add_path(handle, matrix)
        self.texts += zip(handles[start:], repeat(matrix))

    def _add_path(self, handle: Handle, matrix: PdfMatrix | None) -> None:
        shape = Shape(self.box(handle, matrix), handle, len(self.texts))
        self.paths.append(shape)
        if max(len(self.paths), len(self.rules)) > MOST_SHAPES:
            return
        filled, stroked = c_int(), c_int()
        pdfium.FPDFPath_GetDrawMode(handle, filled, stroked)
        segments = pdfium.FPDFPath_CountSegments(handle)
        is_rule = _is_thin(shape.box)
        if filled and not is_rule:
            self.fills.append(shape)
        if is_rule and segments <= 5:
            parts = [shape.box]
        elif (stroked or segments > 5) and segments <= MOST_SEGMENTS:
            outlines = list(_outlines(handle, _matrix(handle, matrix)))
            sides = [side for outline in outlines for side in pairwise(outline)]
            parts = [self._around(*points) for points in (sides if stroked else outlines)]
        else:
            return
        if _is_inked(handle, stroked=bool(stroked)):
            self.rules += filter(_is_thin, parts)

    def _around(self, *points: Point) -> Line:
        xs, ys = zip(*points, strict=True)
        return Line("", *self._layer.upright(min(xs), min(ys), max(xs), max(ys)))


def _is_thin(box: Line) -> bool:
    return min(box.width, box.height) <= THICKEST_RULE and max(box.width, box.height) > 2


def _is_inked(handle: Handle, stroked: bool) -> bool:
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint(255)
    colour = pdfium.FPDFPageObj_GetStrokeColor if stroked else pdfium.FPDFPageObj_GetFillColor
    colour(handle, red, green, blue, alpha)
    return alpha.value > 0 and min(red.value, green.value, blue.value) < 250


def _matrix(handle: Handle, outer: PdfMatrix | None) -> PdfMatrix:
    raw = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(handle, raw)
    own = PdfMatrix.from_raw(raw)
    return own.multiply(outer) if outer else own


def _outlines(handle: Handle, matrix: PdfMatrix) -> Iterator[list[Point]]:
    """The corners of each straight stretch of a path."""
    corners: list[Point] = []
    x, y = c_float(), c_float()
    for index in range(pdfium.FPDFPath_CountSegments(handle)):
        segment = pdfium.FPDFPath_GetPathSegment(handle, index)
        if pdfium.FPDFPathSegment_GetType(segment) != pdfium.FPDF_SEGMENT_LINETO:
            if corners[1:]:
                yield corners
            corners = []
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        corners.append(matrix.on_point(x.value, y.value))
    if corners[1:]:
        yield corners


def _joined(rules: list[Line]) -> list[Line]:
    """A rule is often drawn in parts: cell by cell, or word by word."""
    across = [rule for rule in rules if rule.width > rule.height]
    down = [rule for rule in rules if rule.width <= rule.height]
    across.sort(key=lambda rule: (round(rule.middle), rule.left))
    down.sort(key=lambda rule: (round(rule.centre), rule.top))
    joined: list[Line] = []
    for rule in across + down:
        if joined and rule.grown(2).touches(last := joined[-1]):
            both = merge([last, rule])._replace(text="", words=())
            if _is_thin(both):
                joined[-1] = both
                continue
        joined.append(rule)
    return joined
