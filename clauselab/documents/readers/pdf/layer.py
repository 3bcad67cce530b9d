"""Read the lines of a page's text layer.

Asking PDFium for the box of every character would cost ten times the text itself, so a line is
measured at its ends and its middle. Words are measured only on a page that seems to have columns.
"""

import math
import re

import pypdfium2
import pypdfium2.raw as pdfium

from clauselab.documents.readers.pdf.columns import has_gutter, split_at_gaps, split_columns
from clauselab.documents.readers.pdf.order import BLANK, MOST_LINES, is_entry
from clauselab.documents.readers.pdf.page import Line, Page
from clauselab.documents.text import as_typed

# PDFium puts U+FFFE in place of a hyphen that ends a line, and leaves out the line break.
LINE = re.compile(r"\S[^\r\n\ufffe]*\ufffe?")
# PDFium misses the space in "B.“Product” means" and "4.1Fees" where it is only a margin.
TIGHT_LABEL = re.compile(r"(?:\(?\w{1,4}[.)]|[\d.]{3,9})(?=[A-Za-z]{2}|[“\"\[])", re.ASCII)
WORD = re.compile(r"\S+")
LETTERS = str.maketrans(
    {"\ufffe": "-", "\xad": "-", "\uf0b7": "•", "\uf0a7": "•", "\u200b": " ", "\ufeff": " "}
)
ODD_LETTER = re.compile(f"[{''.join(map(chr, LETTERS))}]")
SAMPLED_LINES = 4
WATERMARK_HEIGHT = 30


class TextLayer:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._textpage = page.get_textpage()
        self._handle = self._textpage.raw
        self._rect = pdfium.FS_RECTF()
        self.text: str = self._textpage.get_text_range(errors="replace")
        self._counts_agree = len(self.text) == self._textpage.count_chars()
        self._bounds = [
            (match.start(), match.start() + len(match[0].rstrip()))
            for match in LINE.finditer(self.text)
        ]
        self._crop = page.get_bbox()
        self._shown_turns: int = page.get_rotation() // 90
        self._turns = self._shown_turns
        if self._bounds:
            start, _ = max(self._bounds, key=lambda bounds: bounds[1] - bounds[0])
            self._turns = -round(self._angle(start) / 90) % 4

    def page(self) -> Page:
        """The lines in the order in which they are drawn, with columns told apart."""
        bounds = [bounds for bounds in self._bounds if not self._is_watermark(*bounds)]
        long = [(start, end) for start, end in bounds if end - start > 60]
        sample = long[len(long) // SAMPLED_LINES // 2 :: len(long) // SAMPLED_LINES or 1]
        lines = None
        if sum(has_gutter(self._words(*bounds)) for bounds in sample[:SAMPLED_LINES]) > 1:
            lines = split_columns([self._words(*line) for line in bounds])
        lines = lines or self._lines(bounds)
        left, bottom, right, top = self._crop
        size = (top - bottom, right - left) if self._turns % 2 else (right - left, top - bottom)
        rotation = (self._turns - self._shown_turns) % 4 * 90
        return Page([line for line in lines if line.text], *size, rotation)

    def upright(
        self, left: float, bottom: float, right: float, top: float
    ) -> tuple[float, float, float, float]:
        """From PDF's own coordinates to a line's left, top, right and bottom."""
        x0, y0, x1, y1 = self._crop
        match self._turns:
            case 0:
                return left - x0, y1 - top, right - x0, y1 - bottom
            case 1:
                return bottom - y0, left - x0, top - y0, right - x0
            case 2:
                return x1 - right, bottom - y0, x1 - left, top - y0
            case _:
                return y1 - top, x1 - right, y1 - bottom, x1 - left

    def _lines(self, bounds: list[tuple[int, int]]) -> list[Line]:
        """PDFium makes one line of the entries that were typed over a line's several blanks."""
        lines = [self._line(*line) for line in bounds]
        if not (forms := [line for line in lines if BLANK.search(line.text)][:MOST_LINES]):
            return lines
        return [
            part
            for line, own in zip(lines, bounds, strict=True)
            for part in (split_at_gaps(self._words(*own)) if is_entry(line, forms) else [line])
        ]

    def _line(self, start: int, end: int) -> Line:
        middle = (start + end) // 2
        while self.text[middle].isspace():
            middle += 1
        _, top, _, bottom = self._box(middle)
        text = self._text(start, end)
        if label := TIGHT_LABEL.match(self.text, start, end):
            gap = self._box(label.end())[0] - self._box(label.end() - 1)[2]
            if gap > 0.08 * (bottom - top):
                text = f"{label[0]} {text[len(label[0]) :]}"
        return Line(text, self._box(start)[0], top, self._box(end - 1)[2], bottom)

    def _words(self, start: int, end: int) -> list[Line]:
        words = []
        for match in WORD.finditer(self.text, start, end):
            left, top, _, bottom = self._box(match.start())
            right = self._box(match.end() - 1)[2]
            words.append(Line(self._text(*match.span()), left, top, right, bottom))
        return words

    def _text(self, start: int, end: int) -> str:
        text = as_typed(self.text[start:end])
        return " ".join((text.translate(LETTERS) if ODD_LETTER.search(text) else text).split())

    def _is_watermark(self, start: int, end: int) -> bool:
        """Large, short and aslant, like DRAFT."""
        if end - start > 40 or not 15 < self._angle(start) % 90 < 75:
            return False
        _, top, _, bottom = self._box(start)
        return bottom - top > WATERMARK_HEIGHT

    def _box(self, offset: int) -> tuple[float, float, float, float]:
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self._handle, self._index(offset), rect)
        return self.upright(rect.left, rect.bottom, rect.right, rect.top)

    def _angle(self, offset: int) -> float:
        return math.degrees(pdfium.FPDFText_GetCharAngle(self._handle, self._index(offset)))

    def _index(self, offset: int) -> int:
        """PDFium counts characters that it leaves out of the text."""
        if self._counts_agree:
            return offset
        return int(pdfium.FPDFText_GetCharIndexFromTextIndex(self._handle, offset))
