"""The evidence for a finding, and whether its score is enough."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from clauselab.documents.words import stems
from clauselab.reviews.checks.checklist import SOURCE, Check, checklist, thresholds
from clauselab.reviews.finding import Evidence, Finding

Search = Callable[[str], Sequence[Evidence]]
"""Looks words up in the playbook."""

_SAME_RULE, _SAME_KIND, _SHARED_WORDS = 0.8, 0.5, 0.2
_LEAST_RELEVANCE = 0.5


def settle(finding: Finding) -> Finding:
    """Accept a finding if its score reaches the threshold for its kind."""
    return replace(finding, accepted=finding.score >= thresholds()[finding.kind])


def with_evidence(finding: Finding, search: Search | None = None) -> Finding:
    """Attach the closest entry of the checklist, and what the playbook says on the point."""
    entries = [entry for entry in checklist().values() if entry.kind is finding.kind]
    passages = [_evidence(entry, finding) for entry in entries]
    found = [max(passages, key=lambda passage: passage.relevance)] if passages else []
    if search:
        found += [p for p in search(finding.summary)[:1] if p.relevance >= _LEAST_RELEVANCE]
    # The checklist alone sets the part, so that a contract scores the same under any playbook.
    relevance = found[0].relevance if found else 0.0
    parts = finding.parts._replace(evidence_relevance=relevance)
    return replace(finding, evidence=tuple(found), parts=parts)


def _evidence(entry: Check, finding: Finding) -> Evidence:
    asked = stems(finding.summary)
    shared = len(asked & stems(f"{entry.title} {entry.guidance}")) / max(1, len(asked))
    relevance = (_SAME_RULE if entry.name == finding.rule else _SAME_KIND) + _SHARED_WORDS * shared
    return Evidence(SOURCE, entry.title, entry.guidance, round(relevance, 4))
