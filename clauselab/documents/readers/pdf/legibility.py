"""Decide whether a page's text layer says what the page shows."""

import re
from ctypes import c_uint
from itertools import pairwise

import pypdfium2.raw as pdfium

from clauselab.documents.readers.pdf.drawing import Drawing
from clauselab.documents.readers.pdf.layer import TextLayer
from clauselab.documents.readers.pdf.page import Page

UNMAPPED = re.compile(
    r"""
    [\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffd]     # glyph numbers in place of letters
    | (?<= [\ue000-\uf8ff] ) [\ue000-\uf8ff]        # private characters, but not a lone bullet
    """,
    re.VERBOSE,
)
COMMON_WORDS = ("the", "and", "of", "to", "THE", "AND")
FILLERS = "_.,-–—=|*$%[]()…●•"
SMALLEST_HOLE = 0.15
SMALLEST_PICTURE = 0.08
LONGEST_STAMP = 600
FEWEST_OUTLINE_SEGMENTS = 3000


def is_gibberish(text: str) -> bool:
    """Whether a font without a character map turned "Agreement" into "$JUHHPHQW"."""
    if len(UNMAPPED.findall(text)) > 0.02 * len(text):
        return True
    if any(len(UNMAPPED.findall(line)) > 2 for line in text.split("\n") if not _is_prose(line)):
        return True
    if _is_prose(text):
        return False
    letters = [char for char in text.lower() if char.isalpha()]
    latin = [char for char in letters if char.isascii()]
    vowels = sum(char in "aeiouy" for char in latin)
    symbols = sum(not (char.isalnum() or char.isspace() or char in FILLERS) for char in text)
    return (len(latin) > 200 and vowels < 0.25 * len(latin)) or symbols > 100 + len(letters)


def _is_prose(text: str) -> bool:
    return sum(map(text.count, COMMON_WORDS)) > len(text) / 200


def hides_text(drawing: Drawing, layer: TextLayer, page: Page) -> bool:
    """Whether a stretch without text shows a picture, or letters drawn as outlines."""
    edges = [0, *sorted(line.bottom for line in page.lines), page.height]
    holes = [(a, b) for a, b in pairwise(edges) if b - a > SMALLEST_HOLE * page.height]
    if not holes:
        return False
    area = 0.0
    columns, rows = c_uint(), c_uint()
    for box, picture, _ in drawing.pictures:
        pdfium.FPDFImageObj_GetImagePixelSize(picture, columns, rows)
        if min(columns.value, rows.value) == 1:  # Only a colour, stretched.
            continue
        # A scan that was made searchable has its text already, over the picture.
        if sum(len(line.text) for line in page.lines if line.touches(box)) < LONGEST_STAMP:
            height = sum(max(min(box.bottom, b) - max(box.top, a), 0) for a, b in holes)
            area += height * (box.right - box.left)
    if area > SMALLEST_PICTURE * page.width * page.height:
        return True
    if len(layer.text) > LONGEST_STAMP / 2:
        return False
    segments = [pdfium.FPDFPath_CountSegments(path.handle) for path in drawing.paths]
    return bool(sum(count for count in segments if count > 8) > FEWEST_OUTLINE_SEGMENTS)
