"""Read the lines of a page's text layer.

Asking PDFium for the box of every character would cost ten times the text itself, so a line is
measured at its ends and its middle. Words are measured only where there may be columns, cells
or line numbers.
"""

import math
import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from ctypes import c_double, create_string_buffer, pointer
from itertools import pairwise, zip_longest
from statistics import median
from struct import Struct
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from clauselab.documents.numbering import LABEL
from clauselab.documents.readers.pdf.columns import has_gutter, split_at_gaps, split_columns
from clauselab.documents.readers.pdf.order import BLANK, MOST_LINES, is_entry
from clauselab.documents.readers.pdf.page import GAP, Line, Page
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
RECT = Struct("4f")
SAMPLED_LINES = 4
WATERMARK_HEIGHT = 30
NUMBER_AT_END = re.compile(r"\d{1,5} .*|.* \d{1,5}")
LONGEST_ROW = 70


class TextLayer:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._textpage = page.get_textpage()
        self._handle = self._textpage.raw
        self._rect = pdfium.FS_RECTF()
        self._rect_pointer = pointer(self._rect)
        self.text: str = self._textpage.get_text_range(errors="replace")
        self._counts_agree = len(self.text) == self._textpage.count_chars()
        self._original = self.text
        bounds = self._find_lines()
        self._crop = page.get_bbox()
        self._shown_turns: int = page.get_rotation() // 90
        self._turns = self._shown_turns
        if bounds:
            start, _ = max(bounds, key=lambda own: own[1] - own[0])
            self._turns = -round(self._angle(start) / 90) % 4
        self.rotation = (self._turns - self._shown_turns) % 4 * 90
        self._measure(bounds)

    def change(self, characters: Mapping[int, str]) -> None:
        """Read other characters at these offsets."""
        if characters:
            text = list(self.text)
            for offset, character in characters.items():
                text[offset] = character
            self.text = "".join(text)
            self._measure([part for own in self._find_lines() for part in self._runs(*own)])

    def page(self, rules: Sequence[Line]) -> Page:
        """The lines in the order in which they are drawn, with columns told apart."""
        bounds = list(self._bounds.values())
        long = [(start, end) for start, end in bounds if end - start > 60]
        sample = long[len(long) // SAMPLED_LINES // 2 :: len(long) // SAMPLED_LINES or 1]
        if self._have_gutters(sample[:SAMPLED_LINES]):
            lines = split_columns([self._words(*line) for line in bounds])
            lines = lines or list(map(self.measured, self._lines()))
        else:
            lines = self._with_words(self._lines(), rules)
        left, bottom, right, top = self._crop
        size = (top - bottom, right - left) if self._turns % 2 else (right - left, top - bottom)
        return Page([line for line in lines if line.text], *size, self.rotation, rules)

    def measured(self, line: Line) -> Line:
        """The line with its words."""
        bounds = self._bounds.get(line)
        if not bounds:
            return line
        words = tuple(word for word in self._words(*bounds) if word.text)
        return line._replace(words=words)

    def lines_in(self, box: Line, inset: float) -> list[Line]:
        """The lines that a box meets, leaving aside a share of their height above and below."""
        first = bisect(self._tops, box.top - self._tallest)
        return [
            line
            for line in self._downwards[first : bisect(self._tops, box.bottom)]
            if box.top < line.bottom - inset * line.height
            and box.bottom > line.top + inset * line.height
            and line.shares_column_with(box)
        ]

    def letters(self, box: Line, inset: float = 0) -> Iterator[tuple[int, Line]]:
        """The offset and the box of each letter on those lines."""
        for line in self.lines_in(box, inset):
            for offset in range(*self._bounds[line]):
                if not self._original[offset].isspace() and self.text[offset] != "_":
                    yield offset, self.letter(offset)

    def letter(self, offset: int) -> Line:
        return Line("", *self._box(offset))

    def baseline(self, offset: int) -> float:
        x, y = c_double(), c_double()
        pdfium.FPDFText_GetCharOrigin(self._handle, self._index(offset), x, y)
        return self.upright(x.value, y.value, x.value, y.value)[1]

    def font(self, offset: int) -> str:
        name = create_string_buffer(200)
        pdfium.FPDFText_GetFontInfo(self._handle, self._index(offset), name, len(name), None)
        return name.value.decode("latin-1")

    def text_object(self, offset: int) -> Any:
        return pdfium.FPDFText_GetTextObject(self._handle, self._index(offset))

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

    def _find_lines(self) -> list[tuple[int, int]]:
        return [
            (match.start(), match.start() + len(match[0].rstrip()))
            for match in LINE.finditer(self.text)
        ]

    def _runs(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """PDFium may put what was typed over a line's covered words at the end of that line."""
        if GAP in self.text[start:end]:
            offsets = [at for at in range(start, end) if not self._original[at].isspace()]
            letters = zip(offsets, map(self.letter, offsets), strict=True)
            for (last, before), (offset, letter) in pairwise(letters):
                if letter.right < before.left - before.height:
                    yield start, last + 1
                    start = offset
        yield start, end

    def _measure(self, bounds: list[tuple[int, int]]) -> None:
        self._bounds = {self._line(*own): own for own in bounds if not self._is_watermark(*own)}
        self._downwards = sorted(self._bounds, key=lambda line: line.top)
        self._tops = [line.top for line in self._downwards]
        self._tallest = max((line.bottom - line.top for line in self._bounds), default=0)

    def _have_gutters(self, sample: Sequence[tuple[int, int]]) -> bool:
        """Whether two of these lines do. The last is measured only if it could be the second."""
        found = sum(has_gutter(self._words(*bounds)) for bounds in sample[:-1])
        return found > 1 or (found == 1 and has_gutter(self._words(*sample[-1])))

    def _with_words(self, lines: list[Line], rules: Sequence[Line]) -> list[Line]:
        """Measure the words of each line that may hold several cells, or a line number."""
        uprights = [rule for rule in rules if rule.height > rule.width]
        walled = {
            line
            for rule in uprights
            for line in self.lines_in(rule, 0.4)
            if line.left < rule.left and rule.right < line.right
        }
        prose = [_pitch(line) for line in lines if len(line.text) > LONGEST_ROW]
        pitch = median(prose) if prose[2:] else 0
        waiting = [
            index
            for index, (line, after) in enumerate(zip_longest(lines, lines[1:]))
            if line in walled or _may_have_gap(line, after, pitch)
        ]
        measured: dict[int, Line] = {}
        while waiting:
            index = waiting.pop()
            if index not in measured and 0 <= index < len(lines):
                measured[index] = line = self.measured(lines[index])
                if _has_cells(line):  # The next row may be too full to show it.
                    waiting += index - 1, index + 1
        return [measured.get(index, line) for index, line in enumerate(lines)]

    def _lines(self) -> list[Line]:
        """PDFium makes one line of the entries that were typed over a line's several blanks."""
        lines = list(self._bounds)
        if not (forms := [line for line in lines if BLANK.search(line.text)][:MOST_LINES]):
            return lines
        return [
            part
            for line, own in self._bounds.items()
            for part in (split_at_gaps(self._words(*own)) if is_entry(line, forms) else [line])
        ]

    def _line(self, start: int, end: int) -> Line:
        middle = (start + end) // 2
        while self._original[middle].isspace():
            middle += 1
        _, top, _, bottom = self._box(middle)
        text = self._spaced(start, end, bottom - top)
        return Line(text, self._box(start)[0], top, self._box(end - 1)[2], bottom)

    def _words(self, start: int, end: int) -> list[Line]:
        words: list[Line] = []
        for match in WORD.finditer(self.text, start, end):
            left, top, _, bottom = self._box(match.start())
            right = self._box(match.end() - 1)[2]
            text = match[0]
            if not words:
                text = self._spaced(*match.span(), bottom - top)
            elif not text.isascii():
                text = self._text(*match.span())
            words.append(Line(text, left, top, right, bottom))
        return words

    def _spaced(self, start: int, end: int, height: float) -> str:
        """The text, with a space after a label that is set off by a margin alone."""
        text = self._text(start, end)
        if label := TIGHT_LABEL.match(self.text, start, end):
            gap = self._box(label.end())[0] - self._box(label.end() - 1)[2]
            if gap > 0.08 * height:
                return f"{label[0]} {text[len(label[0]) :]}"
        return text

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
        """Reading spends more time here than anywhere else, so the usual case is spelled out."""
        index = offset if self._counts_agree else self._index(offset)
        pdfium.FPDFText_GetLooseCharBox(self._handle, index, self._rect_pointer)
        left, top, right, bottom = RECT.unpack(self._rect)
        if self._turns:
            return self.upright(left, bottom, right, top)
        x0, _, _, y1 = self._crop
        return left - x0, y1 - top, right - x0, y1 - bottom

    def _angle(self, offset: int) -> float:
        return math.degrees(pdfium.FPDFText_GetCharAngle(self._handle, self._index(offset)))

    def _index(self, offset: int) -> int:
        """PDFium counts characters that it leaves out of the text."""
        if self._counts_agree:
            return offset
        return int(pdfium.FPDFText_GetCharIndexFromTextIndex(self._handle, offset))


def _has_cells(line: Line) -> bool:
    words = line.words[1:] if LABEL.match(line.text) else line.words
    return any(b.left - a.right > a.height for a, b in pairwise(words))


def _pitch(line: Line) -> float:
    """The width of an average character, in line heights."""
    text, left, top, right, bottom, _, _ = line
    return (right - left) / ((len(text) * (bottom - top)) or 1)


def _may_have_gap(line: Line, after: Line | None, pitch: float) -> bool:
    """`pitch` is that of the page's prose, or 0 where it has none."""
    text = line.text
    if " " not in text:
        return False
    if (text[0].isdigit() or text[-1].isdigit()) and NUMBER_AT_END.fullmatch(text):
        return True
    if after and after.left > line.left + 20 and after.top < line.bottom + 6:
        return not LABEL.match(text) or _pitch(line) > 1.3 * pitch  # A cell may wrap onto `after`.
    if len(text) > LONGEST_ROW:
        return _pitch(line) > 1.3 * pitch
    return _pitch(line) * len(text) > pitch * (len(text) + 1.5)
