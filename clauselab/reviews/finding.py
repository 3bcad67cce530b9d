"""Something wrong with a contract, as plain data that outlives the document."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from pydantic import AliasChoices, Field

from clauselab.extraction.result import Passage
from clauselab.records import fields_of


class Kind(StrEnum):
    POLICY_VIOLATION = "policy_violation"
    MISSING_PROVISION = "missing_provision"
    BROKEN_REFERENCE = "broken_reference"
    NUMBERING = "numbering"
    NUMBER_MISMATCH = "number_mismatch"
    CONTRADICTION = "contradiction"
    UNDEFINED_TERM = "undefined_term"
    TERMINOLOGY_DRIFT = "terminology_drift"
    PLACEHOLDER = "placeholder"
    AMBIGUOUS_OBLIGATION = "ambiguous_obligation"
    ONE_SIDED_DISCRETION = "one_sided_discretion"
    RISK_ALLOCATION = "risk_allocation"


class Risk(StrEnum):
    """Worst first."""

    CRITICAL = "critical"
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Evidence(NamedTuple):
    """A passage of the playbook or the drafting checklist. It is for our side's eyes only."""

    source: str
    """The file, such as "nda/policy.md"."""
    heading: str
    text: str
    relevance: float
    """From 0 to 1."""


class ScoreParts(NamedTuple):
    """Each from 0 to 1. A part that nothing measured is None, and carries no weight."""

    rule_confidence: float | None = None
    evidence_relevance: float | None = None
    reasoning_confidence: float | None = None
    verifier_agreement: float | None = None
    document_consistency: float | None = None

    @property
    def total(self) -> float:
        known = [pair for pair in zip(self, WEIGHTS, strict=True) if pair[0] is not None]
        weighted = sum((part or 0) * weight for part, weight in known)
        return round(weighted / sum(weight for _, weight in known), 4) if known else 0.0


WEIGHTS = (0.30, 0.25, 0.20, 0.15, 0.10)


_IN_RECORDS = Field(validation_alias=AliasChoices("score_parts", "parts"))
"""A record and the workbench's storage each have their own name for a finding's parts."""


class Verification(NamedTuple):
    """What a second model, which never saw the first one's reasoning, made of a finding."""

    model: str
    verdict: str
    """One of "confirmed", "refuted" and "unsure"."""
    reason: str


class Edit(NamedTuple):
    span: Passage
    replacement: str


@dataclass(frozen=True)
class Rewrite:
    """Put `replacement` where `span` stands. An empty span inserts, and empty words delete."""

    span: Passage
    replacement: str
    reason: str
    """For our side only: it may cite policy and fallback positions."""
    comment: str
    """Safe to show the other side. Nothing else here may go into a redline's comments."""
    author: str = "builtin"
    """The model that drafted it."""
    elsewhere: tuple[Edit, ...] = ()
    """The same change at other places, as where a term has drifted more than once."""

    @property
    def edits(self) -> tuple[Edit, ...]:
        return Edit(self.span, self.replacement), *self.elsewhere


@dataclass(frozen=True)
class Finding:
    kind: Kind
    rule: str
    """The name of the playbook clause or the checklist entry that was broken."""
    risk: Risk
    summary: str
    """One line, such as "Section 9.4 does not exist"."""
    rationale: str
    spans: tuple[Passage, ...] = ()
    """The fault first, then whatever it clashes with. Empty for something that is missing."""
    evidence: tuple[Evidence, ...] = ()
    parts: Annotated[ScoreParts, _IN_RECORDS] = ScoreParts()  # noqa: RUF009 (a tuple)
    accepted: bool = True
    """False for a candidate that scored below its kind's threshold."""
    verification: Verification | None = None
    rewrite: Rewrite | None = None
    favours_us: bool = False
    """True for a one-sided term that is on our side, and so gets no rewrite."""

    @property
    def score(self) -> float:
        return self.parts.total

    @property
    def rank(self) -> tuple[bool, int, int]:
        """Sorts accepted findings first, the worst of them first, and then in reading order."""
        position = self.spans[0].start if self.spans else -1
        return not self.accepted, list(Risk).index(self.risk), position

    def to_record(self) -> dict[str, Any]:
        """An entry of `findings` in the line that `review --format jsonl` writes."""
        record = fields_of(self) | {"score": self.score}
        record["score_parts"] = record.pop("parts")
        return record


def point_after(span: Passage) -> Passage:
    """The empty span at which a rewrite inserts text after a passage."""
    return span._replace(text="", start=span.end)
