"""What was found in one file, as plain data that outlives the document."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from clauselab.batch.task import ByFile
from clauselab.clauses.answer import Answer
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Span


class Passage(NamedTuple):
    """A quote. Its `text` is always the document's text from `start` to `end`."""

    text: str
    start: int
    end: int
    confidence: float
    page: int | None
    section: str | None

    @classmethod
    def of(cls, span: Span, confidence: float = 1.0) -> Passage:
        """A quote brings its own confidence."""
        confidence = round(float(span.confidence if isinstance(span, Quote) else confidence), 4)
        return cls(span.text, span.start, span.end, confidence, span.page, span.section)

    def overlaps(self, other: Passage | Span) -> bool:
        return self.start < other.end and other.start < self.end

    @property
    def place(self) -> str:
        """Such as "p. 12, § 14.2"; empty where the contract has neither pages nor numbers."""
        section = self.section and (self.section if " " in self.section else f"§ {self.section}")
        return ", ".join(filter(None, [f"p. {self.page}" if self.page else "", section]))


@dataclass(frozen=True)
class Verdict:
    """The outcome for one clause type."""

    status: Status
    answer: Answer | None = None
    spans: tuple[Passage, ...] = ()
    candidates: tuple[Passage, ...] | None = None
    """None unless they were asked for."""

    @classmethod
    def of(cls, clause: Clause, *, candidates: bool) -> Verdict:
        return cls(
            clause.status,
            clause.answer,
            tuple(map(Passage.of, clause.spans)),
            tuple(map(Passage.of, clause.candidates)) if candidates else None,
        )

    def to_record(self) -> dict[str, Any]:
        record = {
            "status": self.status.value,
            "answer": (self.answer and self.answer.value) or None,
            **(self.answer.details() if self.answer else {}),
            "spans": [span._asdict() for span in self.spans],
        }
        if self.candidates is not None:
            record["candidates"] = [span._asdict() for span in self.candidates]
        return record


class QuoteRow(NamedTuple):
    """One line of a long table: a quote, a clause type without any, or a failed file."""

    source: str
    clause: str | None = None
    status: str | None = None
    answer: str | None = None
    text: str | None = None
    start: int | None = None
    end: int | None = None
    confidence: float | None = None
    page: int | None = None
    section: str | None = None
    notice_by: date | None = None
    notes: str | None = None
    """How the answer was worked out, and any reasons to check it."""
    warnings: str | None = None
    error: str | None = None


@dataclass(frozen=True)
class Result:
    source: str
    clauses: Mapping[str, Verdict] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    error: str | None = None
    text: str | None = field(default=None, repr=False)
    """The text that the offsets refer to, where it was kept."""

    def to_record(self) -> dict[str, Any]:
        """The line that `--format jsonl` writes."""
        return {
            "source": self.source,
            "error": self.error,
            "warnings": list(self.warnings),
            "clauses": {name: verdict.to_record() for name, verdict in self.clauses.items()},
        }

    def rows(self) -> Iterator[QuoteRow]:
        """A candidate that is not among the spans has the status "candidate"."""
        file = QuoteRow(self.source, warnings="; ".join(self.warnings) or None, error=self.error)
        if not self.clauses:
            yield file
        for name, verdict in self.clauses.items():
            row = file._replace(clause=name, status=verdict.status.value)
            if answer := verdict.answer:
                notes = "; ".join(filter(None, [answer.working, *answer.flags])) or None
                text = answer.text if answer.value else None
                row = row._replace(answer=text, notice_by=answer.notice_by, notes=notes)
            if not verdict.spans:
                yield row
            for span in verdict.spans:
                yield row._replace(**span._asdict())
            for span in verdict.candidates or ():
                if span not in verdict.spans:
                    yield file._replace(clause=name, status="candidate", **span._asdict())


class Results(ByFile[Result]):
    """Its frame is the table that `--format csv` writes."""

    columns = QuoteRow._fields
