"""How one clause of a contract stands against the playbook."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from clauselab.extraction.result import Passage
from clauselab.reviews.finding import Evidence, Risk


class Outcome(StrEnum):
    VIOLATION = "violation"
    MISSING = "missing"
    NEEDS_REVIEW = "needs_review"
    COMPLIANT = "compliant"

    @property
    def label(self) -> str:
        return self.replace("_", " ")


@dataclass(frozen=True)
class Judgement:
    rule: str
    """The clause's id in the playbook. Its finding, if it has one, names the same rule."""
    name: str
    outcome: Outcome
    risk: Risk | None
    """From the playbook's table. For a clause that needs review, the risk if it is at fault."""
    summary: str
    policy: Evidence
    terms: dict[str, str] = field(default_factory=dict)
    """What was read, such as {"period": "96 hours"}."""
    spans: tuple[Passage, ...] = ()
    wording: tuple[str, ...] = ()
    """Approved wording in the contract's own names: the preferred first, then the fallbacks."""
    confidence: float = 1.0

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """Faults first, the worst of them first; then what needs review; then the rest."""
        gravity = list(Risk).index(self.risk) if self.risk else 0
        return self.outcome is Outcome.COMPLIANT, self.outcome is Outcome.NEEDS_REVIEW, gravity
