"""Conditions on where the customer is, by which standard terms choose between laws."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.places import Place, find_places

_FLAGS = re.VERBOSE | re.IGNORECASE
_CUSTOMER = "customer|client|licensee|subscriber|buyer|user"
_CONDITION = re.compile(  # "if Customer is located outside the EU"; "for customers in Canada"
    rf"""\b(?: (?:if|where|when|unless) \s (?:the\s)?
              (?:you|your|it|its|{_CUSTOMER})\b [^.;,]{{0,60}}?
            | for \s (?:all\s|any\s|an?\s)? (?:{_CUSTOMER}|those)s?\b
              [^.;,]{{0,40}}? )
    \s (?:in|within|outside|of(?=\s(?:the\s)?(?-i:[A-Z]))) \s (?:of\s)? (?:the\s|an?\s)?
    (?: (?:member\sstate|country|countries)\s(?:of|in|outside|other\sthan)\s(?:the\s)?
      | any\scountry\s(?:outside|other\sthan)\s(?:the\s)? )?
    (?P<where> (?: (?-i:[A-Z]) (?:\.[A-Z]\b\.?|[\w-])*+
                   (?: (?: ,?\s(?:or|and|&|of)\s | ,?\s | / ) (?:in\s)?
                       (?:(?:a|any)\scountry\s(?:located\s)?(?:in|of)\s)? (?:the\s)?
                       (?=(?-i:[A-Z])) (?!(?:\w+\s){{1,2}}law|this|these|the\s(?:agreement|law)) )?
               ){{1,40}} )
    (?P<unread> [\s,(]+ (?:except|excluding|other\sthan|but\snot) \b [^,;.)]*
                 | \s(?:or|and)\s (?!by\b|if\b|otherwise|the\slaws?\b|\() )?""",
    _FLAGS,
)
_NEGATION = re.compile(r"\b(?:not|outside|other\sthan)\b", _FLAGS)
_OTHERWISE = re.compile(r"[;.]|\b(?:but|except|however|provided|or|and|otherwise)\b", _FLAGS)
_IN_WHICH_CASE = re.compile(r"\W*(?:in\s(?:which|that)\scase|then)\b", _FLAGS)
_FILLER = re.compile(r"\b(?:the|or|and|of|an?|any|country|located|in)\b|\W", _FLAGS)
_TABLE = re.compile(
    r"^(?P<heads> [^\n|]{0,200}+ \| [^\n]*+ ) (?P<rows> (?: \n{1,2} [^\n|]*+ \| [^\n]*+ )++ )",
    re.VERBOSE | re.MULTILINE,
)
_ROW = re.compile(r"[^\n]+")
_WHERE_COLUMN = re.compile(
    r"domicil | \b(?:customer|client|your?)\b .{0,40} (?:locat|countr|region|address|based|resid)",
    _FLAGS,
)
_LAW_COLUMN = re.compile(r"\blaws?\b", _FLAGS)
_ELSEWHERE = re.compile(r"\b(?:rest\sof|elsewhere|else|other(?!\sthan))\b", _FLAGS)
_OUTSIDE = re.compile(r"\s* (?:any\w*\s(?:country\s)?)? (?:outside|other\sthan)\b", _FLAGS)
_EXCEPT = re.compile(r"\b(?:except|excluding|other\sthan|not)\b", _FLAGS)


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


_UNKNOWN = Location(frozenset(), None, False)


def without_conditions(text: str) -> str:
    """The text with spaces for them, since where the customer is names no law."""
    return _CONDITION.sub(lambda condition: " " * len(condition[0]), text)


def locations_for(text: str, laws: Sequence[Mention[Place]]) -> list[Location | None]:
    """For each law in a passage, the condition that stands before it or straight after it."""
    found: list[Location | None] = [None] * len(laws)
    for match in _CONDITION.finditer(text):
        following = sum(law.start < match.start() for law in laws)
        trails = (
            following
            and found[following - 1] is None
            and not _OTHERWISE.search(text, laws[following - 1].end, match.start())
            and not _IN_WHICH_CASE.match(text, match.end())
        )
        if trails:
            found[following - 1] = _condition(match, match[0].lower().startswith("unless"))
        elif following < len(laws):
            found[following] = _condition(match, False)
    return found


def laws_by_row(text: str) -> Iterator[tuple[Mention[Place], Location | None]]:
    """Each row's law, in a table with a column for where the customer is and one for the law."""
    for table in _TABLE.finditer(text) if " | " in text else ():
        heads = table["heads"].split("|")
        where = next((n for n, head in enumerate(heads) if _WHERE_COLUMN.search(head)), None)
        law = next((n for n, head in enumerate(heads) if _LAW_COLUMN.search(head)), None)
        if where is None or law is None or where == law:
            continue
        for row in _ROW.finditer(text, *table.span("rows")):
            cells = row[0].split("|")
            if len(cells) == len(heads) and (places := find_places(cells[law])):
                start = row.start() + sum(len(cell) + 1 for cell in cells[:law])
                yield places[0].moved(start), _in_cell(cells[where])


def _in_cell(cell: str) -> Location | None:
    """None for the row that takes in everyone else."""
    if _ELSEWHERE.search(cell):
        return None
    outside = _OUTSIDE.match(cell)
    if _EXCEPT.search(cell, outside.end() if outside else 0):
        return _UNKNOWN
    return _location(cell[outside.end() :] if outside else cell, bool(outside))


def _condition(match: re.Match[str], is_reversed: bool) -> Location:
    is_outside = bool(_NEGATION.search(match.string, match.start(), match.start("where")))
    return _UNKNOWN if match["unread"] else _location(match["where"], is_outside != is_reversed)


def _location(where: str, is_outside: bool) -> Location:
    countries, unsure = set[str](), set[str]()
    for pattern, members, borderline in _regions():
        where, count = pattern.subn(" ", where)
        if count:
            countries.update(members)
            unsure.update(borderline)
    for place in reversed(find_places(where)):
        (unsure if place.value.country else countries).add(place.value.country or place.value.name)
        where = where[: place.start] + where[place.end :]
    known = None if _FILLER.sub("", where) else frozenset(unsure)
    return Location(frozenset(countries), known, is_outside)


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
