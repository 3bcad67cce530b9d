"""Score typed answers against those that CUAD's annotators typed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from clauselab.clauses.answer import (
    AGREED,
    EFFECTIVE,
    EXPIRY,
    LAW,
    NOTICE,
    PARTIES,
    PERPETUAL,
    RENEWAL,
    TITLE,
    Answer,
)
from clauselab.clauses.clause import Clause
from clauselab.clauses.values.dates import full_year
from clauselab.clauses.values.durations import Unit, find_durations
from clauselab.clauses.values.names import party_key
from clauselab.clauses.values.places import named_places
from clauselab.contract.contract import Contract
from clauselab.contract.rules import with_rules
from clauselab.documents.document import Document
from clauselab.errors import ClauselabError
from clauselab.experiments.markdown import figure
from clauselab.experiments.scoring.metrics import share
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.recipe import ClauseModel, Stage
from clauselab.files import read_json

SCORED = (LAW, AGREED, EFFECTIVE, EXPIRY, NOTICE, RENEWAL, TITLE, PARTIES)
HEADER = ("Answer", "Labelled", "Right", "Wrong", "No answer", "Accuracy")
Labels = Mapping[str, Mapping[str, str]]
"""By contract title and clause type, what the annotators typed."""
_SHORT_NAME = re.compile(r'\([^)]*(?:["“”]|[Pp]art(?:y|ies))[^)]*\)')  # Acme Ltd ("Acme")
_BOTH_PARTIES = re.compile(r'["“]Parties', re.IGNORECASE)  # Acme and Birch (the "Parties")


@dataclass(frozen=True)
class AnswerMark:
    """One answer to a question to which the annotators gave a full value."""

    contract: int
    clause: str
    answered: bool
    right: bool


def read_answers(path: Path) -> Labels:
    labels, _ = read_json(path)
    rows = labels.values() if isinstance(labels, dict) else [None]
    if not all(isinstance(row, dict) and set(map(type, row.values())) <= {str} for row in rows):
        raise ClauselabError(f"{path} must map each contract's title to its answers by clause type")
    return dict(labels)


def mark_answers(
    contracts: Iterable[LabelledContract], labels: Labels, model: ClauseModel, stage: Stage
) -> Iterator[AnswerMark]:
    for contract in contracts:
        if contract.title not in labels:
            raise ClauselabError(f"the answers file has nothing for contract {contract.number}")
        clauses = answer_all(contract.document, model.find(contract.document, stage))
        for name in SCORED:
            if expected := full_values(name, labels[contract.title].get(name, "")):
                answer = clauses[name].answer
                answered = bool(answer and answer.value)
                yield AnswerMark(contract.number, name, answered, is_right(name, answer, expected))


def answer_all(document: Document, verdicts: Mapping[str, Clause]) -> dict[str, Clause]:
    """What `clauselab extract` makes of a model's verdicts."""
    return Contract(document, with_rules(document, verdicts)).clauses


def full_values(clause: str, typed: str) -> frozenset[str]:
    """The values in a label, in a form that can be compared. Blanks and part dates give none."""
    if typed.strip().casefold() == PERPETUAL:
        return frozenset({PERPETUAL})
    if clause in (AGREED, EFFECTIVE, EXPIRY):
        dates = re.findall(r"\b(\d\d?)/(\d\d?)/(\d{4}|\d\d)(?![\d\[])", typed)
        days = ((y, m, d) if int(m) <= 12 else (y, d, m) for m, d, y in dates)
        return frozenset(f"{full_year(y)}-{int(m):02}-{int(d):02}" for y, m, d in days)
    if not re.search(r"\w", typed) or (clause == PARTIES and "[" in typed):
        return frozenset()
    if clause == PARTIES:
        entries = (e for e in typed.split(";") if not _BOTH_PARTIES.search(e))
        names = (_SHORT_NAME.sub("", entry).strip(" ,") for entry in entries)
        return frozenset(party_key(name) for name in names if name.strip("."))
    return _comparable(clause, typed) or frozenset({typed} if clause == LAW else ())


def is_right(clause: str, answer: Answer | None, expected: frozenset[str]) -> bool:
    """One of the label's values will do, but for Parties the answer needs them all and no more."""
    if answer is None:
        return False
    if isinstance(answer.value, tuple):
        return set(map(party_key, answer.value)) == expected
    return bool(expected & {answer.value, *_comparable(clause, answer.value)})


def rows(marks: Sequence[AnswerMark]) -> Iterator[tuple[str, int, int, int, int, str]]:
    for name in SCORED:
        some = [mark for mark in marks if mark.clause == name]
        right, answered = sum(m.right for m in some), sum(m.answered for m in some)
        accuracy = figure(share(right, len(some)))
        yield name, len(some), right, answered - right, len(some) - answered, accuracy


def _comparable(clause: str, text: str) -> frozenset[str]:
    if clause == LAW:
        return named_places(text)
    if clause == TITLE:
        return frozenset({"".join(re.findall(r"\w", text.casefold()))})
    lengths = (mention.value for mention in find_durations(text))
    return frozenset(f"{12 * d.amount} months" if d.unit is Unit.YEAR else str(d) for d in lengths)
