"""Read a page from its picture, with Tesseract."""

import math
import re
import shutil
from itertools import groupby
from statistics import fmean, median

import pypdfium2

from clauselab.documents.readers.paragraphs import STRUCK
from clauselab.documents.readers.pdf.erasing import Picture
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
FIGURE = re.compile(r"\S*\d[\d\W]*\w?")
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
    picture = Picture(bitmap.to_numpy(), scale)
    struck = picture.erase_struck()
    rules = picture.erase_rules()
    rows = _read(tesseract, picture)
    figures = [_word(row, scale) for row in rows if FIGURE.fullmatch(row[-1])]
    # A note's mark may have been read as a digit, as a sign or not at all, so read again.
    if sum(map(picture.erase_mark, figures)):
        rows = _read(tesseract, picture)
    lines = [
        _level(_without_bars([_stretched(_word(row, scale), struck) for row in words]))
        for _, words in groupby(rows, key=lambda row: row[2:5])
    ]
    sideways = 2 * sum(line.height > line.right - line.left for line in lines) > len(lines) > 2
    blank = (picture.pixels < 128).mean() < MOST_INK_ON_BLANK_PAGE and len(rows) < 5
    confidence = 100 if blank else fmean([float(row[10]) for row in rows] or [0])
    width = bitmap.width / scale
    lines = [line for line in lines if not _runs_down_margin(line, width)]
    page = Page(lines, width, bitmap.height / scale, rotation, rules, (STRUCK,) if struck else ())
    return page, 0 if sideways else confidence


def _read(tesseract: str, picture: Picture) -> list[list[str]]:
    """For each word: level, page, block, paragraph, line, word, box (4), confidence and text."""
    height, width = picture.pixels.shape
    image = b"P5 %d %d 255\n" % (width, height) + picture.pixels.tobytes()
    command = [tesseract, "-", "-", "--dpi", str(round(72 * picture.scale)), "-l", "eng", "tsv"]
    table = run_tool("Tesseract", command, image, {"OMP_THREAD_LIMIT": "1"}).decode()
    rows = [row for line in table.splitlines()[1:] if (row := line.split("\t"))[-1].strip()]
    # Tesseract may see a dash in a wide gap.
    return [
        r for r in rows if r[-1].strip("—_-=~") or not picture.is_blank(_word(r, picture.scale))
    ]


def _runs_down_margin(line: Line, width: float) -> bool:
    """Tesseract may take a column of line numbers for a word that is set sideways."""
    is_tall = line.height > max(2 * line.width, 18)
    return is_tall and not 0.15 < line.centre / width < 0.85


def _word(row: list[str], scale: float) -> Line:
    left, top, width, height = (int(value) / scale for value in row[6:10])
    text = re.sub(r"(?<=^\[)(.+)\|$", r"\1]", row[-1].strip())
    return Line(text, left, top, left + width, top + height)


def _stretched(word: Line, struck: list[Line]) -> Line:
    """Over the room that struck words leave before it, which would pass for a table's gutter."""
    for gap in struck:
        if gap.top < word.middle < gap.bottom and abs(word.left - gap.right) < gap.height:
            return word._replace(left=gap.left)
    return word


def _without_bars(words: list[Line]) -> list[Line]:
    """Tesseract reads a lone "1" as "|", and a table's rule or a change bar too."""
    others = [word for word in words if word.text != "|"]
    if not others:
        return words
    height = max(word.height for word in others)
    kept = []
    for index, word in enumerate(words):
        near = words[max(index - 2, 0) : index] + words[index + 1 : index + 3]
        if word.text.strip("().,") != "|" or not near:
            kept.append(word)
            continue
        on_baseline = word.bottom < min(other.bottom for other in near) + 0.15 * height
        if word.text != "|" or (on_baseline and word.height < 1.15 * height):
            is_pronoun = index + 1 < len(words) and AFTER_I.fullmatch(words[index + 1].text)
            kept.append(word._replace(text=word.text.replace("|", "I" if is_pronoun else "1")))
        elif (
            0 < index < len(words) - 1
            and words[index + 1].left - words[index - 1].right < 2 * height
        ):
            kept.append(word)  # Too narrow a gap to show that two cells meet here.
    return kept


def _level(words: list[Line]) -> Line:
    """A line whose height does not depend on its skew, or on whether it has a "g" in it."""
    line = merge(words)
    if line.height > line.right - line.left:
        return line
    top = median(word.top for word in words)
    return line._replace(top=top, bottom=top + 1.2 * max(word.height for word in words))
