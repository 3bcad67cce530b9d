"""The clause types that clauselab knows, loaded from data."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from clauselab.errors import UsageError
from clauselab.files import read_toml

FORMAT_VERSION = 1


@dataclass(frozen=True)
class ClauseType:
    name: str
    description: str
    examples: tuple[str, ...] = ()
    """Sentences that such a clause might hold, for a type that the model was not trained on."""
    group: str = "Your own"
    """The heading under which a long table lists it."""

    @property
    def measured(self) -> bool:
        """Whether the published figures cover it."""
        return not self.examples and (self.name in cuad_catalogue() or self.name in _commercial())


TERM = ClauseType(
    "Term", "How long the contract's first term lasts, as a length of time.", group="Key terms"
)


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
    return _shipped("cuad.toml")


@cache
def _commercial() -> Catalogue:
    return _shipped("commercial.toml")


def _shipped(file: str) -> Catalogue:
    entries = tomllib.loads(Path(__file__).with_name(file).read_text(encoding="utf-8"))
    return Catalogue(ClauseType(**entry) for entry in entries["clause"])


def full_catalogue(files: Iterable[Path] = ()) -> Catalogue:
    """CUAD's categories, Term, the other shipped types, and those in a user's files.

    A user's type takes the place of one of those others that has the same name.
    """
    own: dict[str, tuple[Path, ClauseType]] = {}
    for path in dict.fromkeys(files):
        for clause in _read_types(read_toml(path), path):
            if _key(clause.name) in own:
                first, _ = own[_key(clause.name)]
                raise UsageError(f"{path}: clause {clause.name!r} is already defined in {first}")
            own[_key(clause.name)] = path, clause
    return Catalogue(
        [*cuad_catalogue(), TERM, *_commercial(), *(clause for _, clause in own.values())]
    )


def _read_types(data: dict[str, Any], path: Path) -> list[ClauseType]:
    if str(version := data.pop("version", FORMAT_VERSION)) != str(FORMAT_VERSION):
        raise UsageError(f"{path}: version is {version!r}; this clauselab reads {FORMAT_VERSION}")
    entries = data.pop("clause", None)
    if not entries or not isinstance(entries, list) or not all(type(e) is dict for e in entries):
        raise UsageError(f"{path}: each clause type must start with a line that says [[clause]]")
    if data:
        raise UsageError(f"{path}: unknown key {next(iter(data))!r} outside any [[clause]]")
    return [_read_type(entry, f"{path}: clause {n}") for n, entry in enumerate(entries, 1)]


def _read_type(entry: dict[str, Any], where: str) -> ClauseType:
    name, description, examples = map(entry.get, keys := ("name", "description", "examples"))
    if _is_text(name):
        where += f" ({name!r})"
    if unknown := sorted(entry.keys() - keys):
        raise UsageError(f"{where}: unknown key {unknown[0]!r}; the keys are {', '.join(keys)}")
    for key in ("name", "description"):
        if not _is_text(entry.get(key)):
            raise UsageError(f'{where}: needs a {key}, as in {key} = "..."')
    if not isinstance(examples, list) or not examples or not all(map(_is_text, examples)):
        raise UsageError(f'{where}: needs example sentences, as in examples = ["...", "..."]')
    name, description, *examples = (
        " ".join(str(text).split()) for text in (name, description, *examples)
    )
    if name in Catalogue([*cuad_catalogue(), TERM]):
        raise UsageError(f"{where}: a built-in clause type has that name; choose another")
    return ClauseType(name, description, tuple(examples))


def _is_text(value: object) -> bool:
    return isinstance(value, str) and any(character.isalpha() for character in value)


def _key(name: str) -> str:
    return " ".join(name.casefold().split())
