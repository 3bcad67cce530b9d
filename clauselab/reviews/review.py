"""The review of one file, as plain data that outlives the document."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from clauselab import records
from clauselab.batch.task import ByFile
from clauselab.contract.parties.sides import Sides
from clauselab.reviews.events import Emit, Event
from clauselab.reviews.finding import Finding
from clauselab.reviews.inventory import Inventory
from clauselab.reviews.judgement import Judgement

if TYPE_CHECKING:
    import pandas

FORMAT_VERSION = 1
NOT_ADVICE = "This report supports a lawyer's review. It is not legal advice."


class Step(NamedTuple):
    """One call to one of the review's functions, whoever made it."""

    tool: str
    asked: str
    result: str


class ReviewRow(NamedTuple):
    """One line of a long table: a playbook clause, a drafting finding or a failed file."""

    source: str
    document_type: str | None = None
    rule: str | None = None
    outcome: str | None = None
    kind: str | None = None
    risk: str | None = None
    score: float | None = None
    summary: str | None = None
    text: str | None = None
    start: int | None = None
    end: int | None = None
    page: int | None = None
    section: str | None = None
    error: str | None = None


@dataclass(frozen=True)
class Review:
    source: str
    error: str | None = None
    warnings: tuple[str, ...] = ()
    document_type: str | None = None
    type_confidence: float | None = None
    party: str | None = None
    role: str | None = None
    assumptions: tuple[str, ...] = ()
    judgements: tuple[Judgement, ...] = ()
    """One for each clause of the playbook, worst first."""
    findings: tuple[Finding, ...] = ()
    """Policy and drafting together, worst first, and then the rejected candidates."""
    inventory: Inventory = field(default_factory=Inventory)
    transcript: tuple[Step, ...] = ()
    text: str | None = field(default=None, repr=False)
    """The text that the offsets refer to, where it was kept."""
    sides: Sides | None = None
    """None in a review that failed, or that was saved before reviews had it."""

    def finding_for(self, judgement: Judgement) -> Finding | None:
        own = (f for f in self.findings if f.rule == judgement.rule)
        return next(
            (finding for finding in own if finding.evidence[:1] == (judgement.policy,)), None
        )

    @property
    def drafting(self) -> list[Finding]:
        """The findings that do not come from a clause of the playbook."""
        policy = [self.finding_for(judgement) for judgement in self.judgements]
        return [finding for finding in self.findings if finding not in policy]

    def to_record(self) -> dict[str, Any]:
        """The line that `--format jsonl` writes."""
        record = {"format": FORMAT_VERSION, **records.fields_of(self)}
        return {key: value for key, value in record.items() if key != "text" or value}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Review:
        return records.from_record(cls, record, FORMAT_VERSION)

    def announce(self, emit: Emit) -> None:
        """The events with which every review ends."""
        accepted = [finding for finding in self.findings if finding.accepted]
        for finding in accepted:
            emit(Event("finding", self.source, finding.to_record()))
        if self.error:
            emit(Event("failed", self.source, {"error": self.error}))
        else:
            totals = {"document_type": self.document_type, "findings": len(accepted)}
            emit(Event("finished", self.source, totals))

    def rows(self) -> Iterator[ReviewRow]:
        """Every playbook clause, then every accepted drafting finding, with its first quote."""
        file = ReviewRow(self.source, self.document_type, error=self.error)
        items = [(j, self.finding_for(j)) for j in self.judgements]
        pairs: list[tuple[Judgement | Finding, Finding | None]] = [*items]
        pairs += [(finding, finding) for finding in self.drafting if finding.accepted]
        if not pairs:
            yield file
        for item, finding in pairs:
            row = file._replace(
                rule=item.rule, summary=item.summary, risk=item.risk and item.risk.value
            )
            if isinstance(item, Judgement):
                row = row._replace(outcome=item.outcome.value)
            if finding and finding.accepted:
                row = row._replace(kind=finding.kind.value, score=finding.score)
            for text, start, end, _, page, section in item.spans[:1]:
                row = row._replace(text=text, start=start, end=end, page=page, section=section)
            yield row

    def to_frame(self) -> pandas.DataFrame:
        return Reviews((self,)).to_frame()


class Reviews(ByFile[Review]):
    columns = ReviewRow._fields
