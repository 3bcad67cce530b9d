"""The exports that only the workbench has, and its way into those of the command line."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import IO, Any

from clauselab.clauses.catalogue import ClauseType
from clauselab.exports import workbook
from clauselab.exports.results import ResultStream, xlsx
from clauselab.extraction.result import Result
from clauselab.reviews.review import Review
from clauselab.web.jobs.job import Job
from clauselab.web.jobs.store import Store
from clauselab.web.pages.table import clause_names, load_rows
from clauselab.web.stored_file import StoredFile

FINDING_COLUMNS = {
    **{"File": 30, "Type": 9, "Rule": 26, "Outcome": 14, "Kind": 20, "Risk": 10, "Score": 9},
    **{"Summary": 60, "Quote": 80, "Start": 9, "End": 9, "Page": 8, "Section": 10, "Error": 30},
}
"""The fields of a review's `Row`, in order."""


def result(contract: StoredFile) -> Result:
    """A file that went unread is in every export too, with the reason."""
    file = contract.file
    if not file.readable:
        return Result(file.name, error=file.why_unread)
    return replace(contract.result, error=file.error)


def record(contract: StoredFile) -> dict[str, Any]:
    return contract.to_record() if contract.file.readable else result(contract).to_record()


def write_clauses(store: Store, job: Job, contracts: Iterable[StoredFile], file: IO[bytes]) -> None:
    types = [ClauseType(name, name) for name in clause_names(load_rows(store, job.id))]
    xlsx.write(ResultStream(map(result, contracts), types, store.skipped(job.id)), file)


def write_findings(reviews: Iterable[Review], file: IO[bytes]) -> None:
    workbook.write_workbook(partial(_fill_findings, reviews), file)


def _fill_findings(reviews: Iterable[Review], book: Any) -> None:
    findings = workbook.Sheet(book, "Findings", list(FINDING_COLUMNS.items()))
    notes = workbook.Sheet(book, "Notes", [("File", 30), ("Warning, assumption or decision", 110)])
    for review in reviews:
        for row in review.rows():
            findings.add(list(map(workbook.SheetCell, row)))
        for note in (*review.warnings, *review.assumptions):
            notes.add([workbook.SheetCell(review.source), workbook.SheetCell(note)])
