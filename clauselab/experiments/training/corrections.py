"""Turn a user's corrected answers into lessons."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from clauselab.contract.company import load_company
from clauselab.documents.document import Document, Span
from clauselab.documents.locate import locate
from clauselab.documents.readers import read_document
from clauselab.errors import UnreadableError, UsageError
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.questions.answering import ANSWERS, Answerer
from clauselab.extraction.questions.api import contract_settings
from clauselab.extraction.questions.lessons import Lessons, key_of, prints_of
from clauselab.extraction.questions.pipeline import answerer_of
from clauselab.extraction.questions.question import Question
from clauselab.extraction.questions.result import Says
from clauselab.sheets import Rows, read_sheets

MISLED = -2.0
"""The log-odds from which a provision that the user did not quote is taught to be no evidence."""
_COLUMNS = {"file": "source", "quote": "text"}
"""What the workbook calls the CSV file's columns."""


@dataclass(frozen=True)
class CorrectedAnswer:
    document: Document
    question: str
    answer: Says
    quotes: Sequence[Span]


def from_labels(contracts: Iterable[LabelledContract]) -> list[CorrectedAnswer]:
    return [
        CorrectedAnswer(contract.document, question, Says(answer), contract.gold[question])
        for contract in contracts
        for question, answer in contract.answers.items()
    ]


def from_table(path: Path, party: str | None = None) -> list[CorrectedAnswer]:
    """The rows of `ask`'s own CSV file or workbook whose answer or quote has been changed."""
    read, corrections = cache(lambda source: _read(source, path)), {}
    for row in _rows(path):
        word = row["answer"].replace(":", ",").partition(",")[0].strip().casefold()
        if word in ("", Says.UNSURE, Says.UNKNOWN):
            continue
        where = f'{path}: for "{row["question"]}" in {row["source"]},'
        if word not in ANSWERS:
            raise UsageError(f"{where} the answer is {row['answer']!r}: write yes, no or silent")
        document, quote = read(row["source"]), row.get("text", "") if word != Says.SILENT else ""
        answerer = _answerer(document, party)
        given = answerer.answer(answerer.understand(row["question"]))
        span = locate(document, quote)
        if word != Says.SILENT and not span:
            raise UsageError(f"{where} paste the contract's own words as the quote")
        is_quoted = not span or any(passage.overlaps(span) for passage in given.spans)
        if word != given.answer or not is_quoted:
            correction = CorrectedAnswer(
                document, row["question"], Says(word), [span] if span else []
            )
            corrections[row["source"], row["question"]] = correction
    if not corrections:
        raise UsageError(f"{path} corrects nothing: its answers and quotes are clauselab's own")
    return list(corrections.values())


def fit_lessons(corrections: Iterable[CorrectedAnswer], party: str | None = None) -> Lessons:
    taught = defaultdict[str, dict[str, tuple[int, int]]](dict)
    for correction in corrections:
        answerer = _answerer(correction.document, party)
        question = answerer.understand(correction.question)
        taught[key_of(question)] |= _labels(answerer, question, correction)
    return Lessons(
        {key: prints_of(list(labels)) for key, labels in taught.items() if labels},
        {key: np.array([*labels.values()], np.float32) for key, labels in taught.items() if labels},
    )


def _labels(
    answerer: Answerer, question: Question, correction: CorrectedAnswer
) -> dict[str, tuple[int, int]]:
    """By masked text: what is quoted says it or opposes it, and what misled does neither."""
    if not answerer.reading.provisions:
        return {}
    # A no to "at least 24 months" still quotes the cap: the figure is what falls short.
    says = bool(question.limit) or (correction.answer is Says.YES) != question.is_reversed
    evidence, reading, labels = answerer.evidence(question), answerer.reading, {}
    wrong = evidence.opposes if says else evidence.says
    if correction.answer is Says.SILENT:
        wrong = np.maximum(evidence.says, evidence.opposes)
    for provision, text, log_odds in zip(reading.provisions, reading.texts, wrong, strict=True):
        if any(map(provision.span.overlaps, correction.quotes)):
            labels[text] = (1, -1) if says else (-1, 1)
        elif log_odds > MISLED:
            labels[text] = (-1, -1)
    return labels


@cache
def _answerer(document: Document, party: str | None) -> Answerer:
    names = (*filter(None, [party]), *load_company().names)
    return answerer_of(document, contract_settings(), names)


def _read(source: str, table: Path) -> Document:
    beside = table.parent / source
    try:
        return read_document(beside if beside.exists() and not Path(source).exists() else source)
    except UnreadableError as error:
        raise UsageError(f"{table} names {source}, which can't be read: {error}") from error


def _rows(path: Path) -> Iterator[dict[str, str]]:
    """A workbook has each answer twice, and a user may have corrected either."""
    sheets = read_sheets(path)
    rows = [row for name in sheets if name != "Summary" for row in _records(sheets[name])]
    rows = [row for row in rows if all(key in row for key in ("source", "question", "answer"))]
    if not rows:
        raise UsageError(f"{path} needs the columns source, question, answer and text")
    header, *files = sheets.get("Summary", [[]])
    cells = {(f[0], q): cell for f in files for q, cell in zip(header, f, strict=False)}
    for row in rows:
        yield row
        if cell := cells.get((row["source"], row["question"])):
            yield row | {"answer": cell}


def _records(rows: Rows) -> Iterator[dict[str, str]]:
    keys = [_COLUMNS.get(name.casefold(), name.casefold()) for name in (rows[0] if rows else [])]
    for row in rows[1:]:
        yield dict(zip(keys, (cell.removeprefix("'") for cell in row), strict=False))
