"""What stands beside a contract: its findings and its clauses, grouped as a reviewer needs them."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from clauselab.clauses.mention import tidy
from clauselab.documents.layout import boxes_between
from clauselab.extraction.answers import ANSWERED
from clauselab.extraction.clause import Status
from clauselab.extraction.result import Passage, Verdict
from clauselab.reviews.judgement import Outcome
from clauselab.web.contracts import Contract
from clauselab.web.corrections import Item

FOLDED = ("Not found", "Unknown", "Meets the playbook", "Rejected", "Weak candidates")
FINDING_GROUPS = ("Against the playbook", "Needs review", "Drafting", *FOLDED[2:])
CLAUSE_GROUPS = ("Key terms", "Other clauses", "Unsure", *FOLDED[:2])


class Group(NamedTuple):
    heading: str
    members: list[Item] | list[tuple[str, Verdict]]

    @property
    def folded(self) -> bool:
        return self.heading in FOLDED


@dataclass(frozen=True)
class Panel:
    contract: Contract

    @property
    def findings(self) -> list[Group]:
        groups: dict[str, list[Item]] = {heading: [] for heading in FINDING_GROUPS}
        for item in sorted(self.contract.items, key=lambda i: i.finding.rank if i.finding else ()):
            groups[self._finding_group(item)].append(item)
        return [Group(*group) for group in groups.items() if group[1]]

    @property
    def clauses(self) -> list[Group]:
        groups: dict[str, list[tuple[str, Verdict]]] = {heading: [] for heading in CLAUSE_GROUPS}
        verdicts = self.contract.result.clauses
        for name in dict.fromkeys([*ANSWERED, *sorted(verdicts)]):
            if name in verdicts:
                groups[_clause_group(name, verdicts[name])].append((name, verdicts[name]))
        return [Group(*group) for group in groups.items() if group[1]]

    def decision(self, key: str) -> str:
        return decided.action if (decided := self.contract.corrections.get(key)) else ""

    def boxes(self, span: Passage) -> str:
        """Page, left, top, width and height of each printed line. An insertion marks its place."""
        start = min(span.start, span.end - 1)
        found = boxes_between(self.contract.document.printed_lines, start, span.end)
        sides = ((b.page, b.left, b.top, b.right - b.left, b.bottom - b.top) for b in found)
        return json.dumps([[round(value, 1) for value in box] for box in sides])

    def precedent(self, item: Item) -> str:
        """The clause as it would read if the other side agreed."""
        rewrite = item.finding.rewrite if item.finding and item.is_fault else None
        if not rewrite:
            return tidy(item.spans[0].text) if item.spans else ""
        text, old = self.contract.document.text, rewrite.span
        around = (span for span in item.spans if span.start <= old.start < old.end <= span.end)
        span = next(around, old)
        return tidy(text[span.start : old.start] + rewrite.replacement + text[old.end : span.end])

    def _finding_group(self, item: Item) -> str:
        if self.decision(item.key) == "rejected":
            return "Rejected"
        if not item.judgement:
            return "Drafting" if item.is_fault else "Weak candidates"
        settled = {Outcome.COMPLIANT: "Meets the playbook", Outcome.NEEDS_REVIEW: "Needs review"}
        return settled.get(item.judgement.outcome, "Against the playbook")


def _clause_group(name: str, verdict: Verdict) -> str:
    if not verdict.spans:
        return "Not found" if verdict.status is Status.ABSENT else "Unknown"
    if name in ANSWERED:
        return "Key terms"
    return "Other clauses" if verdict.status is Status.FOUND else "Unsure"
