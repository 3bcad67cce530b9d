"""The drafting checklist and the vocabulary, which are data that a lawyer can edit."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations
from pathlib import Path
from typing import Any

from clauselab.clauses.values.mention import cue
from clauselab.documents.words import Key, key_of, singular
from clauselab.reviews.finding import Kind, Risk

SOURCE = "checklist.toml"


@dataclass(frozen=True)
class Check:
    """One rule. The head of checklist.toml says what each field is for."""

    name: str
    kind: Kind
    risk: Risk
    title: str
    guidance: str
    comment: str = ""
    confidence: float = 0.8
    stems: tuple[str, ...] = ()
    pattern: re.Pattern[str] | None = None
    unless: re.Pattern[str] | None = None
    answered_by: re.Pattern[str] | None = None
    one_party: bool = False
    holder: str | None = None
    replacement: str | None = None
    clause: str | None = None
    needed_with: tuple[str, ...] = ()
    heading: str | None = None
    wording: str | None = None


@dataclass(frozen=True)
class Duty:
    """Something for which a contract should give one period."""

    name: str
    stem: str
    pattern: re.Pattern[str]
    unless: re.Pattern[str]
    general: bool = False

    def applies(self, before: str, after: str) -> bool:
        text = f"{before}#{after}"
        return (
            self.stem in text and bool(self.pattern.search(text)) and not self.unless.search(text)
        )


@dataclass(frozen=True)
class WordLists:
    not_terms: frozenset[str]
    name_openers: frozenset[str]
    needs_definition: frozenset[str]
    term_nouns: frozenset[str]
    synonyms: Mapping[str, frozenset[str]]
    aliases: Mapping[Key, Key]
    understood: frozenset[Key]
    set_phrases: frozenset[Key]
    opposites: frozenset[frozenset[str]]
    topics: Mapping[str, str]
    duties: tuple[Duty, ...]


@cache
def checklist() -> dict[str, Check]:
    def entry(name: str, kind: str, risk: str, **fields: Any) -> Check:
        return Check(name, Kind(kind), Risk(risk), **_compiled(fields))

    return {name: entry(name, **fields) for name, fields in _read(SOURCE)["rule"].items()}


@cache
def thresholds() -> dict[Kind, float]:
    return {kind: _read(SOURCE)["threshold"][kind] for kind in Kind}


@cache
def vocabulary() -> WordLists:
    data = _read("vocabulary.toml")
    synonyms: dict[str, frozenset[str]] = {}
    for group in map(_words, data["synonyms"]):
        synonyms |= {word: synonyms.get(word, frozenset()) | group for word in group}
    return WordLists(
        _words(data["not_terms"]),
        _words(data["name_openers"]),
        _words(data["needs_definition"]),
        _words(data["term_nouns"]),
        synonyms,
        {key_of(a): key_of(b) for pair in data["aliases"] for a, b in permutations(pair)},
        frozenset(map(key_of, data["understood"])),
        frozenset(map(key_of, data["set_phrases"])),
        frozenset(
            frozenset(pair) for row in data["opposites"] for pair in combinations(_words(row), 2)
        ),
        data["topics"],
        tuple(Duty(**_compiled(duty)) for duty in data["duty"]),
    )


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def _words(text: str) -> frozenset[str]:
    return frozenset(map(singular, text.split()))


def _compiled(entry: dict[str, Any]) -> dict[str, Any]:
    patterns = entry.keys() & {"pattern", "unless", "answered_by"}
    lists = {key: tuple(value) for key, value in entry.items() if isinstance(value, list)}
    return entry | lists | {key: cue(entry[key]) for key in patterns}
