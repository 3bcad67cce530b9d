"""A strict grammar for sums of money."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from clauselab.clauses.values.figures import Figure, as_decimal, find_figures, without_echoes
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.numbers import Gap
from clauselab.clauses.values.whole import (
    AFTER_A_NUMBER,
    AFTER_A_UNIT,
    MALFORMED,
    UNKNOWN_PART,
    before_figure,
    only_whole,
    unread,
    whole,
    without_ranges,
)
from clauselab.documents.text import fold

_CODES = (
    "USD EUR GBP JPY CAD AUD NZD CHF CNY RMB HKD SGD INR ILS NIS SEK NOK DKK ZAR BRL MXN KRW AED"
)
_SIGNS = {
    "usd": "$", "us$": "$", "u.s.$": "$", "dollar": "$", "eur": "€", "euro": "€", "gbp": "£",
    "pound": "£", "yen": "¥", "c$": "CAD", "ca$": "CAD", "cdn$": "CAD", "a$": "AUD", "au$": "AUD",
    "hk$": "HKD", "s$": "SGD", "nz$": "NZD", "r$": "BRL", "rs": "INR", "₹": "INR", "rupee": "INR",
    "yuan": "CNY", "rmb": "CNY", "canadiandollar": "CAD", "australiandollar": "AUD",
    "u.s.dollar": "$", "usdollar": "$", "unitedstatesdollar": "$", "swissfranc": "CHF",
    "indianrupee": "INR",
}  # fmt: skip
_CODE = rf"(?-i: {'|'.join(_CODES.split())} )"
_NAME = r"""(?: (?:(?:u\.s\.|us|united\sstates|canadian|australian)\s)? dollar
    | euro | pound | yen | yuan | (?:indian\s)?rupee | swiss\sfranc )"""
_FLAGS = re.VERBOSE | re.IGNORECASE
_SIGN_BEFORE = re.compile(  # "US$" 1.5 million; "Rupees" Five Lakh
    rf"""(?: (?P<sign> \b{_CODE} | \b(?:us|u\.s\.|c|ca|cdn|a|au|hk|s|nz|r)\$ | [$€£¥₹] )
           | \b(?P<name> rs | (?:indian\s)?rupee | euro ) [s.]? ) [\s$]{{0,3}}+ \Z""",
    _FLAGS,
)
_SIGN_AFTER = re.compile(  # ten thousand "euros"; 2 Mio". EUR"
    rf"""(?: (?<=mio|mrd)\. | [.,][-–] )? \s{{0,20}}+
    (?P<sign> {_CODE}\b | [€£$₹](?!\s?[\d\[_]) | {_NAME}(?=s?\b) ) s?""",
    _FLAGS,
)
_ENDING = re.compile(  # 5,00,000"/-"; $500" CAD"
    rf"(?: [/.,][-–]{{1,2}}(?!\d) )? (?: \s?(?P<code>{_CODE})\b(?!\s?\d) )?", _FLAGS
)
_AND = re.compile(r",?\s(?:and\s)?", _FLAGS)
_CENTS = re.compile(r"\s(?:cents?|pence|paise)\b", _FLAGS)
_SLIP = re.compile(r"\d+,\d\d? | [1-9]\d{0,2}\.\d\d0 | \d+(?:,\d{3})+\.\d(?:\d\d)?", _FLAGS)
"""In dollars or pounds, 250,00 and 250.000 may be slips, and 250,000.1 may end in a note's mark."""


@dataclass(frozen=True)
class Money:
    amount: Decimal
    currency: str
    """A sign such as "$", which does not say whose dollar it is, or else an ISO code."""

    def __str__(self) -> str:
        figure = f"{self.amount:,.2f}".removesuffix(".00")
        if self.amount != round(self.amount, 2):
            figure = f"{self.amount.normalize():,f}"
        return self.currency + (" " if self.currency.isalpha() else "") + figure


def find_money(text: str) -> list[Mention[Money]]:
    """Every sum of money that can be read whole, in order."""
    return only_whole(read_money(text))


def read_money(text: str) -> list[Mention[Money | Gap]]:
    """Every sum of money, read or not, in order. "Ten dollars ($10)" is one."""
    found: list[Mention[Money | Gap]] = []
    for figure in find_figures(text, dots_group=True):
        if found and (with_cents := _with_cents(found[-1], figure, text)):
            found[-1] = with_cents
        elif money := _read(figure, text, found[-1].end if found else 0):
            found.append(money)
    return without_echoes(without_ranges(found, text), text)


def _read(figure: Figure, text: str, reached: int) -> Mention[Money | Gap] | None:
    """A sign before `reached` belongs to the last sum."""
    if before := _SIGN_BEFORE.search(text, max(0, figure.start - 18), figure.start):
        is_taken = before.start() < reached and text[before.start()] not in "$€£¥₹"
        before = None if is_taken else before
    if before and (ending := _ENDING.match(text, figure.end)):
        sign = ending["code"] or before["sign"] or before["name"]
        start, end, leftovers = before.start(), ending.end(), AFTER_A_NUMBER
    elif after := _SIGN_AFTER.match(text, figure.end):
        sign = after["sign"]
        start, end, leftovers = figure.start, after.end(), before_figure(text, figure.start)
    else:
        return None
    sign = fold(sign).replace(" ", "")
    currency, written = _SIGNS.get(sign, sign.upper()), text[figure.start : figure.end]
    if isinstance(figure.value, Gap) or (currency in "$£" and _SLIP.fullmatch(written)):
        return unread(text, start, end, MALFORMED)
    is_a_price = currency in "$£" and re.fullmatch(r"\d+\.\d{3}", written)  # $1.125 a share
    if (amount := as_decimal(Fraction(written) if is_a_price else figure.value)) is None:
        return unread(text, start, end, UNKNOWN_PART)
    money = Mention(Money(amount, currency), start, end, figure.doubt)
    return whole(money, text, leftovers + AFTER_A_UNIT)


def _with_cents(
    money: Mention[Money | Gap], figure: Figure, text: str
) -> Mention[Money | Gap] | None:
    """Ten dollars "and fifty cents"."""
    cents = _AND.fullmatch(text, money.end, figure.start) and _CENTS.match(text, figure.end)
    if not cents or isinstance(money.value, Gap):
        return None
    if isinstance(figure.value, Gap) or (more := as_decimal(figure.value / 100)) is None:
        return unread(text, money.start, cents.end(), UNKNOWN_PART)
    total = Money(money.value.amount + more, money.value.currency)
    return Mention(total, money.start, cents.end(), money.doubt)
