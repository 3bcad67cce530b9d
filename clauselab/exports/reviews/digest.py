"""What every report says about a review, in the order in which it says it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

from clauselab.extraction.result import Passage
from clauselab.reviews.finding import Evidence, Finding, Risk
from clauselab.reviews.inventory import Item
from clauselab.reviews.judgement import Judgement, Outcome
from clauselab.reviews.review import Review

FAULTS = (Outcome.VIOLATION, Outcome.MISSING)
LONGEST_EXCERPT = 60


class Note(NamedTuple):
    label: str
    text: str


@dataclass(frozen=True)
class Entry:
    title: str
    status: str
    risk: Risk | None
    summary: str
    quotes: tuple[Passage, ...]
    notes: tuple[Note, ...]


class Group(NamedTuple):
    heading: str
    entries: Sequence[Entry]
    settled: bool = False
    """True where nothing needs doing, so that a report may say less."""


def groups(review: Review, rejected: bool) -> list[Group]:
    def judged(*outcomes: Outcome) -> list[Entry]:
        chosen = (j for j in review.judgements if j.outcome in outcomes)
        return [_of_judgement(judgement, review.finding_for(judgement)) for judgement in chosen]

    drafting = review.drafting
    every = [
        Group("Against the playbook", judged(*FAULTS)),
        Group("Needs review", judged(Outcome.NEEDS_REVIEW)),
        Group("Drafting", [_of_finding(finding) for finding in drafting if finding.accepted]),
        Group("Compliant", judged(Outcome.COMPLIANT), settled=True),
        Group(
            "Rejected candidates", [_of_finding(f) for f in drafting if rejected and not f.accepted]
        ),
    ]
    return [group for group in every if group.entries]


def headline(review: Review) -> str:
    """Such as "Vendor (99% sure). Playbook: 2 violation, 14 compliant. Drafting findings: 1."."""
    counts = Counter(judgement.outcome for judgement in review.judgements)
    tally = ", ".join(f"{o.label} {counts[o]}" for o in Outcome if counts[o])
    drafting = sum(finding.accepted for finding in review.drafting)
    return (
        f"Type: {review.document_type} (confidence {review.type_confidence:.2f}). "
        + f"Playbook: {tally}. " * bool(tally)
        + f"Drafting findings: {drafting}."
    )


def inventory(review: Review) -> list[tuple[str, tuple[Item, ...]]]:
    parts = [(part.name, getattr(review.inventory, part.name)) for part in fields(review.inventory)]
    return [
        (name.replace("terms", "defined terms").capitalize(), items)
        for name, items in parts
        if items
    ]


def _of_judgement(judgement: Judgement, finding: Finding | None) -> Entry:
    preferred, *fallbacks = judgement.wording
    notes = [_cited(judgement.policy), Note("Approved wording", preferred)]
    notes += [Note("Fallback", wording) for wording in fallbacks]
    if finding and judgement.outcome in FAULTS:
        notes += _traced(finding, shown=preferred)
    status, risk = judgement.outcome.label, judgement.risk
    return Entry(judgement.name, status, risk, judgement.summary, judgement.spans, tuple(notes))


def _of_finding(finding: Finding) -> Entry:
    notes = (*map(_cited, finding.evidence), *_traced(finding))
    status = finding.kind.replace("_", " ")
    return Entry(finding.summary, status, finding.risk, finding.rationale, finding.spans, notes)


def _cited(evidence: Evidence) -> Note:
    return Note("Policy", f"{evidence.text} ({evidence.source}, “{evidence.heading}”)")


def _traced(finding: Finding, shown: str = "") -> Iterator[Note]:
    if rewrite := finding.rewrite:
        old, new = rewrite.span.text, rewrite.replacement.strip()
        old = "the quoted sentence" if len(old) > LONGEST_EXCERPT else old and f"“{old}”"
        new = "the approved wording" if shown and new.endswith(shown) else new and f"“{new}”"
        change = (
            f"Replace {old} with {new}" if old and new else f"Add {new}" if new else f"Delete {old}"
        )
        others = f", in all {len(rewrite.edits)} places" if rewrite.elsewhere else ""
        yield Note("Rewrite", f"{change}{others}.")
    if verdict := finding.verification:
        yield Note("Verifier", f"{verdict.verdict} by {verdict.model}: {verdict.reason}")
    parts = finding.parts._asdict().items()
    measured = ", ".join(f"{name.replace('_', ' ')} {v:.2f}" for name, v in parts if v is not None)
    yield Note("Score", f"{finding.score:.2f} ({measured})")
