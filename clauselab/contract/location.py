"""Conditions on where the customer is, by which standard terms choose between laws."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.places import Place, find_places

_FLAGS = re.VERBOSE | re.IGNORECASE
CONDITION = re.compile(  # "if Customer is located outside the EU"; "for customers in Canada"
    r"""\b(?: (?:if|where|when|unless) \s (?:the\s)?
              (?:you|your|it|its|customer|client|licensee|subscriber|buyer|user)\b [^.;,]{0,60}?
            | for \s (?:all\s|any\s|an?\s)? (?:customer|client|licensee|subscriber|buyer|user|those)s?\b
              [^.;,]{0,40}? )
    \s (?:in|within|outside|of(?=\s(?:the\s)?(?-i:[A-Z]))) \s (?:of\s)? (?:the\s|an?\s)?
    (?: (?:member\sstate|country|countries)\s(?:of|in|outside|other\sthan)\s(?:the\s)?
      | any\scountry\s(?:outside|other\sthan)\s(?:the\s)? )?
    (?P<where> (?: (?-i:[A-Z]) (?:\.[A-Z]\b\.?|[\w-])*+
                   (?: (?: ,?\s(?:or|and|&|of)\s | ,?\s | / ) (?:the\s)?
                       (?=(?-i:[A-Z])) (?!(?:\w+\s){1,2}law|this|these|the\s(?:agreement|law)) )?
               ){1,40} )
    (?P<exception> [\s,(]+ (?:except|excluding|other\sthan|but\snot) \b [^,;.)]* )?""",
    _FLAGS,
)
_NEGATION = re.compile(r"\b(?:not|outside|other\sthan)\b", _FLAGS)
_OTHERWISE = re.compile(r"[;.]|\b(?:but|except|however|provided|or|and|otherwise)\b", _FLAGS)
_IN_WHICH_CASE = re.compile(r"\W*(?:in\s(?:which|that)\scase|then)\b", _FLAGS)
_FILLER = re.compile(r"\b(?:the|or|and|of)\b|\W", _FLAGS)


@dataclass(frozen=True)
class Location:
    """The countries that a condition names."""

    countries: frozenset[str]
    unsure: frozenset[str] | None
    """Those of which it names only a part; None if it names a region that is not known here."""
    is_outside: bool

    def holds_for(self, country: str) -> bool | None:
        """None where that cannot be told."""
        if country not in self.countries and (self.unsure is None or country in self.unsure):
            return None
        return (country in self.countries) != self.is_outside


def without_conditions(text: str) -> str:
    """The text with spaces for them, since where the customer is names no law."""
    return CONDITION.sub(lambda condition: " " * len(condition[0]), text)


def locations_for(text: str, laws: Sequence[Mention[Place]]) -> list[Location | None]:
    """For each law in a passage, the condition that stands before it or straight after it."""
    found: list[Location | None] = [None] * len(laws)
    for match in CONDITION.finditer(text):
        following = sum(law.start < match.start() for law in laws)
        trails = (
            following
            and found[following - 1] is None
            and not _OTHERWISE.search(text, laws[following - 1].end, match.start())
            and not _IN_WHICH_CASE.match(text, match.end())
        )
        if trails:
            found[following - 1] = _location(match, match[0].lower().startswith("unless"))
        elif following < len(laws):
            found[following] = _location(match, False)
    return found


def _location(match: re.Match[str], is_reversed: bool) -> Location:
    where, countries, unsure = match["where"], set[str](), set[str]()
    for pattern, members, borderline in _regions():
        where, count = pattern.subn(" ", where)
        if count:
            countries.update(members)
            unsure.update(borderline)
    for place in reversed(find_places(where)):
        (unsure if place.value.country else countries).add(place.value.country or place.value.name)
        where = where[: place.start] + where[place.end :]
    is_outside = bool(_NEGATION.search(match.string, match.start(), match.start("where")))
    if match["exception"]:
        return Location(frozenset(), None, is_outside)
    known = None if _FILLER.sub("", where) else frozenset(unsure)
    return Location(frozenset(countries), known, is_outside != is_reversed)


@cache
def _regions() -> list[tuple[re.Pattern[str], list[str], list[str]]]:
    """Each region's names, its countries, and those that only some people count in it."""
    data = tomllib.loads(Path(__file__).with_name("regions.toml").read_text(encoding="utf-8"))
    return [
        (
            re.compile(rf"\b(?:{'|'.join(map(re.escape, region['names']))})(?!\w)", re.IGNORECASE),
            [*region["countries"], *data.get(region.get("includes"), {}).get("countries", ())],
            region.get("borderline", []),
        )
        for region in data.values()
    ]
