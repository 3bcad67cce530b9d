"""A run's log: a header line, then a line for each contract. It holds offsets, and no text."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Document, Span
from clauselab.errors import ClauselabError
from clauselab.experiments.scoring.hits import Mark
from clauselab.extraction.questions.result import Says
from clauselab.files import read_unpacked
from clauselab.llm.interface import Usage
from clauselab.records import first_fault

FORMAT = 1
SUFFIXES = (".jsonl", ".jsonl.xz")


@dataclass(frozen=True)
class LoggedClause:
    """A `Clause` without its document. Each quote is a start, a length and a confidence."""

    status: Status
    spans: tuple[tuple[int, int, float], ...] = ()
    candidates: tuple[tuple[int, int, float], ...] = ()
    presence: float | None = None

    @classmethod
    def of(cls, clause: Clause) -> "LoggedClause":
        spans, candidates = (
            tuple((quote.start, len(quote), _rounded(quote.confidence)) for quote in quotes)
            for quotes in (clause.spans, clause.candidates)
        )
        return cls(clause.status, spans, candidates, clause.presence and _rounded(clause.presence))

    def resolve(self, document: Document) -> Clause:
        spans, candidates = (
            tuple(Quote(document, start, start + length, p) for start, length, p in quotes)
            for quotes in (self.spans, self.candidates)
        )
        return Clause(self.status, spans, candidates, self.presence)


def _rounded(probability: float) -> float:
    return float(f"{probability:.4g}")


@dataclass(frozen=True)
class MarkedAnswer:
    """The answer that was given to a question, beside the right one."""

    question: str
    gold: Says
    answer: Says
    confidence: float
    quote: tuple[int, int] | None = None
    """The start and length of the best one."""
    is_quoted: bool = False
    """Whether that overlaps a passage which settles the question."""

    @property
    def is_right(self) -> bool:
        return self.answer is self.gold


@dataclass(frozen=True)
class Sample:
    """What happened to one contract."""

    number: int
    title: str
    seconds: float
    sent: tuple[tuple[int, int], ...]
    """The start and length of each stretch that the reader was given."""
    clauses: Mapping[str, LoggedClause]
    usage: Usage = field(default_factory=Usage)
    errors: tuple[str, ...] = ()
    unlocated: int = 0
    """How many of a language model's quotes the contract does not hold."""
    out_of_fold: bool = False
    """True where the built-in model trained on the contract, so saved candidates stood in."""
    mark: Mark | None = None
    """The score of a one-clause phase, kept so that a log can be read without the data set."""
    answers: Mapping[str, MarkedAnswer] = field(default_factory=dict)
    """In a phase on questions, these take the place of `clauses`."""

    @property
    def characters(self) -> int:
        return sum(length for _, length in self.sent)

    def resolve(self, document: Document) -> tuple[dict[str, Clause], list[Span]]:
        """The verdicts and what was sent, as spans of the contract."""
        try:
            clauses = {name: verdict.resolve(document) for name, verdict in self.clauses.items()}
            return clauses, [document.span(start, start + length) for start, length in self.sent]
        except ValueError as error:
            raise ClauselabError(f"the run log is damaged: {error}") from error


@dataclass(frozen=True)
class Header:
    format: int
    phase: str
    hypothesis: str
    started: datetime
    commit: str | None
    data_sha256: str
    contracts: int
    selection: str
    model: str
    weights_sha256: str
    clauses: tuple[str, ...]
    recipe: Mapping[str, Any]
    notes: tuple[str, ...] = ()
    paid: Usage = field(default_factory=Usage)
    """What the run spent. The samples also count replies that came from the cache."""
    figures: Mapping[str, float | None] = field(default_factory=dict)
    """The overall metrics of a phase with many clauses."""

    @property
    def version(self) -> str:
        """Such as 3.7, for phase3.7_governing_law."""
        return self.phase.removeprefix("phase").partition("_")[0]


@dataclass(frozen=True)
class RunLog:
    header: Header
    samples: tuple[Sample, ...]

    @property
    def usage(self) -> Usage:
        return sum((sample.usage for sample in self.samples), Usage())

    @property
    def is_of_questions(self) -> bool:
        return any(sample.answers for sample in self.samples)

    @property
    def marks(self) -> list[Mark]:
        return [sample.mark for sample in self.samples if sample.mark]


_HEADER, _SAMPLE = TypeAdapter(Header), TypeAdapter(Sample)


def describe(value: object) -> Any:
    """A recipe, or any part of one, as JSON data."""
    if isinstance(value, ClauseType | Path):
        return value.name
    if is_dataclass(value):
        parts = {part.name: describe(getattr(value, part.name)) for part in fields(value)}
        return {"type": type(value).__name__, **parts}
    if isinstance(value, dict):
        return {key: describe(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [describe(item) for item in value]
    return value if isinstance(value, str | int | float | None) else type(value).__name__


def write_log(log: RunLog, folder: Path) -> Path:
    lines = [_HEADER.dump_json(log.header)]
    lines += [_SAMPLE.dump_json(sample, exclude_defaults=True) for sample in log.samples]
    path = new_file(folder, log.header.phase, log.header.started)
    path.write_bytes(b"\n".join(lines) + b"\n")
    return path


def write_private(records: Sequence[Mapping[str, Any]], folder: Path, header: Header) -> Path:
    """Save records that hold contract text, where neither git nor another user sees them."""
    private = folder / "private"
    private.mkdir(mode=0o700, parents=True, exist_ok=True)
    (private / ".gitignore").write_text("*\n")
    path = new_file(private, header.phase, header.started)
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def new_file(folder: Path, phase: str, started: datetime) -> Path:
    """Claim a dated name that no other run has, even one that began in the same second."""
    folder.mkdir(parents=True, exist_ok=True)
    for attempt in count(1):
        suffix = f"_{attempt}" if attempt > 1 else ""
        path = folder / f"{phase}_{started:%Y-%m-%d_%H%M%S}{suffix}.jsonl"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        break
    return path


def read_log(path: Path) -> RunLog:
    first, *rest = [line for line in read_unpacked(path).splitlines() if line.strip()] or [b""]
    try:
        version = (opening := json.loads(first))["format"]
        if version != FORMAT:
            raise ClauselabError(f"{path} has log format {version!r}; this release reads {FORMAT}")
        log = RunLog(_HEADER.validate_python(opening), tuple(map(_SAMPLE.validate_json, rest)))
    except ValidationError as error:
        raise ClauselabError(f"{path} is damaged: {first_fault(error)}") from error
    except (ValueError, LookupError, TypeError) as error:
        raise ClauselabError(f"{path} is not a run log: its first line is no header") from error
    if len(log.samples) != log.header.contracts:
        raise ClauselabError(
            f"{path} is damaged: it holds {len(log.samples)} of {log.header.contracts} contracts"
        )
    return log


def read_logs(folder: Path) -> dict[Path, RunLog]:
    """The phases' logs in a folder, by version (3.9 comes before 3.10) and then oldest first."""
    paths = sorted(filter(is_log, folder.glob("phase*")), key=version_order)
    return {path: read_log(path) for path in paths}


def is_log(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES)


def report_path(log: Path) -> Path:
    return log.with_name(log.name.removesuffix(".xz")).with_suffix(".md")


def version_order(path: Path) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", path.stem)]
