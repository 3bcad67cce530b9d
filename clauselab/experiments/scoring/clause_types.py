"""Score clause types on contracts whose every passage was tagged. A hit needs the right quote."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from clauselab.clauses.clause import Status
from clauselab.experiments.questions.contracts import TaggedContract
from clauselab.extraction.pipeline import read_contract
from clauselab.extraction.settings import Settings
from clauselab.extraction.statements.clause_types import tags_by_type


@dataclass(frozen=True)
class TypeScore:
    present: int = 0
    found: int = 0
    hits: int = 0
    """Found, with a best quote that overlaps a passage of that type."""

    @classmethod
    def total(cls, scores: Iterable["TypeScore"]) -> "TypeScore":
        return cls(*map(sum, zip(*((s.present, s.found, s.hits) for s in scores), strict=True)))

    @property
    def precision(self) -> float | None:
        return self.hits / self.found if self.found else None

    @property
    def recall(self) -> float | None:
        return self.hits / self.present if self.present else None

    @property
    def f1(self) -> float | None:
        return 2 * self.hits / (self.present + self.found) if self.present + self.found else None


def score_types(contracts: Iterable[TaggedContract], settings: Settings) -> dict[str, TypeScore]:
    """For each type that has statements, as `extract` finds it. `unsure` is not found."""
    counts = defaultdict[str, Counter[str]](Counter)
    for contract in contracts:
        clauses = read_contract(contract.document, settings).clauses
        for name, tags in tags_by_type().items():
            is_found = clauses[name].status is Status.FOUND
            is_hit = is_found and any(map(clauses[name].spans[0].overlaps, contract.spans(tags)))
            is_present = any(tag in contract.passages for tag in tags)
            counts[name].update(present=int(is_present), found=int(is_found), hits=int(is_hit))
    return {name: TypeScore(**each) for name, each in counts.items()}
