"""A value is read whole or not at all: the one guard that every grammar's reading must pass.

A grammar matches what it understands. If more of the same phrase stands beside the match, the
value is `Gap.UNREAD`, and its doubt says why.
"""

import calendar
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.numbers import SCALES, Gap
from clauselab.documents.numerals import CARDINALS, ORDINALS
from clauselab.documents.text import tidy

T = TypeVar("T")

RANGE = "it is a range or a choice"
MALFORMED = "its digits or separators make no one number"
UNKNOWN_PART = "part of it is not understood"
FRACTION_SIGNS = "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"

_WORD = rf"\b(?:{'|'.join(CARDINALS | SCALES)}|lakhs?|crores?|dozen|half|quarters?|thirds)(?![a-z])"
_ORDINAL = rf"(?: \b(?:{'|'.join(ORDINALS)}) | \d{{1,2}}(?:st|nd|rd|th) ) \b"
_MONTH = rf"(?:{'|'.join([*calendar.month_name[1:], *calendar.month_abbr[1:]])})"
_NO_LABEL = "".join(
    rf"(?<!{label}\s)" for label in ("section", "clause", "article", "schedule", "exhibit")
)
_DIGITS = rf"""(?: (?<![\d.,/$€£¥₹]) {_NO_LABEL} (?!(?:19|20)\d\d\b) \d(?:[\d.,/]*\d)?
    | [{FRACTION_SIGNS}] )"""
"""Not a year, nor the number of a clause."""
_NUMBER = rf"(?: {_DIGITS} | {_WORD} ) (?:\s?\([\d.,]+\))?"
_TO = r"(?: \ ?[-‐‑–—~/]\ ? | -?\s+(?:to|through)\s+ | -to- )"
_OR = r"-?,?\s+(?:and/)?or\s+"
_SIGN = r"(?: [a-z]{0,3}[$€£¥₹] | rs\.? | (?-i:[A-Z]{3}) ) \s?"
_SCALE = r"""(?: (?:[mb]|tr|quadr|z)il+i*[hj]?[oõa][nrelo]\w* | [mb]il+[es]? | thou(?:sands?)? | tsd
    | tausend | hundreds? | dozen | grand | bio | tr?n | lakhs? | crores? | arabs? | wan
    | (?-i:[BLT])(?![&.'’-]\w) ) \b"""
_MARK = r"[^\w\s()\[\]$€£¥₹|;]"
"""Whatever may join two runs of digits."""
_NO_UNIT = r"(?! \s?(?:%|day|week|month|year) )"
_OWN_MEASURE = r"""(?: [%€£$×] | (?<![a-z]) (?: x | times | per\s?cent | (?:day|week|month|year)s?
    | (?:dollar|euro|pound|rupee)s? | USD | EUR | GBP | of | the ) \b )"""
"""What makes a second number a value of its own: $100 or 12 "months" of fees."""
_OF_SOMETHING_ELSE = r"(?! \s(?:of|the)\b | [\s-]part | \sparty )"


class Leftover(NamedTuple):
    """More of a value's phrase, just before the value or just after it."""

    pattern: re.Pattern[str]
    is_before: bool
    reason: str


def _before(pattern: str, reason: str) -> Leftover:
    return Leftover(re.compile(rf"(?:{pattern})\Z", re.VERBOSE | re.IGNORECASE), True, reason)


def _after(pattern: str, reason: str) -> Leftover:
    return Leftover(re.compile(pattern, re.VERBOSE | re.IGNORECASE), False, reason)


BEFORE_A_NUMBER = (
    _before(rf"(?:{_NUMBER}|{_ORDINAL}) (?:{_TO}|{_OR}) | between\s{_NUMBER}\sand\s", RANGE),
    _before(rf"(?:{_WORD}|\bpoint) [\s-] | (?:half|quarters?|thirds?)\sof\s", UNKNOWN_PART),
    _before(rf"{_NUMBER} \s? (?: [x×*+] | plus | times | point | dot ) \s?", UNKNOWN_PART),
)
BEFORE_DIGITS = (  # The number that opens a clause is no stray.
    _before(rf"(?!(?<![^\n])\d+\.\d) {_DIGITS} [\ \xa0] | \w*[^\W_] | \d+{_MARK}", MALFORMED),
)
AFTER_A_NUMBER: tuple[Leftover, ...] = (
    _after(rf"{_TO} (?:{_SIGN})? (?:\d[\d.,]*+|{_WORD}) {_NO_UNIT} (?:\s{_WORD})?", RANGE),
    _after(rf"{_OR} (?:\d[\d.,]*+|{_WORD}) (?![^.;]{{0,32}}?{_OWN_MEASURE}) (?:\s{_WORD})?", RANGE),
    _after(
        rf"""\w*[^\W¹²³⁰-⁹] | ,\s\d{{3}}\b[\d,]* | {_MARK}\d+
        | [.,] (?: [olx_*]{{2,}}\b | \[[^\]]*\] )
        | [\ \xa0] (?! \d+\.[\d.]*\s(?-i:[A-Z]) ) \d[\d.,]*+ {_NO_UNIT}""",
        MALFORMED,
    ),
    _after(rf"[\s-]?\(?{_SCALE}\)? | \ {_WORD} | -(?:{'|'.join(CARDINALS)})\w*", UNKNOWN_PART),
    _after(r"\spoint\s\w+ | \s?[x×*+]\s?\d+", UNKNOWN_PART),
)
AFTER_A_UNIT = (
    _after(
        rf"""\s(?:and|&|plus)\s (?: (?:an?|\w+)[\s-](?:half|third|quarter|(?!month)\w+th)s?\b
                                 | \d+/\d+ | [{FRACTION_SIGNS}] ) {_OF_SOMETHING_ELSE}
        | \ ?[{FRACTION_SIGNS}] | \s(?:times|(?:multiplied|divided)\sby)\s\w+""",
        UNKNOWN_PART,
    ),
)
AROUND_A_DATE = (
    _before(
        rf"(?:\b\d\d?\w{{0,2}}\s)? \b{_MONTH} (?:\s\d\d?,?)? (?:\s\d{{4}})? \sor\s(?:on\s)?", RANGE
    ),
    _after(rf"\sor\s(?:on\s)? (?:\d\d?\w{{0,2}}\s)? {_MONTH} \s\d[\d,\ ]*\d", RANGE),
    _before(
        rf"(?<![\w/.,-]) {_NO_LABEL} (?:\d\d?|{_ORDINAL}) (?: [-–/] | \sor\s )",
        RANGE,
    ),
    _after(r"(?!T\d)\w+", MALFORMED),
    _after(
        rf"""(?: [/–-]\d\d | (?:[/–-]|\sor\s) (?:19|20)\d\d )
        (?! [\w/:-] | \.\d | \s(?:{_MONTH}\b|day|week|month|year) )""",
        RANGE,
    ),
    _after(rf"(?<=[a-z]) [\ -]{_WORD} (?!\s?\(|[\s-](?:day|week|month|year))", UNKNOWN_PART),
)
BEFORE_A_MONTH = (
    _before(rf"\b{_MONTH} (?:{_TO}|{_OR})", RANGE),
    _before(r"(?<![\d/.-]) \d{2,3} (?:st|nd|rd|th)? \  (?:day\s)? (?:of\s)?", MALFORMED),
    _before(rf"(?:{_ORDINAL}|last) \s(?:\w+\s)? (?:\w*day|week)\s (?:of|in)\s", UNKNOWN_PART),
)
_REACH = 48


def whole(mention: Mention[T], text: str, leftovers: Iterable[Leftover]) -> Mention[T | Gap]:
    """The mention, unless one of the leftovers stands beside it."""
    for pattern, is_before, reason in leftovers:
        if is_before:
            rest = pattern.search(text, max(0, mention.start - _REACH), mention.start)
        else:
            rest = pattern.match(text, mention.end, mention.end + _REACH)
        if rest:
            start, end = min(mention.start, rest.start()), max(mention.end, rest.end())
            return unread(text, start, end, reason)
    return mention


def before_figure(text: str, start: int) -> tuple[Leftover, ...]:
    """What may be left over before the number that begins at an offset."""
    return BEFORE_A_NUMBER + (() if text[start].isalpha() else BEFORE_DIGITS)


def without_ranges(mentions: Iterable[Mention[T | Gap]], text: str) -> list[Mention[T | Gap]]:
    """Make one unread value of the two ends of "30 days to 60 days", and of two that overlap."""
    found: list[Mention[T | Gap]] = []
    for mention in mentions:
        if found and mention.start < found[-1].end:
            first = found[-1] if found[-1].value is Gap.UNREAD else mention
            found[-1] = replace(first, start=found[-1].start, end=max(found[-1].end, mention.end))
        elif found and _is_range(text, found[-1], mention):
            found[-1] = unread(text, found[-1].start, mention.end, RANGE)
        else:
            found.append(mention)
    return found


def unread(text: str, start: int, end: int, reason: str) -> Mention[Gap]:
    written = tidy(text[start : min(end, start + 2 * _REACH)])
    return Mention(Gap.UNREAD, start, end, f'"{written}" was not read, as {reason}')


def only_whole(mentions: Iterable[Mention[T | Gap]]) -> list[Mention[T]]:
    return [
        Mention(each.value, each.start, each.end, each.doubt)
        for each in mentions
        if not isinstance(each.value, Gap)
    ]


def _is_range(text: str, first: Mention[object], second: Mention[object]) -> bool:
    link = text[first.end : second.start]
    if link.lower() == " and ":
        return first.before(text, 12).endswith("between")
    return bool(re.fullmatch(_TO, link, re.VERBOSE | re.IGNORECASE))
