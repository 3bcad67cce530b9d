"""A strict grammar for sums of money."""

import re
from dataclasses import dataclass
from decimal import Decimal

from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.numbers import DIGITS, SCALES, WORDS, parse_number
from clauselab.documents.text import fold, tidy

_CODES = (
    "USD EUR GBP JPY CAD AUD NZD CHF CNY RMB HKD SGD INR ILS NIS SEK NOK DKK ZAR BRL MXN KRW AED"
)
_SIGNS = {
    "usd": "$", "us$": "$", "u.s.$": "$", "dollar": "$", "eur": "€", "euro": "€", "gbp": "£",
    "pound": "£", "yen": "¥", "c$": "CAD", "ca$": "CAD", "cdn$": "CAD", "a$": "AUD", "au$": "AUD",
    "hk$": "HKD", "s$": "SGD", "nz$": "NZD", "r$": "BRL", "rs.": "INR", "₹": "INR", "rupee": "INR",
    "yuan": "CNY", "rmb": "CNY", "canadiandollar": "CAD", "australiandollar": "AUD",
    "u.s.dollar": "$", "usdollar": "$", "unitedstatesdollar": "$", "swissfranc": "CHF",
}  # fmt: skip
_SCALES = SCALES | {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "bn": 10**9}
_CODE = rf"(?-i: {'|'.join(_CODES.split())} )"
_NAME = r"""(?: (?:(?:u\.s\.|us|united\sstates|canadian|australian)\s)? dollar
    | euro | pound | yen | yuan | rupee | swiss\sfranc )"""
_FIGURES = rf"""(?: (?P<dotted> (?<![$\d]) [1-9]\d{{0,2}} (?:[.'’\ \u00a0\u202f]\d{{3}}){{1,4}} )
    (?P<cents>,\d\d)? (?!\d|\s[mb]illion)
    | (?P<digits>{DIGITS}) ) (?: \s? (?P<scale>{"|".join(_SCALES)}) \b )?"""

_SIGN_FIRST = re.compile(
    rf"""(?P<sign> \b{_CODE} | \b(?:us|u\.s\.|c|ca|cdn|a|au|hk|s|nz|r)\$ | [$€£¥₹] | \brs\. )
    [\s$]{{0,3}}+ {_FIGURES} (?: \s (?P<code>{_CODE}) \b )?                     # US$1.5 million""",
    re.VERBOSE | re.IGNORECASE,
)
_SIGN_LAST = re.compile(
    rf"""(?: {_FIGURES} | (?P<words>{WORDS}) ) \s{{0,20}}+
    (?P<sign> {_CODE}\b | € | {_NAME}(?=s?\b) ) s?              # ten thousand euros""",
    re.VERBOSE | re.IGNORECASE,
)
_BRACKET = re.compile(r"\s*\(\s*")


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
    """Every sum of money, in order. "Ten dollars ($10)" is one."""
    matches = [*_SIGN_FIRST.finditer(text), *_SIGN_LAST.finditer(text)]
    found: list[Mention[Money]] = []
    for match in sorted(matches, key=lambda match: match.start()):
        mention = Mention(_read(match), *match.span())
        if found and mention.start < found[-1].end:
            continue
        if found and _BRACKET.fullmatch(text, found[-1].end, mention.start):
            first = found.pop()
            end = mention.end + text.startswith(")", mention.end)
            differ = first.value.amount != mention.value.amount
            doubt = f'the two sums differ in "{tidy(text[first.start : end])}"; the first was taken'
            mention = Mention(
                first.value if differ else mention.value,
                first.start,
                end,
                doubt if differ else None,
            )
        found.append(mention)
    return found


def _read(match: re.Match[str]) -> Money:
    parts = match.groupdict()
    if parts["dotted"]:
        amount = Decimal(
            re.sub(r"\D", "", parts["dotted"]) + (parts["cents"] or "").replace(",", ".")
        )
    else:
        amount = parse_number(parts["digits"] or parts["words"])
    sign = fold(parts.get("code") or parts["sign"]).replace(" ", "")
    scale = _SCALES[parts["scale"].casefold()] if parts["scale"] else 1
    return Money(amount * scale, _SIGNS.get(sign, sign.upper()))
