"""Measure clause types that are found by example, by treating CUAD's categories as a user's own.

Each category gets its name, its description and four gold sentences as examples, and nothing else.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from clauselab.clauses.catalogue import ClauseType, cuad_catalogue
from clauselab.clauses.clause import Status
from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from clauselab.documents.text import tidy
from clauselab.experiments.markdown import figure
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.model.phrases import PHRASE_TYPES
from clauselab.extraction.statements.by_example import find_by_example
from clauselab.extraction.statements.masking import Mask
from clauselab.extraction.statements.model import StatementModel, statement_model
from clauselab.extraction.statements.reading import StatementReading

HEADER = ("Status", "Questions", "Has the clause", "Quotes the clause")
EXAMPLES = 4


@dataclass(frozen=True)
class StatusCount:
    """How many questions got one status, how many had the clause, and how many quoted it."""

    status: Status
    questions: int
    present: int
    quoted: int


def pretend_types(contracts: Sequence[LabelledContract], seed: int = 0) -> list[ClauseType]:
    """Each category that is made of sentences, with examples drawn from these contracts."""
    draw, types = random.Random(seed), []
    for category in cuad_catalogue():
        firsts = [span for c in contracts for span in c.gold.get(category.name, ())[:1]]
        pool = [tidy(span.text) for span in firsts if 60 < len(span) < 350]
        if category.name not in PHRASE_TYPES and len(pool) >= EXAMPLES:
            types.append(replace(category, examples=tuple(draw.sample(pool, EXAMPLES))))
    return types


def read_by_rules(document: Document, model: StatementModel) -> StatementReading:
    return StatementReading(document, Mask.of(Contract(document).sides()), model)


def measure(
    sources: Sequence[LabelledContract], contracts: Sequence[LabelledContract]
) -> list[StatusCount]:
    """Take the examples from some contracts, and look in others."""
    types, questions = pretend_types(sources), []
    for contract in contracts:
        reading = read_by_rules(contract.document, statement_model())
        questions += [(find_by_example(reading, t), contract.gold[t.name]) for t in types]
    tallies = []
    for status in (Status.FOUND, Status.UNSURE, Status.ABSENT):
        some = [(clause.spans, gold) for clause, gold in questions if clause.status is status]
        quoted = sum(any(s.overlaps(g) for s in spans for g in gold) for spans, gold in some)
        tallies.append(StatusCount(status, len(some), sum(bool(gold) for _, gold in some), quoted))
    return tallies


def rows(tallies: Sequence[StatusCount]) -> list[tuple[str, int, str, str]]:
    return [
        (t.status, t.questions, figure(t.present / t.questions), figure(t.quoted / t.questions))
        for t in tallies
        if t.questions
    ]
