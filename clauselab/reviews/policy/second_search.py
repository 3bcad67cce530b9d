"""Search the whole contract again by other means: trained models, headings and looser words."""

from dataclasses import dataclass
from functools import cached_property

from clauselab.clauses.clause import Status
from clauselab.clauses.statements import nda_points
from clauselab.contract.parties.sides import Sides
from clauselab.extraction.questions.evidence import ProvisionScores
from clauselab.extraction.questions.nda import nda_evidence
from clauselab.extraction.statements.masking import Mask
from clauselab.extraction.statements.model import statement_model
from clauselab.extraction.statements.reading import StatementReading, reading_of
from clauselab.reviews.playbooks.queries import Index
from clauselab.reviews.playbooks.schema import Pattern
from clauselab.reviews.policy.statements import Statement, Statements, marked

POSSIBLE, SURE = 0.18, 0.9
"""The probabilities at which the built-in model gives a lead, and at which it may decide alone."""
CONSIDERED = 3


@dataclass(frozen=True)
class NliAnswer:
    """What the built-in model makes of one of ContractNLI's points."""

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
        opinion = self.opinion(pattern)
        if opinion and opinion.entailed >= max(POSSIBLE, opinion.contradicted):
            leads.insert(0, opinion.evidence)
        return list({lead.span: lead for lead in leads}.values())

    def bears_on(self, pattern: Pattern, lead: Statement) -> bool:
        """A model points at something even where the contract has nothing on the subject."""
        words = marked(f"{lead.lead} {lead.text}", self.sides)
        return bool(lead.text.strip()) and (not pattern.about or pattern.about.matches(words))

    def opinion(self, pattern: Pattern) -> NliAnswer | None:
        """What the built-in model makes of the ContractNLI point that a pattern names."""
        if pattern.model not in nda_points() or not self._reading.provisions:
            return None
        evidence, reading = self._points[pattern.model], self._reading
        entailed, contradicted, _ = evidence.chances.tolist()
        log_odds = evidence.says if entailed >= contradicted else evidence.opposes
        best = [self.statements.at(q.start, q.end) for q in reading.quotes(log_odds, 0, CONSIDERED)]
        apt = next((statement for statement in best if self.bears_on(pattern, statement)), None)
        if not apt:  # Even so, to be sure of something is a lead.
            entailed = POSSIBLE if entailed >= SURE else 0
        return NliAnswer(entailed, contradicted, apt or best[0])

    @cached_property
    def _reading(self) -> StatementReading:
        return reading_of(self.statements.contract.document, Mask.of(self.sides), statement_model())

    @cached_property
    def _points(self) -> dict[str, ProvisionScores]:
        return nda_evidence(self._reading)
