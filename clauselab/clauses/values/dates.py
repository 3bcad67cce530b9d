"""A strict grammar for dates. It gives only the parts that the text gives."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from clauselab.clauses.values.figures import UNDER_HUNDRED
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.numbers import ORDINAL_ENDING, ORDINAL_WORDS, Gap, parse_number
from clauselab.clauses.values.whole import AROUND_A_DATE, BEFORE_A_MONTH, only_whole, whole
from clauselab.documents.document import Document, per_document
from clauselab.documents.text import lower, tidy

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = r"""(?: jan(?:uary)? | feb(?:ruary)? | mar(?:ch)? | apr(?:il)? | may | june? | july?
    | aug(?:ust)? | sep(?:t|tember)? | oct(?:ober)? | (?:nov|dec)(?:ember)? ) (?![a-z])"""
_DAY = rf"(?: [0-3]?\d (?!\d) (?:{ORDINAL_ENDING})? | {ORDINAL_WORDS} )"
_YEAR = r"(?:19|20)\d\d"
_SPELT_YEAR = rf"""(?: two\s+thousand\b (?: ,?\s+ (?:and\s+)? {UNDER_HUNDRED} )?
    | (?: (?:one\s+thousand,?\s+nine|nineteen)\s+hundred\s+ (?:and\s+)?
        | (?:nineteen|twenty)[\s-]+ (?!(?:one|two|three|four|five|six|seven|eight|nine)\b) )
      {UNDER_HUNDRED} )"""
_FILL = r"[\s_,.\-\[\]()*•●·…]{0,80}+"

_WRITTEN = re.compile(
    rf"""
    (?<![a-z\d]) (?=[\da-z])
    (?: (?<!\d[.,]) (?P<day>{_DAY}|last(?=\sday)) {_FILL}
        (?:day{_FILL})? (?:(?:of|in){_FILL})? )?                                # 3rd day of
    (?P<month>{MONTH}) {_FILL}                                                 # March
    (?(day) | (?: (?:the\s)? (?P<late_day>{_DAY}) {_FILL} )? )                  # 3,
    (?: of\s | in\s (?:the\syear\s(?:of\s(?:our\slord,?\s)?)?)? )?
    (?: (?P<year>{_YEAR}|{_SPELT_YEAR})
      | (?(day) (?<=[a-z]-) (?P<short_year>\d\d) | (?!) ) ) (?!\d)
    """,
    re.VERBOSE,
)
_ENDS_WRITTEN = re.compile(rf"{_YEAR} | {_SPELT_YEAR} | -(?<=[a-z]-)\d\d", re.VERBOSE)
_LONGEST = 200
_NUMERIC = re.compile(  # 3/4/20 and 03.04.20, but not 3.4.20, which is a clause number
    rf"""
    (?=\d) (?<![\d$]) (?<!\d[-/.])
    (?: (?P<iso>{_YEAR}) [-/.] (?P<month>\d\d?) [-/.] (?P<day>\d\d?)            # 2020-04-03
      | (?P<first>\d\d?) \ ? (?P<mark>[-/.]) \ ? (?P<second>\d\d?) \ ? (?P=mark) \ ?
        (?P<year> {_YEAR} | (?<![.\ ])\d\d | (?<=\.)0\d | (?<=\d\d\.\d\d\.)\d\d ) )
    (?! \d | [-/.]\d )
    """,
    re.VERBOSE,
)
_YEAR_ALONE = re.compile(  # ___ day of ___, 2019
    rf"(?: \A | day\sof | [_\]] ) {_FILL} (?P<year>{_YEAR}) (?! [\w/-] | \ (?-i:[A-Z]) ) ",
    re.VERBOSE | re.IGNORECASE,
)
_YEAR_END = re.compile(  # the end of 2023, but not the end of 2023/24 or of the 2023 season
    rf"""end\sof\s (?:the\s(?=calendar|year))? (?:calendar\s)? (?:year\s)?
    (?P<year>{_YEAR}) (?![\w/-])""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Date:
    """A date whose day, or day and month, may be missing."""

    year: int
    month: int | None = None
    day: int | None = None

    def __str__(self) -> str:
        return "-".join(f"{part:02}" for part in (self.year, self.month, self.day) if part)

    @property
    def full(self) -> date | None:
        return date(self.year, self.month, self.day) if self.month and self.day else None

    @property
    def month_end(self) -> "Date":
        last = self.month and calendar.monthrange(self.year, self.month)[1]
        return Date(self.year, self.month, last)


def find_dates(text: str, context: Document | None = None) -> list[Mention[Date]]:
    """Every date that has a year and can be read whole, in order."""
    return only_whole(read_dates(text, context))


def read_dates(text: str, context: Document | None = None) -> list[Mention[Date | Gap]]:
    """Every date that has a year, read or not, in order.

    03/04/2020 is settled from the other dates in `context`, the whole contract. Where they do not
    settle it, the mention has the likelier reading and a doubt.
    """
    if not re.search(r"(?i)\d\d|thousand|nineteen|twenty", text):
        return []
    found = [*_written_dates(text)]
    for match in _NUMERIC.finditer(text):
        readings = _readings(match)
        if len(set(readings.values())) > 1:
            found.append(_settle(match, readings, context or Document(text)))
        elif readings:
            found.append(Mention(readings.popitem()[1], *match.span()))
    for match in _YEAR_ALONE.finditer(text):
        if not any(other.start < match.end() <= other.end for other in found):
            found.append(Mention(Date(int(match["year"])), *match.span("year")))
    found += (Mention(Date(int(m["year"]), 12, 31), *m.span()) for m in _YEAR_END.finditer(text))
    return [_guarded(date, text) for date in sorted(found, key=lambda mention: mention.start)]


def _guarded(date: Mention[Date], text: str) -> Mention[Date | Gap]:
    lacks_day = date.value.month and not date.value.day and not date.doubt
    return whole(date, text, AROUND_A_DATE + (BEFORE_A_MONTH if lacks_day else ()))


def _written_dates(text: str) -> Iterator[Mention[Date]]:
    """Years are quick to find, so the grammar runs only on the words before each."""
    plain, reached = lower(text), 0
    for ending in _ENDS_WRITTEN.finditer(plain):
        start = max(reached, ending.start() - _LONGEST)
        match = _WRITTEN.search(plain, start, ending.end() + 1)
        reached = (
            ending.end() if match or ending[0].isdigit() else max(reached, ending.start() - 12)
        )
        if match:
            yield _written_date(match, text)


def _written_date(match: re.Match[str], text: str) -> Mention[Date]:
    year = _year(match["year"] or match["short_year"])
    month = _MONTHS.index(match["month"][:3]) + 1
    spelt = match["day"] or match["late_day"]
    if not spelt:
        return Mention(Date(year, month), *match.span())
    if spelt == "last":
        return Mention(Date(year, month).month_end, *match.span())
    if day := _real(year, month, int(parse_number(re.sub(r"(?<=\d)\D+", "", spelt)))):
        return Mention(day, *match.span())
    doubt = f"{tidy(text[match.start() : match.end()])} is not a real date"
    return Mention(Date(year, month), *match.span(), doubt)


def _year(written: str) -> int:
    if written.isdigit():
        return full_year(written)
    if "hundred" in written or "thousand" in written:
        return int(parse_number(written))
    century, rest = re.split(r"[\s-]+", written, maxsplit=1)  # twenty twenty-five
    return int(100 * parse_number(century) + parse_number(rest))


def _readings(match: re.Match[str]) -> dict[bool, Date]:
    """The real dates that a numeric one can be, keyed by whether the day comes first."""
    if match["iso"]:
        both = {False: _real(int(match["iso"]), int(match["month"]), int(match["day"]))}
    else:
        year, first, second = full_year(match["year"]), int(match["first"]), int(match["second"])
        both = {False: _real(year, first, second), True: _real(year, second, first)}
    return {day_first: reading for day_first, reading in both.items() if reading}


def _settle(match: re.Match[str], readings: dict[bool, Date], context: Document) -> Mention[Date]:
    orders, written, lead = _date_styles(context)
    proven = {*orders, *(order for order, day in readings.items() if day in written)}
    if len(proven) == 1:
        return Mention(readings[proven.pop()], *match.span())
    day_first = lead + (match["mark"] == ".") > 0
    doubt = f"{match[0]} is ambiguous: it could also be {readings[not day_first]}"
    return Mention(readings[day_first], *match.span(), doubt)


@per_document
def _date_styles(document: Document) -> tuple[set[bool], set[Date], int]:
    """The orders that numeric dates prove, the written dates, and how many more put days first."""
    context = document.body
    numeric = [_readings(other) for other in _NUMERIC.finditer(context) if not other["iso"]]
    written = list(_written_dates(context))
    # "3rd day of April" is legal English everywhere, but "3 April" hints that days come first.
    spellings = [context[w.start : w.end].lower() for w in written if w.value.day]
    return (
        {day_first for readings in numeric if len(readings) == 1 for day_first in readings},
        {date.value for date in written},
        sum(1 if spelling[0].isdigit() else -1 for spelling in spellings if "day" not in spelling),
    )


def _real(year: int, month: int, day: int) -> Date | None:
    try:
        date(year, month, day)
    except ValueError:
        return None
    return Date(year, month, day)


def full_year(digits: str) -> int:
    """Two digits are a year from 1970 to 2069."""
    year = int(digits)
    return year if year > 99 else year + (1900 if year >= 70 else 2000)
