"""Search the whole contract again by other means: trained models, headings and looser words."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from clauselab.clauses.clause import Status
from clauselab.contract.parties.sides import Sides
from clauselab.reviews.nli import CUES
from clauselab.reviews.playbooks.queries import Index
from clauselab.reviews.playbooks.schema import Pattern
from clauselab.reviews.policy.statements import Statement, Statements, marked

if TYPE_CHECKING:
    from clauselab.reviews.nli.model import Inference

ITEM = re.compile(r"(?<=\s)\((?:[a-z]|[ivx]{2,4}|[A-Z])\)\s")
POSSIBLE, SURE = 0.18, 0.9
"""The probabilities at which the NDA model gives a lead, and at which it may decide alone."""
CONSIDERED = 3


@dataclass(frozen=True)
class NliAnswer:
    """What the NDA model makes of one of ContractNLI's points."""

    entailed: float
    contradicted: float
    evidence: Statement


@dataclass(frozen=True, eq=False)
class SecondSearch:
    statements: Statements
    index: Index
    sides: Sides

    def leads(self, pattern: Pattern) -> list[Statement]:
        """Passages that may be the clause, the most promising first."""
        leads = []
        verdict = self.statements.contract.clauses.get(pattern.model or "")
        if verdict and verdict.status is Status.FOUND:
            leads += [self.statements.at(span.start, span.end) for span in verdict.spans]
        leads += self.statements.matching(self.index, pattern.again)
        if pattern.headings:
            leads += [s for s in self.statements.all if pattern.headings.matches(s.heading)]
        leads = [lead for lead in leads if self.bears_on(pattern, lead)]
        if (opinion := self.opinion(pattern)) and opinion.entailed >= POSSIBLE:
            leads.insert(0, opinion.evidence)
        return list({lead.span: lead for lead in leads}.values())

    def bears_on(self, pattern: Pattern, lead: Statement) -> bool:
        """A model points at something even where the contract has nothing on the subject."""
        words = marked(f"{lead.lead} {lead.text}", self.sides)
        return bool(lead.text.strip()) and (not pattern.about or pattern.about.matches(words))

    def opinion(self, pattern: Pattern) -> NliAnswer | None:
        if pattern.model not in CUES or not self.statements.all:
            return None
        point = list(CUES).index(pattern.model)
        owners, inference = self._inference
        entailed, contradicted, _ = inference.labels[point].tolist()
        best = [owners[row] for row in (-inference.evidence[:, point]).argsort()[:CONSIDERED]]
        apt = next((statement for statement in best if self.bears_on(pattern, statement)), None)
        if not apt:  # Even so, to be sure of something is a lead.
            entailed = POSSIBLE if entailed >= SURE else 0
        return NliAnswer(entailed, contradicted, apt or best[0])

    @cached_property
    def _inference(self) -> "tuple[list[Statement], Inference]":
        from clauselab.reviews.nli.model import load_nli

        owners, texts = [], []
        for statement in self.statements.all:
            cuts = [0, *(item.start() for item in ITEM.finditer(statement.text)), None]
            texts += [statement.text[start:end] for start, end in pairwise(cuts)]
            owners += [statement] * (len(cuts) - 1)
        return owners, load_nli().infer(texts)
