"""Run every drafting check on a contract, and make scored findings of what they report."""

from collections.abc import Collection
from dataclasses import replace

from clauselab.contract.contract import Contract
from clauselab.contract.parties.sides import Sides
from clauselab.documents.clean import CleanText
from clauselab.extraction.result import Passage
from clauselab.reviews.checks import (
    balance,
    figures,
    laws,
    periods,
    placeholders,
    timeline,
    wording,
)
from clauselab.reviews.checks.candidate import Candidate
from clauselab.reviews.checks.checklist import Check, checklist
from clauselab.reviews.checks.defined_terms import definitions, usage
from clauselab.reviews.checks.structure import attachments, items, numbering, references
from clauselab.reviews.finding import Finding, Kind, Rewrite, Risk, ScoreParts, point_after
from clauselab.reviews.rewrites import fit_wording, insertion, smallest_edit
from clauselab.reviews.scoring import Search, settle, with_evidence

_CHECKS = (
    *(references, attachments, numbering, items),
    *(figures, placeholders, usage, definitions),
    *(laws, periods, timeline),
)
_RESTS_ON_ABSENCE = {
    "no-such-clause", "no-such-attachment", "skipped-number", "undefined-term", "drifting-term",
    "uncapped-one-way-indemnity", "one-way-indemnity", "one-way-limit", "unilateral-exit",
}  # fmt: skip


def check_drafting(
    contract: Contract,
    sides: Sides | None = None,
    *,
    search: Search | None = None,
    skip: Collection[str] = (),
) -> tuple[Finding, ...]:
    """Every candidate, accepted or not, worst first.

    A provision is never called missing if `skip` names its clause type. `sides` say who we are, so
    that no rewrite gives away a right of ours.
    """
    sides = sides or contract.sides()
    candidates = [
        *(candidate for module in _CHECKS for candidate in module.check(contract)),
        *wording.check(contract, sides),
        *balance.check(contract, sides),
        *wording.missing(contract, skip),
    ]
    findings = (_finding(contract.clean, candidate, sides, search) for candidate in candidates)
    return tuple(sorted(findings, key=lambda finding: finding.rank))


def _finding(
    clean: CleanText, candidate: Candidate, sides: Sides, search: Search | None
) -> Finding:
    entry = checklist()[candidate.rule]
    parts = ScoreParts(
        round(candidate.confidence, 4), document_consistency=round(candidate.consistency, 4)
    )
    detail = candidate.detail
    if not clean.document.complete and entry.name in _RESTS_ON_ABSENCE:
        parts = ScoreParts(round(candidate.confidence / 2, 4), document_consistency=0.0)
        detail = "Part of the file went unread, and may hold what seems to be missing."
    finding = Finding(
        entry.kind,
        entry.name,
        entry.risk,
        candidate.summary,
        f"{detail} {entry.guidance}".lstrip(),
        tuple(
            Passage.of(clean.span(where), round(candidate.confidence, 4))
            for where in candidate.where
        ),
        parts=parts,
        rewrite=_rewrite(clean, candidate, entry),
    )
    if candidate.side and sides.are_guessed:
        finding = replace(finding, rewrite=None)
    elif candidate.side and (candidate.side == sides.us) == (entry.holder == "gains"):
        rationale = f"This favours our side. {finding.rationale}"
        finding = replace(
            finding, risk=Risk.LOW, rationale=rationale, rewrite=None, favours_us=True
        )
    return settle(with_evidence(finding, search))


def _rewrite(clean: CleanText, candidate: Candidate, entry: Check) -> Rewrite | None:
    reason = f"{candidate.summary}. {candidate.detail}".rstrip()
    if candidate.fix:
        first, *others = (
            smallest_edit(
                clean.document, Passage.of(clean.span(where)), words, reason, entry.comment
            )
            for where, words in (candidate.fix, *candidate.further_fixes)
        )
        return replace(first, elsewhere=tuple(other.edits[0] for other in others))
    if entry.wording and entry.kind is Kind.MISSING_PROVISION:
        heading = entry.heading or entry.clause or entry.title
        return insertion(clean.document, heading, entry.wording, reason, entry.comment)
    if entry.wording and candidate.side:
        added = " " + fit_wording(entry.wording, {"party": candidate.side.label})
        return Rewrite(
            point_after(Passage.of(clean.span(candidate.where[0]))), added, reason, entry.comment
        )
    return None
