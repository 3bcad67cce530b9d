"""What an export is given, and which function writes each format."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import IO

from clauselab.clauses.catalogue import ClauseType
from clauselab.exports.formats import Format
from clauselab.extraction.result import Result

NOT_MEASURED = "* Not measured on CUAD."


@dataclass(frozen=True)
class Report:
    results: Iterable[Result]
    """A stream that can be read once, so that no export holds more than a file at a time."""
    clauses: Sequence[ClauseType]
    skipped: Mapping[str, str] = field(default_factory=dict)

    @property
    def labels(self) -> dict[str, str]:
        """Each type's heading, by name, with the types that have answers first."""
        from clauselab.contract.answers import ANSWERED

        rank = {name: index for index, name in enumerate(ANSWERED)}
        ordered = sorted(self.clauses, key=lambda clause: rank.get(clause.name, len(rank)))
        return {clause.name: clause.name + "*" * (not clause.measured) for clause in ordered}

    def write(self, format: Format, file: IO[bytes]) -> None:
        import_module(f"{__package__}.{format}").write(self, file)
