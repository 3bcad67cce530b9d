"""From what a reviewer does to a finding to the correction that records it."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from clauselab.documents.document import Document
from clauselab.documents.text import tidy
from clauselab.errors import UsageError
from clauselab.extraction.result import Passage
from clauselab.reviews.finding import Finding, Kind, Rewrite, Risk, ScoreParts
from clauselab.reviews.judgement import Judgement, Outcome
from clauselab.reviews.rewrites import insertion
from clauselab.web.decisions.clause_edits import Selection
from clauselab.web.decisions.corrections import Action, Correction, ReviewItem, key_of

REVIEWER = "reviewer"
COMMENT = "We propose this wording."
CERTAIN = ScoreParts(reasoning_confidence=1.0)


class FindingEdit(Selection):
    action: Literal["confirm", "correct", "reject", "add", "undo"] = Field(
        description="add takes a passage and a summary. The others take a key."
    )
    key: str = Field("", max_length=100, description="From the file's `items`.")
    kind: Kind = Kind.RISK_ALLOCATION
    risk: Risk | None = None
    summary: str = Field("", max_length=2_000, description="What is wrong. For our side only.")
    wording: str | None = Field(
        None, max_length=20_000, description="The rewrite for the redline; empty for none."
    )


def add_finding(document: Document, edit: FindingEdit) -> tuple[str, Correction]:
    if not (summary := tidy(edit.summary)):
        raise UsageError("say in a few words what is wrong")
    span = Passage.of(edit.span(document))
    finding = Finding(
        edit.kind, REVIEWER, edit.risk or Risk.MEDIUM, summary, "", (span,), (), CERTAIN
    )
    finding = replace(finding, rewrite=_rewrite(document, finding, edit.wording))
    return key_of(span.start, span.end, summary), Correction("added", finding=finding)


def edit_finding(
    document: Document, item: ReviewItem, earlier: Correction | None, edit: FindingEdit
) -> Correction:
    judgement, finding = item.judgement, item.finding
    if edit.action == "reject":
        if not finding:
            raise UsageError("this clause has no finding to reject; correct it to record one")
        summary = "A reviewer found no fault here."
        judgement = judgement and replace(
            judgement, outcome=Outcome.COMPLIANT, risk=None, summary=summary
        )
        return Correction("rejected", judgement=judgement, finding=replace(finding, accepted=False))
    if edit.action == "correct":
        finding = _corrected(document, item, edit)
    if finding and judgement:
        outcome = Outcome.VIOLATION if judgement.spans else Outcome.MISSING
        outcome = judgement.outcome if item.is_fault else outcome
        judgement = replace(
            judgement, outcome=outcome, risk=finding.risk, summary=finding.rationale
        )
        kind = Kind.MISSING_PROVISION if outcome is Outcome.MISSING else Kind.POLICY_VIOLATION
        finding = replace(finding, kind=kind, summary=f"{judgement.name}: {outcome.label}")
    action: Action = "corrected" if edit.action == "correct" else "confirmed"
    if earlier and earlier.action in ("added", "corrected"):
        action = earlier.action
    return Correction(
        action, judgement=judgement, finding=finding and replace(finding, accepted=True)
    )


def _corrected(document: Document, item: ReviewItem, edit: FindingEdit) -> Finding:
    finding = item.finding or _fault_of(item.judgement)
    if summary := tidy(edit.summary):
        finding = (
            replace(finding, rationale=summary)
            if item.judgement
            else replace(finding, summary=summary)
        )
    rewrite = _rewrite(document, finding, edit.wording)
    return replace(finding, risk=edit.risk or finding.risk, rewrite=rewrite)


def _fault_of(judgement: Judgement | None) -> Finding:
    """For a clause that the review passed and the reviewer does not."""
    assert judgement
    about = Kind.POLICY_VIOLATION, judgement.rule, Risk.MEDIUM, judgement.name
    return Finding(*about, "A reviewer found fault.", judgement.spans, (judgement.policy,), CERTAIN)


def _rewrite(document: Document, finding: Finding, wording: str | None) -> Rewrite | None:
    """The reviewer's summary stays out of it, since the other side reads a rewrite's comment."""
    old = finding.rewrite
    if wording is None or (old and tidy(wording) == tidy(old.replacement)):
        return old
    if not (wording := wording.strip()):
        return None
    if old:
        # The space around the words is what sets an insertion off from its neighbours.
        before, _, after = old.replacement.partition(old.replacement.strip() or "\0")
        return Rewrite(old.span, before + wording + after, old.reason, COMMENT, REVIEWER)
    if finding.spans:
        return Rewrite(finding.spans[0], wording, finding.summary, COMMENT, REVIEWER)
    added = insertion(document, "", wording, finding.summary, COMMENT)
    return replace(added, replacement=f"\n\n{wording}", author=REVIEWER)
