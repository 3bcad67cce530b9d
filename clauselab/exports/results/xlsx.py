"""A workbook with a row per contract, the quotes behind it, and the files that failed."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import partial
from typing import IO, Any

from clauselab.clauses.answer import ANSWERED, NOTICE
from clauselab.clauses.clause import Status
from clauselab.exports.results.stream import NOT_MEASURED, ResultStream
from clauselab.exports.workbook import Failures, Sheet, SheetCell, add_key, write_workbook
from clauselab.extraction.result import QuoteRow, Result, Verdict

EARLIEST_DATE = date(1900, 3, 1)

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


def write(stream: ResultStream, file: IO[bytes]) -> None:
    write_workbook(partial(_fill, stream), file)


def _fill(stream: ResultStream, book: Any) -> None:
    labels = stream.labels
    summary = Sheet(book, "Summary", list(_summary_columns(labels)))
    quotes = Sheet(book, "Quotes", list(QUOTE_COLUMNS.items()))
    failures = Failures(book)
    for result in stream.results:
        failures.add_failure(result)
        rows = [row for row in result.rows() if row.text]
        name = (
            SheetCell(result.source, "link", quotes.next_cell) if rows else SheetCell(result.source)
        )
        summary.add([name, *_summary_cells(result, labels)])
        for row in rows:
            quotes.add(_quote_cells(row))
    failures.add_skipped(stream.skipped)
    add_key(book, KEY)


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
