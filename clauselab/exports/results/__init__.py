"""The results of `extract` in each format."""

from collections.abc import Iterator
from typing import IO

from clauselab.clauses.clause import Status
from clauselab.exports.csv import write_csv
from clauselab.exports.formats import Format, write_records
from clauselab.exports.report import Heading, Part, Point, Remark, notices
from clauselab.exports.results.stream import ResultStream as ResultStream
from clauselab.extraction.result import QuoteRow, Result


def write_results(stream: ResultStream, format: Format, file: IO[bytes]) -> None:
    """Only the library that a format needs is imported."""
    match format:
        case Format.JSONL:
            write_records((result.to_record() for result in stream.results), file)
            return
        case Format.TABLE:
            from clauselab.exports.results.table import write
        case Format.CSV:
            write_csv(QuoteRow._fields, stream.results, file)
            return
        case Format.XLSX:
            from clauselab.exports.results.xlsx import write
        case Format.HTML:
            from clauselab.exports.results.page import write
    write(stream, file)


def result_report(result: Result) -> Iterator[Part]:
    yield Heading(f"Clauses in {result.source}", 1)
    yield from notices(result.error, result.warnings)
    for name, verdict in result.clauses.items():
        answer, unsure = verdict.answer, verdict.status is Status.UNSURE
        notes = [("Working", answer.working)] if answer and answer.working else []
        notes += [("Check", flag) for flag in (answer.flags if answer else ())]
        if verdict.spans:
            summary = answer.text if answer else ""
            yield Point(name, "unsure" if unsure else "", None, summary, verdict.spans, notes)
    for status, heading in ((Status.ABSENT, "Not found"), (Status.UNKNOWN, "Unknown")):
        if names := [name for name, verdict in result.clauses.items() if verdict.status is status]:
            yield from (Heading(heading), Remark(", ".join(names)))
