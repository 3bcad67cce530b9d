"""The clause types that clauselab knows, loaded from data."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from clauselab.errors import UsageError


@dataclass(frozen=True)
class ClauseType:
    name: str
    description: str


class Catalogue:
    """Clause types in display order, looked up by name in any letter case."""

    def __init__(self, types: Iterable[ClauseType]) -> None:
        self._types = {_key(clause.name): clause for clause in types}

    def __iter__(self) -> Iterator[ClauseType]:
        return iter(self._types.values())

    def __len__(self) -> int:
        return len(self._types)

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._types

    def __getitem__(self, name: str) -> ClauseType:
        if name in self:
            return self._types[_key(name)]
        nearest = self._types[get_close_matches(_key(name), self._types, n=1, cutoff=0)[0]]
        raise UsageError(f"unknown clause type {name!r}; did you mean {nearest.name!r}?")


@cache
def cuad_catalogue() -> Catalogue:
    """CUAD's 41 categories, in the data set's order and spelling."""
    entries = tomllib.loads(Path(__file__).with_name("cuad.toml").read_text(encoding="utf-8"))
    return Catalogue(ClauseType(**entry) for entry in entries["clause"])


def _key(name: str) -> str:
    return " ".join(name.casefold().split())
