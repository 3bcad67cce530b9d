"""What stands beside a contract: its findings and its clauses, grouped as a reviewer needs them."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from clauselab.clauses.answer import ANSWERED
from clauselab.clauses.clause import Status
from clauselab.documents.layout import boxes_between
from clauselab.documents.text import tidy
from clauselab.extraction.result import Passage, Verdict
from clauselab.reviews.judgement import Outcome
from clauselab.web.decisions.corrections import ReviewItem, items
from clauselab.web.stored_file import StoredFile

POLICY, DOUBT, DRAFTING, ADDED = "Against the playbook", "Needs review", "Drafting", "Added by you"
COMPLIANT, WEAK, ABSENT, UNKNOWN = "Meets the playbook", "Weak candidates", "Not found", "Unknown"
FOLDED = (COMPLIANT, WEAK, ABSENT, UNKNOWN)
FINDING_GROUPS = (POLICY, DOUBT, DRAFTING, ADDED, COMPLIANT, WEAK)
CLAUSE_GROUPS = ("Key terms", "Other clauses", "Unsure", ABSENT, UNKNOWN)
CONTEXT = 60
"""Characters to show on either side of a rewrite."""


class PanelGroup(NamedTuple):
    heading: str
    members: list[ReviewItem] | list[tuple[str, Verdict]]

    @property
    def folded(self) -> bool:
        return self.heading in FOLDED


@dataclass(frozen=True)
class Panel:
    """A decision leaves an item where it stood, unless that would now hide it."""

    contract: StoredFile

    @property
    def findings(self) -> list[PanelGroup]:
        groups: dict[str, list[ReviewItem]] = {heading: [] for heading in FINDING_GROUPS}
        found = {item.key: item for item in items(self.contract.reading, {})}
        pairs = [(found.get(item.key, item), item) for item in self.contract.items]
        for before, now in sorted(pairs, key=lambda p: p[0].finding.rank if p[0].finding else ()):
            heading = ADDED if self.decision(now.key) == "added" else _finding_group(before)
            if heading in FOLDED and now.is_fault:
                heading = _finding_group(now)
            groups[heading].append(now)
        return [PanelGroup(*group) for group in groups.items() if group[1]]

    @property
    def clauses(self) -> list[PanelGroup]:
        groups: dict[str, list[tuple[str, Verdict]]] = {heading: [] for heading in CLAUSE_GROUPS}
        verdicts, found = self.contract.result.clauses, self.contract.reading.result.clauses
        for name in dict.fromkeys([*ANSWERED, *sorted(verdicts)]):
            if now := verdicts.get(name):
                placed = found[name] if name in found and found[name].spans else now
                groups[_clause_group(name, placed)].append((name, now))
        return [PanelGroup(*group) for group in groups.items() if group[1]]

    def decision(self, key: str) -> str:
        return decided.action if (decided := self.contract.corrections.get(key)) else ""

    def boxes(self, span: Passage) -> str:
        """Page, left, top, width and height of each printed line. An insertion marks its place."""
        start = min(span.start, span.end - 1)
        found = boxes_between(self.contract.document.printed_lines, start, span.end)
        sides = ((b.page, b.left, b.top, b.right - b.left, b.bottom - b.top) for b in found)
        return json.dumps([[round(value, 1) for value in box] for box in sides])

    def around(self, item: ReviewItem, reach: int | None = CONTEXT) -> tuple[str, str]:
        """The words of the quote before and after its rewrite."""
        assert item.finding and item.finding.rewrite
        old = item.finding.rewrite.span
        holding = (span for span in item.spans if span.start <= old.start < old.end <= span.end)
        span = next(holding, old)
        before, after = span.text[: old.start - span.start], span.text[old.end - span.start :]
        if reach and len(before) > reach:
            before = "… " + before[-reach:].partition(" ")[2]
        if reach and len(after) > reach:
            after = after[:reach].rpartition(" ")[0] + " …"
        return before, after

    def precedent(self, item: ReviewItem) -> str:
        """The clause as it would read if the other side agreed."""
        if not (item.finding and item.is_fault and item.finding.rewrite):
            return tidy(item.spans[0].text) if item.spans else ""
        return tidy(item.finding.rewrite.replacement.join(self.around(item, None)))


def _finding_group(item: ReviewItem) -> str:
    if not item.judgement:
        return DRAFTING if item.is_fault else WEAK
    settled = {Outcome.COMPLIANT: COMPLIANT, Outcome.NEEDS_REVIEW: DOUBT}
    return settled.get(item.judgement.outcome, POLICY)


def _clause_group(name: str, verdict: Verdict) -> str:
    if not verdict.spans:
        return ABSENT if verdict.status is Status.ABSENT else UNKNOWN
    if name in ANSWERED:
        return "Key terms"
    return "Other clauses" if verdict.status is Status.FOUND else "Unsure"
