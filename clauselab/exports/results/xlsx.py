"""A workbook with a row per contract, the quotes behind it, and the files that failed."""

import math
import tempfile
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from io import BytesIO
from typing import IO, Any, NamedTuple

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from clauselab.clauses.answer import ANSWERED, NOTICE
from clauselab.clauses.clause import Status
from clauselab.exports.results.stream import NOT_MEASURED, ResultStream
from clauselab.extraction.result import QuoteRow, Result, Verdict
from clauselab.files import NO_ROOM

MOST_ROWS = 1_048_576
MOST_LINKS = 65_000
LONGEST_CELL = 32_000
LINE_HEIGHT, TALLEST_ROW = 15, 405
EARLIEST_DATE = date(1900, 3, 1)

STYLES: dict[str, dict[str, object]] = {
    "plain": {},
    "header": {"bold": True, "font_color": "white", "bg_color": "#24364B", "valign": "vcenter"},
    "link": {"font_color": "#1552A8", "underline": 1},
    "doubt": {"bg_color": "#FFF2CC"},
    "absent": {"font_color": "#8A8A8A"},
    "unknown": {"bg_color": "#F8DEDC"},
}
NUMBER_FORMATS = {date: "yyyy-mm-dd", float: "0%", int: "0", str: "@"}
WIDTHS = {"Document Name": 36, "Parties": 40, "Cap On Liability": 28}
QUOTE_COLUMNS = {
    **{"File": 30, "Clause": 28, "Status": 11, "Answer": 36, "Quote": 90, "Page": 8},
    **{"Section": 10, "Confidence": 13, "Notes": 40, "Start": 9, "End": 9},
}
KEY = (
    "A yellow cell is unsure, or has a reason to be checked under Notes.",
    "absent: the whole contract was read and the clause was not found.",
    "unknown: part of the file went unread, it is not in English, or a call to a model failed.",
    "A file's name links to its quotes. Start and End count characters of `clauselab text FILE`.",
    NOT_MEASURED,
)


class SheetCell(NamedTuple):
    value: str | int | float | date | None
    style: str = "plain"
    link: str | None = None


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
        self._part = 0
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

    def _write(self, column: int, value: object, style: str, link: str | None) -> None:
        """Never the library's `write`, which makes a formula of "=…" and a link of "http…"."""
        if value is None:
            return
        place, look = (self._row, column), self._formats[style, type(value)]
        if isinstance(value, str):
            if link and self._row < MOST_LINKS:
                self._sheet.write_url(*place, f"internal:{link}", look)
            self._sheet.write_string(*place, _cell_text(value), look)
        elif isinstance(value, date):
            self._sheet.write_datetime(*place, value, look)
        else:
            self._sheet.write_number(*place, value, look)


def write(stream: ResultStream, file: IO[bytes]) -> None:
    """Packed in memory, since the library leaves its ZIP file open when a write fails."""
    packed = BytesIO()
    with tempfile.TemporaryDirectory() as scratch:
        book = xlsxwriter.Workbook(packed, {"constant_memory": True, "tmpdir": scratch})
        book.use_zip64()
        try:
            _fill(book, stream)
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


def _fill(book: Any, stream: ResultStream) -> None:
    labels = stream.labels
    summary = Sheet(book, "Summary", list(_summary_columns(labels)))
    quotes = Sheet(book, "Quotes", list(QUOTE_COLUMNS.items()))
    failures = Sheet(book, "Failures", [("File", 50), ("Outcome", 12), ("Why", 90)])
    for result in stream.results:
        if result.error:
            failures.add([SheetCell(result.source), SheetCell("failed"), SheetCell(result.error)])
        rows = [row for row in result.rows() if row.text]
        name = (
            SheetCell(result.source, "link", quotes.next_cell) if rows else SheetCell(result.source)
        )
        summary.add([name, *_summary_cells(result, labels)])
        for row in rows:
            quotes.add(_quote_cells(row))
    for source, reason in stream.skipped.items():
        failures.add([SheetCell(source), SheetCell("skipped"), SheetCell(reason)])
    key = Sheet(book, "Key", [("How to read this workbook", 100)])
    for line in KEY:
        key.add([SheetCell(line)])


def _close(book: Any) -> None:
    try:
        book.close()
    except FileCreateError as error:
        [cause] = error.args
        traceback.clear_frames(cause.__traceback__)  # This closes its ZIP file while it still can.
        raise cause from None


def _summary_columns(labels: Mapping[str, str]) -> Iterator[tuple[str, int]]:
    yield "File", 30
    for name, label in labels.items():
        yield label, WIDTHS.get(name, 18)
        if name == NOTICE:
            yield "Last Day To Give Notice", 16
    yield "Notes", 100


def _summary_cells(result: Result, labels: Mapping[str, str]) -> Iterator[SheetCell]:
    notes = [*filter(None, [result.error]), *result.warnings]
    for name in labels:
        verdict = result.clauses.get(name, Verdict(Status.UNKNOWN))
        yield (cell := _verdict_cell(name, verdict))
        if name == NOTICE:
            yield SheetCell(verdict.answer.notice_by if verdict.answer else None, cell.style)
        notes += [f"{name}: {flag}" for flag in (verdict.answer.flags if verdict.answer else ())]
    yield SheetCell("; ".join(notes) or None)


def _verdict_cell(name: str, verdict: Verdict) -> SheetCell:
    """The answer, or else the status with where to look."""
    answer, status = verdict.answer, verdict.status
    if status in (Status.ABSENT, Status.UNKNOWN):
        return SheetCell(status.value, status.value)
    style = "doubt" if status is Status.UNSURE or (answer and answer.flags) else "plain"
    if answer:
        return SheetCell(
            answer.day if answer.day and answer.day >= EARLIEST_DATE else answer.text, style
        )
    place = verdict.spans[0].place if verdict.spans else ""
    word = "see quote" if name in ANSWERED else status.value
    return SheetCell(f"{word}: {place}" if place else word, style)


def _quote_cells(row: QuoteRow) -> list[SheetCell]:
    status = SheetCell(row.status, "doubt" if row.status == Status.UNSURE else "plain")
    rest = (
        row.answer,
        row.text,
        row.page,
        row.section,
        row.confidence,
        row.notes,
        row.start,
        row.end,
    )
    return [SheetCell(row.source), SheetCell(row.clause), status, *map(SheetCell, rest)]


def _cell_text(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) > 2 * LONGEST_CELL:
        text = units[: 2 * LONGEST_CELL].decode("utf-16-le", "ignore") + " … [cut to fit a cell]"
    # XlsxWriter copies a string of this shape into the file as markup.
    return text + " " if text.startswith("<r>") and text.endswith("</r>") else text
