"""The files in labels/, joined to the words that they point at. labels/README.md has the format."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from clauselab.clauses.statements import Statement, opposite_tag, read_statements
from clauselab.experiments import corpus
from clauselab.experiments.project import ROOT
from clauselab.files import read_json, read_unpacked

LABELS = ROOT / "labels"

Part = Literal["train", "dev", "test"]
Record = dict[str, Any]


@dataclass(frozen=True)
class QuestionWording:
    """One way that a person might ask about a contract."""

    text: str
    statement: str | None
    """None where no statement of the catalogue answers it."""
    form: str
    """The value of a `questions.question.Form`."""


def records(pattern: str) -> Iterator[Record]:
    for path in sorted(LABELS.glob(f"{pattern}.jsonl.xz")):
        yield from map(json.loads, read_unpacked(path).splitlines())


def tags_of(record: Record) -> frozenset[str]:
    return frozenset([*record["says"], *map(opposite_tag, record["opposite"])])


def words_of(folder: Path, record: Record) -> tuple[str, str, str]:
    """A labelled passage's heading, its lead-in and its own words."""
    heading, lead_in, words = (
        corpus.words_at(folder, record["set"], record["id"], bounds)
        for bounds in (record["heading"], record["lead_in"], (record["start"], record["end"]))
    )
    return heading.strip(" .:"), lead_in, words


def wordings(part: Part) -> list[QuestionWording]:
    return [QuestionWording(**record) for record in records(f"wordings/{part}")]


@cache
def split() -> Record:
    content: Record = read_json(LABELS / "split.json")[0]
    return content


@cache
def held_out_statements() -> Mapping[str, Statement]:
    return read_statements(LABELS / "held_out.toml")


def is_set_aside(record: Record) -> bool:
    """Whether a record is of a development contract, or of that contract's company."""
    company = record["id"].split("/")[1] if record["set"] == "online-terms" else record["id"]
    return (record["set"], record["id"]) in _dev() or company.casefold() in _dev()


@cache
def _dev() -> set[str | tuple[str, str]]:
    contracts = split()["dev"]
    companies = {each["company"].casefold() for each in contracts if "company" in each}
    return companies | {(each["set"], each["id"]) for each in contracts}
