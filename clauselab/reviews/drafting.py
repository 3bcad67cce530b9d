"""Run every drafting check on a contract, and make scored findings of what they report."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from types import MappingProxyType

from clauselab.contract.references import find_citations
from clauselab.documents.clean import Candidate, CleanText
from clauselab.documents.document import Document
from clauselab.documents.words import stems
from clauselab.extraction.result import Verdict
from clauselab.reviews.checks import (
    balance,
    figures,
    laws,
    periods,
    placeholders,
    timeline,
    wording,
)
from clauselab.reviews.checks.checklist import Check, checklist
from clauselab.reviews.checks.defined_terms import definitions, usage
from clauselab.reviews.checks.reading import Reading, read
from clauselab.reviews.checks.structure import attachments, items, numbering, references
from clauselab.reviews.finding import Finding, Kind, Rewrite, Risk, ScoreParts, passage, point_after
from clauselab.reviews.rewrites import fit_wording, insertion, smallest_edit
from clauselab.reviews.scoring import Search, settle, with_evidence

_RESTS_ON_ABSENCE = {
    "no-such-clause", "no-such-attachment", "skipped-number", "undefined-term", "drifting-term",
    "uncapped-one-way-indemnity", "one-way-indemnity", "one-way-limit", "unilateral-exit",
}  # fmt: skip


def check_drafting(
    document: Document,
    clauses: Mapping[str, Verdict] = MappingProxyType({}),
    *,
    party: str | None = None,
    role: str | None = None,
    search: Search | None = None,
    skip: Collection[str] = (),
) -> tuple[Finding, ...]:
    """Every candidate, accepted or not, worst first.

    A provision is never called missing if `clauses` has found it or `skip` names its clause type.
    `party` and `role` say which side we are, so that no rewrite gives away a right of ours.
    """
    reading = read(document)
    candidates = [*_candidates(reading), *wording.missing(reading.draft, clauses, skip)]
    ours = stems(f"{party or ''} {role or ''}")
    findings = (_finding(reading.draft, candidate, ours, search) for candidate in candidates)
    return tuple(sorted(findings, key=lambda finding: finding.rank))


def _candidates(reading: Reading) -> Iterator[Candidate]:
    draft, outline, glossary = reading.draft, reading.outline, reading.glossary
    citations = find_citations(outline)
    yield from references.check(outline, citations, glossary)
    yield from attachments.check(draft, citations, glossary)
    yield from numbering.check(outline)
    yield from items.check(draft)
    yield from figures.check(draft)
    yield from placeholders.check(outline)
    yield from usage.check(glossary)
    yield from definitions.check(outline, glossary)
    yield from laws.check(outline)
    yield from periods.check(outline, reading.periods)
    yield from timeline.check(outline, reading.days, reading.periods)
    yield from wording.check(draft)
    yield from balance.check(draft)


def _finding(
    draft: CleanText, candidate: Candidate, ours: frozenset[str], search: Search | None
) -> Finding:
    entry = checklist()[candidate.rule]
    parts = ScoreParts(
        round(candidate.confidence, 4), document_consistency=round(candidate.consistency, 4)
    )
    detail = candidate.detail
    if not draft.document.complete and entry.name in _RESTS_ON_ABSENCE:
        parts = ScoreParts(round(candidate.confidence / 2, 4), document_consistency=0.0)
        detail = "Part of the file went unread, and may hold what seems to be missing."
    finding = Finding(
        entry.kind,
        entry.name,
        entry.risk,
        candidate.summary,
        f"{detail} {entry.guidance}".lstrip(),
        tuple(
            passage(draft.span(where), round(candidate.confidence, 4)) for where in candidate.where
        ),
        parts=parts,
        rewrite=_rewrite(draft, candidate, entry),
    )
    if (
        ours
        and candidate.party
        and bool(stems(candidate.party) & ours) == (entry.holder == "gains")
    ):
        rationale = f"This favours our side. {finding.rationale}"
        finding = replace(
            finding, risk=Risk.LOW, rationale=rationale, rewrite=None, favours_us=True
        )
    return settle(with_evidence(finding, search))


def _rewrite(draft: CleanText, candidate: Candidate, entry: Check) -> Rewrite | None:
    reason = f"{candidate.summary}. {candidate.detail}".rstrip()
    if candidate.fix:
        first, *others = (
            smallest_edit(draft.document, passage(draft.span(where)), words, reason, entry.comment)
            for where, words in (candidate.fix, *candidate.further_fixes)
        )
        return replace(first, elsewhere=tuple(other.edits[0] for other in others))
    if entry.wording and entry.kind is Kind.MISSING_PROVISION:
        heading = entry.heading or entry.clause or entry.title
        return insertion(draft.document, heading, entry.wording, reason, entry.comment)
    if entry.wording and candidate.party:
        added = " " + fit_wording(entry.wording, {"party": candidate.party})
        return Rewrite(
            point_after(passage(draft.span(candidate.where[0]))), added, reason, entry.comment
        )
    return None
