"""An Excel workbook, written a row at a time, in which text is never taken for a formula."""

import math
import tempfile
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from io import BytesIO
from typing import IO, Any, NamedTuple

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from clauselab.batch.task import FileResult
from clauselab.files import NO_ROOM

MOST_ROWS = 1_048_576
MOST_LINKS = 65_000
MOST_NOTES, LONGEST_NOTE = 20_000, 1_200
LONGEST_CELL = 32_000
LINE_HEIGHT, TALLEST_ROW = 15, 405
STYLES: dict[str, dict[str, object]] = {
    "plain": {},
    "header": {"bold": True, "font_color": "white", "bg_color": "#24364B", "valign": "vcenter"},
    "link": {"font_color": "#1552A8", "underline": 1},
    "doubt": {"bg_color": "#FFF2CC"},
    "absent": {"font_color": "#8A8A8A"},
    "unknown": {"bg_color": "#F8DEDC"},
}
NUMBER_FORMATS = {date: "yyyy-mm-dd", float: "0%", int: "0", str: "@"}


class SheetCell(NamedTuple):
    value: str | int | float | date | None
    style: str = "plain"
    link: str | None = None
    note: str | None = None
    """Shown while the pointer is on the cell."""


class Sheet:
    """Rows under a frozen header with filters. A full sheet goes on in another."""

    def __init__(self, book: Any, name: str, widths: Sequence[tuple[str, int]]) -> None:
        self._book, self._name, self._widths = book, name, widths
        common = {"valign": "top", "align": "left", "text_wrap": True}
        self._formats = {
            (style, kind): book.add_format({**common, "num_format": number, **look})
            for style, look in STYLES.items()
            for kind, number in NUMBER_FORMATS.items()
        }
        self._part = self._notes = 0
        self._begin()

    @property
    def next_cell(self) -> str:
        return f"'{self._sheet.name}'!A{min(self._row + 1, MOST_ROWS)}"

    def add(self, cells: Sequence[SheetCell]) -> None:
        if self._row == MOST_ROWS:
            self._begin()
        for column, cell in enumerate(cells):
            self._write(column, *cell)
        self._fit_row(cells)
        self._sheet.autofilter(0, 0, self._row, len(self._widths) - 1)
        self._row += 1

    def _fit_row(self, cells: Sequence[SheetCell]) -> None:
        """Not every spreadsheet program makes room for wrapped text by itself."""
        lines = max(
            sum(math.ceil(len(line) / width) or 1 for line in str(cell.value).split("\n"))
            for cell, (_, width) in zip(cells, self._widths, strict=True)
        )
        # The rows above are on disk by now, but the library would keep their heights to the end.
        self._sheet.row_info.clear()
        self._sheet.row_sizes.clear()
        self._sheet.set_row(self._row, min(LINE_HEIGHT * lines + 2, TALLEST_ROW))

    def _begin(self) -> None:
        self._part += 1
        name = self._name if self._part == 1 else f"{self._name} {self._part}"
        self._sheet, self._row = self._book.add_worksheet(name), 0
        for column, (_, width) in enumerate(self._widths):
            self._sheet.set_column(column, column, width)
        self._sheet.freeze_panes(1, 1)
        self._sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        self.add([SheetCell(heading, "header") for heading, _ in self._widths])

    def _write(
        self, column: int, value: object, style: str, link: str | None, note: str | None
    ) -> None:
        """Never the library's `write`, which makes a formula of "=…" and a link of "http…"."""
        if value is None:
            return
        place, look = (self._row, column), self._formats[style, type(value)]
        if note and self._notes < MOST_NOTES:
            self._notes += 1
            note = note if len(note) <= LONGEST_NOTE else f"{note[:LONGEST_NOTE]} …"
            lines = len(note) // 60 + note.count("\n") + 2
            self._sheet.write_comment(*place, note, {"width": 420, "height": LINE_HEIGHT * lines})
        if isinstance(value, str):
            if link and self._row < MOST_LINKS:
                self._sheet.write_url(*place, f"internal:{link}", look)
            self._sheet.write_string(*place, _cell_text(value), look)
        elif isinstance(value, date):
            self._sheet.write_datetime(*place, value, look)
        else:
            self._sheet.write_number(*place, value, look)


class Failures(Sheet):
    def __init__(self, book: Any) -> None:
        super().__init__(book, "Failures", [("File", 50), ("Outcome", 12), ("Why", 90)])

    def add_failure(self, result: FileResult) -> None:
        if result.error:
            self.add([SheetCell(result.source), SheetCell("failed"), SheetCell(result.error)])

    def add_skipped(self, skipped: Mapping[str, str]) -> None:
        for source, reason in skipped.items():
            self.add([SheetCell(source), SheetCell("skipped"), SheetCell(reason)])


def add_key(book: Any, lines: Sequence[str]) -> None:
    key = Sheet(book, "Key", [("How to read this workbook", 100)])
    for line in lines:
        key.add([SheetCell(line)])


def write_workbook(fill: Callable[[Any], None], file: IO[bytes]) -> None:
    """Packed in memory, since the library leaves its ZIP file open when a write fails."""
    packed = BytesIO()
    with tempfile.TemporaryDirectory() as scratch:
        book = xlsxwriter.Workbook(packed, {"constant_memory": True, "tmpdir": scratch})
        book.use_zip64()
        try:
            fill(book)
            _close(book)
        except OSError as error:
            if error.errno in NO_ROOM:
                error.strerror = f"{error.strerror}, for its rows in {tempfile.gettempdir()}"
            raise
        finally:
            for sheet in book.worksheets():
                with suppress(OSError):
                    sheet.row_data_fh.close()
    file.write(packed.getbuffer())


def _close(book: Any) -> None:
    try:
        book.close()
    except FileCreateError as error:
        [cause] = error.args
        traceback.clear_frames(cause.__traceback__)  # This closes its ZIP file while it still can.
        raise cause from None


def _cell_text(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) > 2 * LONGEST_CELL:
        text = units[: 2 * LONGEST_CELL].decode("utf-16-le", "ignore") + " … [cut to fit a cell]"
    # XlsxWriter copies a string of this shape into the file as markup.
    return text + " " if text.startswith("<r>") and text.endswith("</r>") else text
