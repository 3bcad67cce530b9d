"""States, provinces and countries, and which of them a clause names as its governing law."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from clauselab.clauses.values.mention import Mention

EUROPE = "the EU or EEA"

_WORD = re.compile(r"[^\W\d_]+")

_POLITY = r"""
    (?:the\ )? (?:(?:[a-z'’.]+\ ){0,2}
    (?:states?|commonwealth|province|republic|kingdom|territory|emirate|duchy|canton|country)
    \ (?:of\ )?)? (?:the\ ?)?
"""
# "the internal laws (not the law of conflicts) of the State of" Ohio; "Governing law:" Ohio
_LAW_OF = rf"""(?x)
    \b(?:laws?|statutes|legislation)\b
    (?: [^.;]{{0,120}}? \b(?:of|in|within|for)\b | \W{{0,3}} (?:(?:is|shall\ be|means)\b)? )
    \ ? {_POLITY} $
"""
# Ohio "substantive law"
_LAW = (
    r"(?:and welsh )?"
    r"(?:\(?(?:state|federal|substantive|internal|domestic|local|contract|common)\)? ){0,2}laws?\b"
)
# made in Ohio "and governed by the laws thereof"
_THEREOF = r"[^.;]*\blaws? (?:thereof|of (?:that|such|said) (?:state|country|province))"
# England "and" Wales; the United States "and the State of" Ohio
_ALSO = rf"(?x) ,?\ ? (?:and|&|or|and/or)? \ ? (?:of\ )? {_POLITY}"
# "duly organised under the laws of" Ohio
_FORMED = (
    r"\b(?:organi[sz]ed|incorporated|existing|formed|registered|established|standing)\b[^.;]{0,70}$"
)
# "the courts located in" Ohio
_FORUM = (
    r"\b(?:courts?|venue|arbitrat\w+|jurisdiction of|county|offices?)\b(?:(?!\blaws?\b)[^.;])*$"
)
# "shall not be governed by the laws of" Ohio
_REFUSED = r"\bnot (?:be )?(?:governed by|subject to) (?:the laws? of (?:the )?(?:\w+ of )?)?\s*$"
# a Delaware "corporation"
_ENTITY = r"(?:corporation|company|limited|general partnership|partnership|language|courts?)\b"


@dataclass(frozen=True)
class Place:
    name: str
    country: str | None = None
    """The country that a state or province belongs to; None for a country."""

    def __str__(self) -> str:
        return self.name

    @property
    def names(self) -> set[str]:
        """Its own, and for "England and Wales" those of both parts."""
        return {self.name, "England", "Wales"} if self.name == "England and Wales" else {self.name}

    def holds(self, other: "Place") -> bool:
        """Whether the other is this place, or lies within it."""
        within = {other.country, EUROPE if other.name in _data()["europe"]["members"] else None}
        return self.name in within or not self.names.isdisjoint(other.names)

    def agrees_with(self, other: "Place") -> bool:
        """Texas agrees with the United States, and England with England and Wales."""
        return bool(self.names & {*other.names, other.country} or self.country == other.name)


def find_places(text: str, with_europe: bool = False) -> list[Mention[Place]]:
    """Every place that the text names, in order. Data can be in Europe, but it has no one law."""
    names = _names(with_europe)
    words = list(_WORD.finditer(text))
    spellings = [word[0] for word in words]
    found: list[Mention[Place]] = []
    for first, word in enumerate(words):
        if found and word.start() < found[-1].end:
            continue
        for run, place in names.get(word[0].casefold(), ()):
            written = spellings[first : first + len(run)]
            if len(written) == len(run) and all(map(_spells, written, run)):
                found.append(Mention(place, word.start(), words[first + len(run) - 1].end()))
                break
    return found


def distinct_places(text: str) -> list[Mention[Place]]:
    """The same with Europe, less the country around a state. England and Wales are one."""
    found = find_places(text, with_europe=True)
    countries = {mention.value.country for mention in found}
    places: list[Mention[Place]] = []
    for mention in (mention for mention in found if mention.value.name not in countries):
        if places and (places[-1].value.name, mention.value.name) == ("England", "Wales"):
            both = Place("England and Wales", mention.value.country)
            mention = Mention(both, places.pop().start, mention.end)
        places.append(mention)
    return places


def forum_places(text: str) -> list[Mention[Place]]:
    """The places whose courts a clause names."""
    return [
        mention
        for mention in distinct_places(text)
        if re.search(_FORUM, mention.before(text, 160)) or "court" in mention.after(text, 20)
    ]


def governing_places(text: str) -> list[Mention[Place]]:
    """The places whose law a clause chooses, in order, and each once.

    A place of incorporation or a court's seat is none, nor is the country around a chosen state.
    """
    chosen: list[Mention[Place]] = []
    for mention in find_places(text):
        before, after = mention.before(text, 160), mention.after(text, 40)
        listed = chosen and re.fullmatch(
            _ALSO, mention.before(text, mention.start - chosen[-1].end)
        )
        formed = re.search(_FORMED, before) and "govern" not in before
        if formed or re.match(_ENTITY, after) or re.search(_REFUSED, before + " "):
            continue
        if (
            re.match(_LAW, after)
            or re.match(_THEREOF, mention.after(text, 110))
            or listed
            or _follows_law(before)
        ):
            chosen.append(mention)
    covered = {mention.value.country for mention in chosen}
    firsts = {m.value: m for m in reversed(chosen) if m.value.name not in covered}
    return sorted(firsts.values(), key=lambda mention: mention.start)


def named_places(text: str) -> frozenset[str]:
    """The places in a bare answer, for comparing two: "Ontario, Canada" gives {"Ontario"}."""
    places = {mention.value for mention in find_places(text)}
    return frozenset({place.name for place in places} - {place.country or "" for place in places})


def _follows_law(before: str) -> bool:
    return bool(re.search(_LAW_OF, before)) and not re.search(_FORUM, before)


def _spells(written: str, word: str) -> bool:
    return written == word if word.isupper() else written.casefold() == word.casefold()


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("places.toml").read_text(encoding="utf-8"))


@cache
def _names(with_europe: bool) -> dict[str, list[tuple[list[str], Place]]]:
    """Each name as a run of words, by its first word, longest first."""
    data = _data()
    countries = data["countries"] | ({EUROPE: data["europe"]["names"]} if with_europe else {})
    runs = [
        (_WORD.findall(spelling), Place(name, country))
        for country, places in [(None, countries), *data["regions"].items()]
        for name, others in places.items()
        for spelling in (name, *others)
    ]
    names: dict[str, list[tuple[list[str], Place]]] = {}
    for run, place in sorted(runs, key=lambda pair: -len(pair[0])):
        names.setdefault(run[0].casefold(), []).append((run, place))
    return names
