"""A strict grammar for lengths of time, and calendar arithmetic with them."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum
from math import ceil

from dateutil.relativedelta import relativedelta

from clauselab.clauses.answer import PERPETUAL
from clauselab.clauses.values.dates import Date
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.numbers import (
    DIGITS,
    ORDINAL_ENDING,
    ORDINAL_WORDS,
    WORDS,
    parse_number,
)
from clauselab.documents.text import lower, tidy

_DURATION = re.compile(
    rf"""
    (?<![^\W_]) (?=[^\W_]) (?:
    (?: (?P<half_a> \bhalf[\s-]an? | \bone[\s-]half ) | (?P<article> \ban?\b (?!\s\w+[\s-]to[\s-]) )
      | (?P<words>{WORDS}) (?P<and_half> [\s-]and[\s-](?:a|one)[\s-]half )?
        (?: \s{{0,20}}+ [(\[] \s? (?:(?P<echo>{DIGITS})|[il]) \s? [)\]] )? \]?         # thirty (30)
      | (?<!\w) (?P<digits>{DIGITS}) (?: \s?\( [a-z\s-]{{3,40}} \) | [)\]] )? )  # 30 (thirty)
    (?: [\s_\-‐‑–~]{{0,20}}+
        (?: (?:full|calendar|consecutive|additional|further|successive|contract|clear|more)
            [\s-]{{1,20}}+ ){{0,2}}
        (?P<business> (?:business|working|banking)[\s-]{{1,20}}+ )?
        (?P<unit> hour|day|week|month|year ) (?:s|\(s\))? (?![a-z])
      | (?= ,?\s (?:but\snot?|and\snot?|nor) \s\w+\sthan\s                    # 30 nor more than
            (?:{WORDS}\s?)? \(?\d{{0,3}}\)? \s? (?P<shared_unit> day|month ) ) )      # 90 days
    | (?: (?P<nth>{ORDINAL_WORDS}) (?:\s?\([^)]{{1,6}}\))?
        | \b(?P<nth_digits>\d\d?){ORDINAL_ENDING} )
      \s{{1,20}}+ (?: (?:(?:year|annual)\s)? anniversary                        # third anniversary
                    | contract\syear )
    | end\sof\s(?:contract\s)?year\s (?P<last_year>[1-9]\d?) \b )
    """,
    re.VERBOSE,
)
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
_NEEDED = ("hour", "day", "week", "month", "year", "anniversary")
_AND = re.compile(r"\s*,?\s*(?:and\s*)?", re.IGNORECASE)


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
    """Every length of time, in order. "The third anniversary" is 3 years."""
    found: list[Mention[Duration]] = []
    plain = lower(text)
    for match in _DURATION.finditer(plain) if any(word in plain for word in _NEEDED) else ():
        if (mention := _read(match, text)) is None:
            continue
        units = found and (found[-1].value.unit, mention.value.unit)
        if units == (Unit.YEAR, Unit.MONTH) and _AND.fullmatch(text, found[-1].end, mention.start):
            years = found.pop()  # two years and six months
            months = Duration(12 * years.value.amount + mention.value.amount, Unit.MONTH)
            mention = Mention(months, years.start, mention.end, years.doubt or mention.doubt)
        found.append(mention)
    return found


def find_forever(text: str) -> list[Mention[str]]:
    """Each way of saying that something has no end, such as "in perpetuity"."""
    return [Mention(PERPETUAL, *match.span()) for match in _FOREVER.finditer(lower(text))]


def _read(match: re.Match[str], text: str) -> Mention[Duration] | None:
    if nth := match["nth"] or match["nth_digits"] or match["last_year"]:
        return Mention(Duration(int(parse_number(nth)), Unit.YEAR), *match.span())
    if re.match(r"\s+of\s+(?:age|[A-Z_])|\s+old\b", text[match.end() : match.end() + 20]):
        return None  # the 31 day of July; 18 years of age
    unit = Unit(match["unit"] or match["shared_unit"])
    if match["business"] and unit is Unit.DAY:
        unit = Unit.BUSINESS_DAY
    spelt = match["words"] or match["digits"]
    amount = parse_number(spelt) if spelt else Decimal(bool(match["article"]))
    amount += Decimal("0.5") if match["half_a"] or match["and_half"] else 0
    doubt = None
    if match["echo"] and parse_number(match["echo"]) != amount:
        written = tidy(text[match.start() : match.end()])
        doubt = f'words and figures differ in "{written}"; the words were taken'
    if amount % 1 and unit in _SMALLER:
        amount, unit = amount * _SMALLER[unit][0], _SMALLER[unit][1]
    return None if amount % 1 else Mention(Duration(int(amount), unit), *match.span(), doubt)
