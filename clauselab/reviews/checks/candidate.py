"""What a drafting check hands back."""

from dataclasses import dataclass
from typing import NamedTuple

from clauselab.contract.parties.sides import Side
from clauselab.documents.clean import Stretch


class Fix(NamedTuple):
    where: Stretch
    replacement: str


@dataclass(frozen=True)
class Candidate:
    rule: str
    """An entry of the checklist."""
    summary: str
    where: tuple[Stretch, ...]
    confidence: float
    """How sure the rule is, on the words that it matched."""
    consistency: float
    """How far the rest of the contract bears it out."""
    detail: str = ""
    fix: Fix | None = None
    side: Side | None = None
    """Who holds the right, or gives the promise, that is one-sided."""
    further_fixes: tuple[Fix, ...] = ()
    """The same slip wherever else it stands."""


def support(agreeing: int, disagreeing: int) -> float:
    """The share of other cases that bear a finding out. Few cases leave it near two thirds."""
    return (agreeing + 2) / (agreeing + max(0, disagreeing) + 3)
