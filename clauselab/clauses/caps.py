"""The ceiling that a clause puts on liability: a sum, a multiple of fees, or a choice of both."""

import re
from dataclasses import dataclass
from decimal import Decimal

from clauselab.clauses.durations import Duration, find_durations
from clauselab.clauses.mention import Mention, fold
from clauselab.clauses.money import Money, find_money
from clauselab.clauses.numbers import DIGITS, WORDS, Gap, find_gaps, parse_number

_LIABILITY = re.compile(r"liab|damages|recover|\bcap\b|claims?\b", re.IGNORECASE)
_CEILING = re.compile(
    r"""
    \b (?: exceeds?(?:ing)? | (?<!not\s)(?<!without\sbeing\s)limited (?:\s[^.;]{1,160}?)?? \s+ to | capped\s+at
         | in\s+excess\s+of | (?:more|greater)\s+than | up\s+to
         | (?:maximum|total|aggregate)\s[^.;]{0,200}?\b(?:is|be) | cap(?:\s+amount)?\W{0,3}(?:is|of|means|:) )
    (?!\w)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FEES = re.compile(
    rf"""
    (?: (?: (?P<factor>{WORDS}|{DIGITS}) (?:\s?\([^)]{{1,8}}\))? \s? (?: (?P<percent>%|per\s?cent) | times | [x×] )
          | (?P<twice>twice|double) ) (?!\w) [^.;]{{0,60}}? )?                     # 150% of
    \b (?: (?: fees? | charges | commissions? | compensation | royalties | (?:purchase|contract)\s(?:price|value) ) \b
         | (?:amounts?|sums?|payments?|monies|price|consideration) \b [^.;]{{0,60}}?
           \b (?:paid|payable|received|due|owed|invoiced|made) \b )               # amounts paid
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CHOICE = re.compile(r"\b(?:(greater|higher|larger)|lesser|lower|smaller|less)\b(?!\sthan)")
_REACH = 70
"""How far after "exceed" the ceiling may begin."""


@dataclass(frozen=True)
class Fees:
    multiple: Decimal = Decimal(1)
    period: Duration | None = None
    """How long a stretch of fees counts; None where the clause sets no length."""

    def __str__(self) -> str:
        return f"{self.multiple.normalize():f}x fees" + (
            f" over {self.period}" if self.period else ""
        )


@dataclass(frozen=True)
class Cap:
    limits: tuple[Money | Fees | Gap, ...]
    choice: str | None = None
    """ "greater" or "lesser", where there are two limits."""

    def __str__(self) -> str:
        limits = " and ".join(x.value if isinstance(x, Gap) else str(x) for x in self.limits)
        return f"{self.choice} of {limits}" if self.choice else limits


def find_cap(text: str) -> Mention[Cap] | None:
    """The first ceiling in a clause on liability. Excluding kinds of damage sets none."""
    if not _LIABILITY.search(text):
        return None
    for ceiling in _CEILING.finditer(text):
        rest = re.split(
            r";(?!\s*(?:and|or)\b)|\.\s+[A-Z]|\bprovided\b", text[ceiling.end() :][:600]
        )[0]
        limits = sorted([*find_money(rest), *_fees(rest), *find_gaps(rest)], key=lambda m: m.start)
        if not limits or len(fold(rest[: limits[0].start])) > _REACH:
            continue
        chosen = _CHOICE.search(fold(rest)) if len(limits) > 1 else None
        if not chosen:
            limits = limits[:1]
        choice = chosen and ("greater" if chosen[1] else "lesser")
        cap = Cap(tuple(limit.value for limit in limits[:2]), choice)
        start, end = limits[0].start, max(limit.end for limit in limits[:2])
        return Mention(cap, ceiling.end() + start, ceiling.end() + end, limits[0].doubt)
    return None


def _fees(text: str) -> list[Mention[Fees]]:
    match = _FEES.search(text)
    if not match or re.search(r"(?:attorneys?|legal)\W*$", text[: match.start()], re.IGNORECASE):
        return []
    multiple = (
        parse_number(match["factor"]) if match["factor"] else Decimal(2 if match["twice"] else 1)
    )
    fees = Mention(Fees(multiple / 100 if match["percent"] else multiple), *match.span())
    for period in find_durations(text)[:1]:
        bounds = min(fees.start, period.start), max(fees.end, period.end)
        fees = Mention(Fees(fees.value.multiple, period.value), *bounds, period.doubt)
    return [fees]
