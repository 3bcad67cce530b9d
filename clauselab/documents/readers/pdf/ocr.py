"""Read a page from its picture, with Tesseract."""

import math
import re
import shutil
from itertools import groupby, pairwise
from statistics import fmean, median

import pypdfium2

from clauselab.documents.readers.paragraphs import STRUCK
from clauselab.documents.readers.pdf.erasing import erase_struck
from clauselab.documents.readers.pdf.page import Line, Page, merge
from clauselab.documents.readers.tools import run_tool
from clauselab.errors import UnreadableError

INSTALL = (
    "install Tesseract to read scans "
    "(`apt install tesseract-ocr`, `brew install tesseract` or `winget install tesseract`)"
)
DOTS_PER_INCH = 300
MOST_PIXELS = 20_000_000
LOWEST_CONFIDENCE = 60
MOST_INK_ON_BLANK_PAGE = 0.002
COUNTED = re.compile(r"(?:hour|day|week|month|year)\b")
AFTER_I = re.compile(r"am|have|will|shall|may|agree|acknowledge|understand|hereby|do|was|further")


def recognise(source: pypdfium2.PdfPage) -> Page:
    """The page's lines, whichever way up it was scanned."""
    if not (tesseract := shutil.which("tesseract")):
        raise UnreadableError(INSTALL)
    for rotation in (0, 180, 90, 270):
        page, confidence = _attempt(tesseract, source, rotation)
        if confidence >= LOWEST_CONFIDENCE:
            return page
    raise UnreadableError("the picture is too unclear for OCR")


def _attempt(tesseract: str, source: pypdfium2.PdfPage, rotation: int) -> tuple[Page, float]:
    scale = min(DOTS_PER_INCH / 72, math.sqrt(MOST_PIXELS / math.prod(source.get_size())))
    bitmap = source.render(scale, rotation, grayscale=True)
    pixels = bitmap.to_numpy()
    warnings = (STRUCK,) if erase_struck(pixels, scale) else ()
    picture = b"P5 %d %d 255\n" % (bitmap.width, bitmap.height) + pixels.tobytes()
    command = [tesseract, "-", "-", "--dpi", str(round(72 * scale)), "-l", "eng", "tsv"]
    table = run_tool("Tesseract", command, picture, {"OMP_THREAD_LIMIT": "1"}).decode()
    # level, page, block, paragraph, line, word, left, top, width, height, confidence, text
    rows = [row for line in table.splitlines()[1:] if (row := line.split("\t"))[-1].strip()]
    lines = [
        _level(_with_ones([_word(row, scale) for row in words]))
        for _, words in groupby(rows, key=lambda row: row[2:5])
    ]
    sideways = 2 * sum(line.height > line.right - line.left for line in lines) > len(lines) > 2
    blank = (pixels < 128).mean() < MOST_INK_ON_BLANK_PAGE and len(rows) < 5
    confidence = 100 if blank else fmean([float(row[10]) for row in rows] or [0])
    width = bitmap.width / scale
    lines = [line for line in lines if not _runs_down_margin(line, width)]
    page = Page(lines, width, bitmap.height / scale, rotation, warnings=warnings)
    return page, 0 if sideways else confidence


def _runs_down_margin(line: Line, width: float) -> bool:
    """Tesseract may take a column of line numbers for a word that is set sideways."""
    is_tall = line.height > max(2 * line.width, 25)
    return is_tall and not 0.15 < line.centre / width < 0.85


def _word(row: list[str], scale: float) -> Line:
    left, top, width, height = (int(value) / scale for value in row[6:10])
    return Line(row[-1].strip(), left, top, left + width, top + height)


def _with_ones(words: list[Line]) -> list[Line]:
    """Tesseract reads a lone "1" as "|". A table's rule is taller, or stands further off."""
    mended = list(words)
    height = max((word.height for word in words if word.text != "|"), default=0)
    for index, word in enumerate(words):
        if word.text.strip("().,") != "|" or word.height > 1.1 * height:
            continue
        following = words[index + 1].text if words[index + 1 :] else ""
        gaps = [b.left - a.right for a, b in pairwise(words[max(index - 1, 0) : index + 2])]
        if word.text != "|" or COUNTED.match(following) or max(gaps) < 0.9 * height:
            digit = "I" if AFTER_I.fullmatch(following) else "1"
            mended[index] = word._replace(text=word.text.replace("|", digit))
    return mended


def _level(words: list[Line]) -> Line:
    """A line whose height does not depend on its skew, or on whether it has a "g" in it."""
    line = merge(words)
    if line.height > line.right - line.left:
        return line
    top = median(word.top for word in words)
    return line._replace(top=top, bottom=top + 1.2 * max(word.height for word in words))
