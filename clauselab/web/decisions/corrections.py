"""What a reviewer decided about a clause or a finding, and results as they stand afterwards.

A correction holds the whole outcome as the reviewer left it, and not a difference from the
model's, so it means the same after a run that finds something else.
"""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from clauselab.documents.document import Document
from clauselab.extraction.result import Passage, Result, Verdict
from clauselab.reviews.finding import Finding
from clauselab.reviews.judgement import Judgement, Outcome
from clauselab.reviews.review import Review
from clauselab.web.decisions.consequences import GROUNDS, with_consequences
from clauselab.web.jobs.saved import Analysis

Action = Literal["confirmed", "corrected", "rejected", "added"]


@dataclass(frozen=True)
class Correction:
    """Of a clause type, with a `verdict`; or else of a playbook clause, a finding or both."""

    action: Action
    verdict: Verdict | None = None
    rejected: tuple[Passage, ...] = ()
    """The quotes that are not the clause."""
    judgement: Judgement | None = None
    finding: Finding | None = None
    format: Literal[1] = 1


Corrections = Mapping[str, Correction]
"""By a clause type's name, or an `ReviewItem.key`."""


class ReviewItem(NamedTuple):
    """One line of a review: a playbook clause with its finding, or a drafting finding."""

    key: str
    judgement: Judgement | None
    finding: Finding | None

    @property
    def title(self) -> str:
        return self.judgement.name if self.judgement else self._subject.summary

    @property
    def spans(self) -> tuple[Passage, ...]:
        return self._subject.spans

    @property
    def is_fault(self) -> bool:
        return bool(self.finding and self.finding.accepted)

    @property
    def in_doubt(self) -> bool:
        return bool(self.judgement and self.judgement.outcome is Outcome.NEEDS_REVIEW)

    @property
    def _subject(self) -> Judgement | Finding:
        subject = self.judgement or self.finding
        assert subject
        return subject


def key_of(*parts: object) -> str:
    return "f-" + hashlib.sha256("|".join(map(str, parts)).encode()).hexdigest()[:12]


def items(reading: Analysis, corrections: Corrections) -> list[ReviewItem]:
    """A decision on a playbook clause holds for the playbook and side that it was made for."""
    if not (review := reading.review):
        return []
    found = {item.key: item for item in _found(review, reading.standpoint)}
    for key, decided in corrections.items():
        if key in found or (decided.finding and not decided.judgement):
            found[key] = ReviewItem(key, decided.judgement, decided.finding)
    return list(found.values())


def _found(review: Review, standpoint: str) -> Iterator[ReviewItem]:
    for judgement in review.judgements:
        yield ReviewItem(
            key_of(standpoint, judgement.rule), judgement, review.finding_for(judgement)
        )
    seen = set[str]()
    for finding in review.drafting:
        key = key_of(finding.kind, finding.rule, [span[1:3] for span in finding.spans[:1]])
        while key in seen:
            key = key_of(key)
        seen.add(key)
        yield ReviewItem(key, None, finding)


def corrected_result(
    result: Result, corrections: Corrections, document: Callable[[], Document]
) -> Result:
    """The text is loaded only where dates must be worked out again."""
    decided = {name: c.verdict for name, c in corrections.items() if c.verdict}
    notes = [f"{name}: {corrections[name].action} by a reviewer" for name in decided]
    if decided.keys() & GROUNDS:
        decided = with_consequences(document(), result.clauses, decided)
    clauses = {**result.clauses, **decided}
    return replace(result, clauses=clauses, warnings=(*result.warnings, *notes))


def corrected_review(reading: Analysis, corrections: Corrections) -> Review | None:
    if not reading.review or not corrections:
        return reading.review
    every = items(reading, corrections)
    judgements = (item.judgement for item in every if item.judgement)
    findings = (item.finding for item in every if item.finding)
    notes = (
        f"{corrections[item.key].action.capitalize()} by a reviewer: {item.title}"
        for item in every
        if item.key in corrections
    )
    return replace(
        reading.review,
        judgements=tuple(sorted(judgements, key=lambda judgement: judgement.rank)),
        findings=tuple(sorted(findings, key=lambda finding: finding.rank)),
        assumptions=(*reading.review.assumptions, *notes),
    )
