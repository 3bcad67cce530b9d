"""The answers of `ask` in each format."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import IO, Any

from clauselab.contract.parties.sides import Sides
from clauselab.documents.text import tidy
from clauselab.exports.formats import Format, write_records
from clauselab.exports.report import Heading, Part, Point, Remark, Tone, notices
from clauselab.extraction.questions.result import AnswerRow, AskResult, QuestionAnswer, Says

CELL_STYLES = {Says.UNSURE: "doubt", Says.SILENT: "absent", Says.UNKNOWN: "unknown"}
QUOTE_COLUMNS = {
    **{"File": 30, "Question": 40, "Answer": 10, "Value": 18, "Quote": 80, "Conditions": 60},
    **{"Page": 8, "Section": 10, "Confidence": 13, "Read As": 44, "Notes": 40},
}
KEY = (
    "yes: the contract says so. A right with conditions or an opt-out is a yes.",
    "no: the contract says the opposite, or its figure misses the one in the question.",
    "silent: the whole contract was read, and nothing in it settles the question.",
    "unsure, in yellow: read the quote.",
    "unknown: part of the file went unread, or it is not in English.",
    "Point at a cell to see its quote. A file's name links to all of its quotes.",
    "To teach clauselab, correct an answer, paste the right quote under Quotes, and run "
    "`clauselab train --labels` on this workbook.",
)


def write_answers(
    results: Iterable[AskResult],
    questions: Sequence[str],
    skipped: Mapping[str, str],
    format: Format,
    file: IO[bytes],
) -> None:
    """Only the library that a format needs is imported."""
    match format:
        case Format.JSONL:
            write_records((result.to_record() for result in results), file)
        case Format.TABLE:
            from clauselab.exports.console import write_console

            for number, result in enumerate(results):
                write_console([*[Remark("")][:number], *answers_report(result, 1)], file)
        case Format.HTML:
            from clauselab.exports.html import write_html

            parts = (part for result in results for part in answers_report(result))
            write_html("Answers", parts, file)
        case Format.CSV:
            from clauselab.exports.csv import write_csv

            write_csv(AnswerRow._fields, results, file)
        case Format.XLSX:
            from clauselab.exports.workbook import write_workbook

            write_workbook(partial(_fill, results, questions, skipped), file)


def answers_report(result: AskResult, most_quotes: int | None = None) -> Iterator[Part]:
    yield Heading(result.source, 1)
    yield from notices(result.error, result.warnings)
    if result.sides:
        yield Remark(_who_is_who(result.sides), Tone.QUIET)
    for question, answer in result.answers.items():
        notes = [("Condition", f"“{each.text}” {each.place}") for each in answer.conditions]
        notes += [("Read as", answer.read_as), *(("Note", note) for note in answer.notes)]
        summary = answer.summary[0].upper() + answer.summary[1:]
        if answer.answer not in (Says.UNSURE, Says.UNKNOWN):
            summary += f" ({min(answer.confidence, 0.99):.0%})"
        yield Point(question, summary=summary, quotes=answer.spans[:most_quotes], notes=notes)


def _who_is_who(sides: Sides) -> str:
    us, them = (
        f"the {side.role}" + (f" ({side.name})" if side.name else "")
        for side in (sides.us, sides.them)
    )
    return f"We are {us}, and they are {them}."


def _fill(
    results: Iterable[AskResult], questions: Sequence[str], skipped: Mapping[str, str], book: Any
) -> None:
    from clauselab.exports.workbook import Failures, Sheet, SheetCell, add_key

    def cell(answer: QuestionAnswer) -> SheetCell:
        quoted = [f"{quote.place} “{tidy(quote.text)}”".strip() for quote in answer.spans[:1]]
        quoted += [f"Condition: “{tidy(each.text)}”" for each in answer.conditions]
        style = CELL_STYLES.get(answer.answer, "plain")
        return SheetCell(answer.summary, style, note="\n\n".join(quoted) or None)

    columns = [("File", 30), *((question, 24) for question in questions), ("Notes", 70)]
    summary = Sheet(book, "Summary", columns)
    quotes, failures = Sheet(book, "Quotes", list(QUOTE_COLUMNS.items())), Failures(book)
    for result in results:
        failures.add_failure(result)
        answers = (result.answers.get(text, QuestionAnswer(Says.UNKNOWN)) for text in questions)
        notes = [result.error, *result.warnings, *map(_who_is_who, filter(None, [result.sides]))]
        name = SheetCell(result.source, "link", quotes.next_cell)
        name = name if result.answers else SheetCell(result.source)
        summary.add([name, *map(cell, answers), SheetCell("; ".join(filter(None, notes)) or None)])
        for row in result.rows() if result.answers else ():
            cells = row.source, row.question, row.answer, row.value, row.text, row.conditions
            more = row.page, row.section, row.confidence, row.read_as, row.notes
            quotes.add(list(map(SheetCell, (*cells, *more))))
    failures.add_skipped(skipped)
    add_key(book, KEY)
