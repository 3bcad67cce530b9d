"""Every date, length of time and sum of money in a contract, at offsets into its clean text.

The grammars are slow, so each reads only around what may be a year, a unit or a currency.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from clauselab.clauses.values.dates import Date, find_dates
from clauselab.clauses.values.durations import Duration, find_durations
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.money import Money, find_money
from clauselab.documents.clean import CleanText, Stretch

T = TypeVar("T")

_YEAR = re.compile(r"(?:19|20)\d\d(?!\d)|/\d\d\b|(?i:two thousand)")
_UNITS = ("hour", "day", "week", "month", "year", "yr", "mos", "mth", "wk", "hr")
_CURRENCIES = ("$", "€", "£", "¥", "₹", "dollar", "euro", "pound", "yen", "rupee", "yuan", "rs")
_CODE = re.compile(r"[A-Z]{3}(?: ?\d|(?<=\d ...)\b)")  # USD 500; 500 CHF


class Value(NamedTuple, Generic[T]):
    value: T
    where: Stretch
    doubt: str | None


def dates_in(clean: CleanText) -> list[Value[Date]]:
    years = (year.start() for year in _YEAR.finditer(clean.text))
    found = _around(clean, years, lambda text: find_dates(text, clean.document), 45, 24)
    return [date for date in found if date.value.month]


def periods_in(clean: CleanText) -> list[Value[Duration]]:
    units = (at for unit in _UNITS for at in clean.occurrences(unit))
    return list(_around(clean, units, find_durations, 70, 24))


def amounts_in(clean: CleanText) -> list[Value[Money]]:
    signs = (at for stem in _CURRENCIES for at in clean.occurrences(stem))
    codes = (code.start() for code in _CODE.finditer(clean.text))
    return list(_around(clean, [*signs, *codes], find_money, 100, 50))


def _around(
    clean: CleanText,
    places: Iterable[int],
    grammar: Callable[[str], list[Mention[T]]],
    before: int,
    after: int,
) -> Iterator[Value[T]]:
    """What a grammar finds in the whole words within so many characters of some places."""
    text, windows = clean.text, list[Stretch]()
    for at in sorted(places):
        start = text.rfind(" ", max(0, at - 2 * before), max(0, at - before)) + 1
        start = start or max(0, at - before)
        if windows and start <= windows[-1].end:
            start = windows.pop().start
        windows.append(Stretch(start, max(text.find(" ", at + after, at + 2 * after), at + after)))
    for window in windows:
        for mention in grammar(clean[window]):
            where = Stretch(window.start + mention.start, window.start + mention.end)
            yield Value(mention.value, where, mention.doubt)
