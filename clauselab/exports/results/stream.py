"""What each export of `extract` is given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from clauselab.clauses.answer import ANSWERED
from clauselab.clauses.catalogue import ClauseType
from clauselab.extraction.result import Result

NOT_MEASURED = "* Its accuracy has not been measured."


@dataclass(frozen=True)
class ResultStream:
    results: Iterable[Result]
    """To be read once, so that no export holds more than a file at a time."""
    clauses: Sequence[ClauseType]
    skipped: Mapping[str, str] = field(default_factory=dict)

    @property
    def labels(self) -> dict[str, str]:
        """Each type's heading, by name, with the types that have answers first."""
        rank = {name: index for index, name in enumerate(ANSWERED)}
        ordered = sorted(self.clauses, key=lambda clause: rank.get(clause.name, len(rank)))
        return {c.name: c.name if c.measured else f"{c.name}*" for c in ordered}
