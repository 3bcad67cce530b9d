"""A strict grammar for lengths of time, and calendar arithmetic with them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from fractions import Fraction
from math import ceil

from dateutil.relativedelta import relativedelta

from clauselab.clauses.answer import PERPETUAL
from clauselab.clauses.values.dates import Date
from clauselab.clauses.values.figures import Figure, find_figures
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.numbers import ORDINAL_ENDING, ORDINAL_WORDS, WORDS, Gap, parse_number
from clauselab.clauses.values.whole import (
    AFTER_A_UNIT,
    BEFORE_A_NUMBER,
    MALFORMED,
    RANGE,
    before_figure,
    only_whole,
    unread,
    whole,
    without_ranges,
)
from clauselab.documents.text import lower

_UNIT = re.compile(  # thirty "calendar days"; half "a year"; 30 "nor more than 90 days"
    rf"""(?: \s?\(\s?[il]\s?\) | \s?\([a-z\s-]{{3,40}}\) )? [)\]]{{0,2}}
    (?: (?P<of_a> (?:\sof)? [\s-]an?\b )? [\s_\-‐‑–~]{{0,20}}+
        (?: (?:full|calendar|consecutive|additional|further|successive|contract|clear|more)
            [\s-]{{1,20}}+ ){{0,2}}
        (?P<business> (?:business|working|banking)[\s-]{{1,20}}+ )?
        (?P<unit> hour|day|week|month|year|hr|wk|mo|mth|yr ) (?P<plural>s|\(s\))? (?![a-z])
        (?P<and_half> \sand\s(?:a|one)[\s-]half\b (?!\s(?:of|the|day|week|month|year)) )?
      | (?= ,?\s (?:but\snot?|and\snot?|nor) \s\w+\sthan\s
            (?:{WORDS}\s?)? \(?\d{{0,3}}\)? \s? (?P<shared_unit> day|month ) ) )""",
    re.VERBOSE,
)
_NET = re.compile(r"(?i)\bnet[\s-]?(\d{1,3}(?:[-–/]\d{1,3})?+)\b(?!\)?\s*days)")
_SHORT_UNITS = {"hr": "hour", "wk": "week", "mo": "month", "mth": "month", "yr": "year"}
_ARTICLE = re.compile(r"\ban?\b(?!\s\w+[\s-]to[\s-])")
_NTH_YEAR = re.compile(  # third anniversary; end of year 3
    rf"""(?<![^\W_]) (?=[^\W_])
    (?: (?: (?P<nth>{ORDINAL_WORDS}) (?:\s?\([^)]{{1,6}}\))? | (?P<digits>\d\d?){ORDINAL_ENDING} )
        \s{{1,20}}+ (?: (?:(?:year|annual)\s)? anniversary | contract\syear )
      | end\sof\s(?:contract\s)?year\s (?P<last_year>[1-9]\d?) \b (?![.,]\d) )""",
    re.VERBOSE,
)
_NO_LENGTH = re.compile(r"\s+of\s+(?:age|[A-Z_])|\s+old\b")  # 31 day "of July"; 18 years "of age"
_COUNTED = re.compile(r"\s(?:\w+\s)?(?:terms|periods|renewals|extensions)\b")  # two 1-year "terms"
_NOTICE = re.compile(r"\W*(?:(?:prior|written|advance)\s)*(?:notice|before|prior)", re.IGNORECASE)
_FOREVER = re.compile(
    r"""\b (?: (?:in\s+)? perpetu\w+ | for\s?ever | is\s+evergreen
    | (?:never|not)\s+expire (?!\s+(?:until|before|prior))
    | (?:unlimited|indefinite|indeterminate|undetermined|unspecified) \s+
      (?:period|term|duration|time)
    | indefinite(?:ly)? | (?:effect\w*|valid|force) \s+ permanently
    | no \s+ (?:fixed|set|specified) \s+ (?:term|end|expir)\w*
    | has \s+ no \s+ (?:expir\w+|end|termination) \s+ date
    | without \s+ (?:any\s+)? (?:limit(?:ation)?\s+(?:in|of|as\s+to)\s+time | time\s+limit) )""",
    re.VERBOSE,
)
_NEEDED = re.compile(r"hour|day|week|month|year|anniversary|(?<![a-z])(?:hr|wk|mo|mth|yr)s?\b")
_AND = re.compile(r"\s*,?\s*(?:(?:and|&|plus|\+)\s*)?", re.IGNORECASE)
_IN_YEARS = re.compile(r"year|yr", re.IGNORECASE)
_LESS = re.compile(r",?\s(?:less|minus)\s", re.IGNORECASE)


class Unit(StrEnum):
    HOUR = "hour"
    BUSINESS_DAY = "business day"
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"


HOURS = {Unit.HOUR: 1, Unit.DAY: 24, Unit.WEEK: 7 * 24, Unit.MONTH: 30 * 24, Unit.YEAR: 360 * 24}
_SMALLER = {Unit.YEAR: (12, Unit.MONTH), Unit.WEEK: (7, Unit.DAY), Unit.DAY: (24, Unit.HOUR)}


@dataclass(frozen=True)
class Duration:
    amount: int
    unit: Unit

    def __str__(self) -> str:
        return f"{self.amount} {self.unit}{'' if self.amount == 1 else 's'}"

    @property
    def caveat(self) -> str | None:
        """A reason to check any date that is counted with it."""
        if self.unit is Unit.BUSINESS_DAY:
            return "business days were counted without regard to public holidays"
        return None

    def hours(self, *, longest: bool = True) -> int:
        """For comparing, with months of 30 days. Business days take in as many weekends as they
        can, or as few."""
        if self.unit is Unit.BUSINESS_DAY:
            weekends = ceil(self.amount / 5) if longest else self.amount // 5
            return 24 * (self.amount + 2 * weekends)
        if self.unit is Unit.DAY and self.amount % 365 == 0:
            return self.amount // 365 * HOURS[Unit.YEAR]
        return self.amount * HOURS[self.unit]

    def after(self, start: Date) -> Date | None:
        """The date this long after another, as exact as that one; None where it cannot be told."""
        return self._shift(start, 1)

    def before(self, end: Date) -> Date | None:
        return self._shift(end, -1)

    def _shift(self, origin: Date, sign: int) -> Date | None:
        needed = {Unit.YEAR: origin.year, Unit.MONTH: origin.month}.get(self.unit, origin.day)
        if not needed or self.amount > _LONGEST or self.unit is Unit.HOUR:
            return None
        day = date(origin.year, origin.month or 1, origin.day or 1)
        if self.unit is Unit.BUSINESS_DAY:
            for _ in range(self.amount):
                day += timedelta(sign)
                while day.weekday() > 4:
                    day += timedelta(sign)
        else:
            day += relativedelta(**{f"{self.unit}s": sign * self.amount})  # type: ignore[arg-type]
        return Date(day.year, origin.month and day.month, origin.day and day.day)


_LONGEST = 1900
"""Any more years would run off the calendar."""


def between(start: date, end: date) -> Duration:
    """The length of a period, in the largest unit that fits whether or not its last day counts."""
    for last in (end, end + timedelta(1)):
        length = relativedelta(last, start)
        if not length.days and length.months:
            return Duration(12 * length.years + length.months, Unit.MONTH)
        if not length.days and length.years:
            return Duration(length.years, Unit.YEAR)
    return Duration((end - start).days, Unit.DAY)


def find_durations(text: str) -> list[Mention[Duration]]:
    """Every length of time that can be read whole, in order."""
    return only_whole(read_durations(text))


def read_durations(text: str) -> list[Mention[Duration | Gap]]:
    """Every length of time, read or not, in order. "The third anniversary" is 3 years."""
    plain = lower(text)
    if not _NEEDED.search(plain):
        return []
    articles = (Mention(Fraction(1), *match.span()) for match in _ARTICLE.finditer(plain))
    lengths = (_read(figure, text, plain) for figure in (*find_figures(text), *articles))
    found: list[Mention[Duration | Gap]] = []
    for length in sorted([*filter(None, lengths), *_nth_years(text, plain)], key=lambda m: m.start):
        if found and length.end <= found[-1].end:
            continue  # the "a year" of "half a year"
        if found and (both := _added(found[-1], length, text)):
            found[-1] = both
        else:
            found.append(length)
    return without_ranges(found, text)


def read_periods(text: str) -> list[Mention[Duration | Gap]]:
    """The same, and also terms of payment such as "net 30"."""
    terms = (
        Mention(days.value, *net.span(), days.doubt)
        for net in _NET.finditer(text)
        for days in read_durations(f"{net[1]} days")
    )
    return sorted([*read_durations(text), *terms], key=lambda mention: mention.start)


def find_forever(text: str) -> list[Mention[str]]:
    """Each way of saying that something has no end, such as "in perpetuity"."""
    return [Mention(PERPETUAL, *match.span()) for match in _FOREVER.finditer(lower(text))]


def _nth_years(text: str, plain: str) -> Iterator[Mention[Duration | Gap]]:
    for match in _NTH_YEAR.finditer(plain):
        years = int(parse_number(match["nth"] or match["digits"] or match["last_year"]))
        yield whole(Mention(Duration(years, Unit.YEAR), *match.span()), text, BEFORE_A_NUMBER)


def _read(figure: Figure, text: str, plain: str) -> Mention[Duration | Gap] | None:
    match = _UNIT.match(plain, figure.end)
    if not match or _NO_LENGTH.match(text, match.end(), match.end() + 20):
        return None
    start, end, written = figure.start, match.end(), plain[figure.start : figure.end]
    if match["of_a"] and (isinstance(figure.value, Gap) or figure.value >= 1):
        return None  # $5 a month
    if isinstance(figure.value, Gap) or re.fullmatch(r"\d+(?:\s\d{3}|\.\d\d0)", written):
        return unread(text, start, end, MALFORMED)
    if match["plural"] and re.fullmatch(r"\d+/\d+", written):  # 2/3 years
        return unread(text, start, end, RANGE)
    name = match["unit"] or match["shared_unit"]
    unit = Unit(_SHORT_UNITS.get(name, name))
    if match["business"] and unit is Unit.DAY:
        unit = Unit.BUSINESS_DAY
    amount = figure.value + (Fraction(1, 2) if match["and_half"] else 0)
    if amount % 1 and unit in _SMALLER:
        amount, unit = amount * _SMALLER[unit][0], _SMALLER[unit][1]
    if amount % 1:
        return unread(text, start, end, f"it is no whole number of {unit}s")
    before = () if written in ("a", "an") else before_figure(text, start)
    if _COUNTED.match(plain, end) and not match["plural"]:
        before = tuple(leftover for leftover in before if leftover.reason == RANGE)
    length = Mention(Duration(int(amount), unit), start, end, figure.doubt)
    return whole(length, text, before + AFTER_A_UNIT)


def _added(
    first: Mention[Duration | Gap], second: Mention[Duration | Gap], text: str
) -> Mention[Duration | Gap] | None:
    """One length in two units: "two years and six months", or "a year less a day"."""
    is_sum = _AND.fullmatch(text, first.end, second.start)
    if not (is_sum or _LESS.fullmatch(text, first.end, second.start)):
        return None
    large, small = first.value, second.value
    if isinstance(large, Duration) and isinstance(small, Duration):
        first_unit = Unit.YEAR if _IN_YEARS.search(text, first.start, first.end) else large.unit
        if HOURS.get(first_unit, 24) <= HOURS.get(small.unit, 24):
            return None
        factor, unit = _SMALLER.get(large.unit, (0, None))
        if is_sum and unit is small.unit:
            length = Duration(factor * large.amount + small.amount, small.unit)
            return Mention(length, first.start, second.end, first.doubt or second.doubt)
        if is_sum and small.amount >= 30 and _NOTICE.match(text, second.end):
            return None  # It renews for a year, and 90 days' notice stops it.
    return unread(text, first.start, second.end, "its units do not add up to one length")
