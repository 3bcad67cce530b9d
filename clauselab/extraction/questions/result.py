"""The answers for one file, as plain data that outlives the document."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from clauselab.batch.task import ByFile
from clauselab.contract.parties.sides import Sides
from clauselab.extraction.result import Passage
from clauselab.records import fields_of


class Says(StrEnum):
    YES = "yes"
    NO = "no"
    """The contract says the opposite."""
    SILENT = "silent"
    UNSURE = "unsure"
    UNKNOWN = "unknown"
    """Something went unread. Not having looked is never `silent`."""


@dataclass(frozen=True)
class QuestionAnswer:
    answer: Says
    value: str | None = None
    confidence: float = 0.0
    """The probability that the answer is right; if `unsure`, that the likeliest one would be."""
    read_as: str = ""
    spans: tuple[Passage, ...] = ()
    conditions: tuple[Passage, ...] = ()
    notes: tuple[str, ...] = ()
    """Why it is unsure, or any reason to check it."""

    @property
    def summary(self) -> str:
        """The answer in a few words, as for a cell."""
        parts = [self.answer.value, *filter(None, [self.value])]
        conditional = self.conditions and self.answer is Says.YES
        return ": ".join(parts) + (", with conditions" if conditional else "")


class AnswerRow(NamedTuple):
    """One line of a long table: a question with its best quote, or a failed file."""

    source: str
    question: str | None = None
    answer: str | None = None
    value: str | None = None
    confidence: float | None = None
    read_as: str | None = None
    text: str | None = None
    start: int | None = None
    end: int | None = None
    page: int | None = None
    section: str | None = None
    conditions: str | None = None
    notes: str | None = None
    warnings: str | None = None
    error: str | None = None


@dataclass(frozen=True)
class AskResult:
    source: str
    error: str | None = None
    warnings: tuple[str, ...] = ()
    sides: Sides | None = None
    answers: Mapping[str, QuestionAnswer] = field(default_factory=dict)
    """By each question as it was typed."""

    def to_record(self) -> dict[str, Any]:
        """The line that `--format jsonl` writes."""
        return fields_of(self)

    def rows(self) -> Iterator[AnswerRow]:
        file = AnswerRow(self.source, warnings="; ".join(self.warnings) or None, error=self.error)
        if not self.answers:
            yield file
        for question, each in self.answers.items():
            quote = each.spans[0]._asdict() if each.spans else {}
            yield file._replace(**quote)._replace(
                question=question,
                answer=each.answer.value,
                value=each.value,
                confidence=each.confidence,
                read_as=each.read_as,
                conditions="\n".join(condition.text for condition in each.conditions) or None,
                notes="; ".join(each.notes) or None,
            )


class AskResults(ByFile[AskResult]):
    """Its frame is the table that `--format csv` writes."""

    columns = AnswerRow._fields
