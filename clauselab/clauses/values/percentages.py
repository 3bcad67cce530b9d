"""Percentages, such as "five percent (5%)" or "1.5% per month"."""

import re
from dataclasses import dataclass
from decimal import Decimal

from clauselab.clauses.values.figures import as_decimal, find_figures, without_echoes
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.numbers import Gap
from clauselab.clauses.values.whole import MALFORMED, before_figure, unread, whole, without_ranges

_SIGN = re.compile(r"\)?\s?(?:%|per\s?cent(?:um)?\b)", re.IGNORECASE)
_RATE = re.compile(
    r"""\)?,?\s (?:interest\s)? (?: (?:per|an?|each)\s (?P<per>day|month|year|annum)
                                  | (?P<adverb>daily|monthly|yearly|annually) ) \b""",
    re.VERBOSE | re.IGNORECASE,
)
_PERIODS = {"dai": "day", "day": "day", "mon": "month", "yea": "year", "ann": "year"}
_IN_A_YEAR = {"day": 365, "month": 12, "year": 1}


@dataclass(frozen=True)
class Percentage:
    amount: Decimal
    per: str | None = None
    """day, month or year, for a rate."""

    def __str__(self) -> str:
        return f"{self.amount.normalize():f}%" + (f" a {self.per}" if self.per else "")

    @property
    def yearly(self) -> Decimal:
        return self.amount * _IN_A_YEAR[self.per or "year"]


def read_percentages(text: str) -> list[Mention[Percentage | Gap]]:
    """Every percentage, read or not, in order."""
    found: list[Mention[Decimal | Gap]] = []
    for figure in find_figures(text):
        if sign := _SIGN.match(text, figure.end):
            amount = None if isinstance(figure.value, Gap) else as_decimal(figure.value)
            if amount is None:
                found.append(unread(text, figure.start, sign.end(), MALFORMED))
            else:
                mention = Mention(amount, figure.start, sign.end(), figure.doubt)
                found.append(whole(mention, text, before_figure(text, figure.start)))
    return [_with_period(each, text) for each in without_echoes(without_ranges(found, text), text)]


def _with_period(mention: Mention[Decimal | Gap], text: str) -> Mention[Percentage | Gap]:
    if isinstance(mention.value, Gap):
        return Mention(mention.value, mention.start, mention.end, mention.doubt)
    rate = _RATE.match(text, mention.end)
    per = _PERIODS[(rate["per"] or rate["adverb"])[:3].lower()] if rate else None
    end = rate.end() if rate else mention.end
    return Mention(Percentage(mention.value, per), mention.start, end, mention.doubt)
