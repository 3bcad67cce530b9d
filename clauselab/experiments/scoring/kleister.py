"""Score what `clauselab extract` answers on Kleister-NDA, which nothing is trained on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from clauselab.clauses.answer import EFFECTIVE, LAW, PARTIES, TERM, Answer
from clauselab.clauses.values.names import party_key
from clauselab.documents.readers import read_file
from clauselab.errors import ClauselabError
from clauselab.experiments.markdown import figure
from clauselab.experiments.scoring.metrics import share
from clauselab.extraction.pipeline import extract_document
from clauselab.extraction.recipe import Stage
from clauselab.extraction.settings import Settings
from clauselab.files import decode

FIELDS = {"effective_date": EFFECTIVE, "jurisdiction": LAW, "party": PARTIES, "term": TERM}
HEADER = ("Field", "Labelled", "Precision", "Recall", "F1")
LABELS = "expected.tsv"


@dataclass(frozen=True)
class Count:
    """One field of one file."""

    file: str
    field: str
    expected: int
    given: int
    right: int


def read_expected(folder: Path) -> dict[str, dict[str, set[str]]]:
    """By file and field, from lines such as "a.pdf<TAB>party=Acme_Inc. term=2_years"."""
    expected: dict[str, dict[str, set[str]]] = {}
    text = decode((folder / LABELS).read_bytes())
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        file, _, pairs = line.partition("\t")
        expected[file] = {field: set() for field in FIELDS}
        for field, _, value in (pair.partition("=") for pair in pairs.split()):
            if field not in FIELDS or not value:
                raise ClauselabError(f"{folder / LABELS}, line {number}: cannot read {field!r}")
            expected[file][field].add(_comparable(field, value.replace("_", " ")))
    if not expected:
        raise ClauselabError(f"{folder / LABELS} names no file")
    return expected


def count_files(
    folder: Path, expected: Mapping[str, Mapping[str, set[str]]], stage: Stage
) -> Iterator[Count]:
    settings = Settings.choose([*FIELDS.values()], fast=stage is not Stage.ENCODER)
    for file, fields in expected.items():
        clauses = extract_document(read_file(folder / file), settings).clauses
        for field, name in FIELDS.items():
            given = values(field, clauses[name].answer)
            yield Count(file, field, len(fields[field]), len(given), len(given & fields[field]))


def values(field: str, answer: Answer | None) -> set[str]:
    """An answer as Kleister's labels would have it: they hold only full dates and fixed terms."""
    if answer is None or answer.value == "redacted":
        return set()
    if isinstance(answer.value, tuple):
        return {_comparable(field, name) for name in answer.value}
    if (field == "effective_date" and not answer.day) or answer.value == "perpetual":
        return set()
    return {_comparable(field, answer.value)}


def _comparable(field: str, value: str) -> str:
    """The labels respell "ACME, INCORPORATED" as "Acme Inc.", so names are compared by key."""
    return party_key(value.upper()) if field == "party" else value.casefold().removesuffix("s")


def rows(counts: Sequence[Count]) -> list[tuple[object, ...]]:
    by_field = {field: [count for count in counts if count.field == field] for field in FIELDS}
    return [_row(field, own) for field, own in (*by_field.items(), ("all", counts))]


def _row(field: str, counts: Sequence[Count]) -> tuple[object, ...]:
    expected, given = sum(c.expected for c in counts), sum(c.given for c in counts)
    right = sum(count.right for count in counts)
    scores = share(right, given), share(right, expected), share(2 * right, given + expected)
    return field, expected, *map(figure, scores)
