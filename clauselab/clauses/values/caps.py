"""The ceiling that a clause puts on liability: a sum, a multiple of fees, or both."""

import re
from dataclasses import dataclass
from decimal import Decimal

from clauselab.clauses.values.durations import Duration, Unit, find_durations
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.money import Money, find_money
from clauselab.clauses.values.numbers import DIGITS, WORDS, Gap, find_gaps, parse_number
from clauselab.documents.text import tidy

_FLAGS = re.VERBOSE | re.IGNORECASE
_LIABILITY = re.compile(r"liab | damages | recover | \bcap\b | \bclaims?\b", _FLAGS)
_CEILING = re.compile(  # shall not "exceed"; is "limited, in aggregate, to"; "Cap Amount:"
    r"""\b (?: exceeds?(?:ing)? | (?<!not\s) limited \b [^.;]{0,160}? \s to | capped\s+at | up\s+to
             | in\s+excess\s+of | (?:more|greater)\s+than
             | (?:maximum|total|aggregate)\s [^.;]{0,200}? \b(?:is|be)
             | cap (?:\s+amount)? \W{0,3} (?:is|of|means|[:|\n]) | cap\son\sliability
             | liability\scap ) (?!\w)""",
    _FLAGS,
)
_CLAUSE_END = re.compile(
    r";(?!\s*(?:and|or)\b) | \.\s+(?-i:[A-Z]) | \bprovided,?\s+(?:that|however)", _FLAGS
)
_FEES = re.compile(  # "charges"; "amounts actually paid"
    r"""(?<!legal\s) (?<!attorneys['’]\s) (?<!attorney['’]s\s)
    \b (?: fees? | charges | commissions? | compensation | royalties
         | (?:purchase|contract)\s(?:price|value)
         | (?:amounts?|sums?|payments?|monies|prices?|consideration)\b (?:(?!insur)[^.;]){0,60}?
           \b (?:paid|payable|received|due|owed|invoiced|made) ) \b""",
    _FLAGS,
)
_MULTIPLE = re.compile(  # "one and a half (1.5) times"; "150%"; "twice"
    rf"""(?: (?P<number>{WORDS}|{DIGITS}) (?P<and_half>[\s-]and[\s-](?:a|one)[\s-]half)?
             (?:\s?\([^)]{{1,8}}\))? \s?
             (?: (?P<percent>%|per\s?cent) | times | [x×] )
           | (?P<twice> twice | double ) | (?P<half> half )
           | (?P<unread> times | % | per\s?cent | third | quarter ) ) (?!\w)""",
    _FLAGS,
)
_CHOICE = re.compile(
    r"\b(?:(?P<greater>greater|higher|larger)|lesser|lower|smaller|is\sless)\b(?!\sthan)",
    _FLAGS,
)
_LEADS_TO_PERIOD = re.compile(r"\b(?:during|preceding|prior|previous|last|in)\b")  # "in the" [***]
_YEARLY = re.compile(
    r"\bannual | \b(?:preceding|previous|prior|contract|calendar)\s+year\b", _FLAGS
)
_REACH = 70
"""How far after "exceed" the ceiling may begin."""


@dataclass(frozen=True)
class Fees:
    multiple: Decimal = Decimal(1)
    period: Duration | Gap | None = None
    """How long a stretch of fees counts; None where the clause sets no length."""

    def __str__(self) -> str:
        period = f"a {self.period} period" if isinstance(self.period, Gap) else self.period
        return f"{self.multiple.normalize():f}x fees" + (f" over {period}" if period else "")


@dataclass(frozen=True)
class Cap:
    limits: tuple[Money | Fees | Gap, ...]
    choice: str | None = None
    """Whether the greater or the lesser applies. One of the two may be beyond this grammar."""

    def __str__(self) -> str:
        if not self.choice or set(self.limits) == {Gap.REDACTED}:
            return str(self.limits[0])
        first, second = [*self.limits, "another amount"][:2]
        return f"{self.choice} of {first} and {second}"


def find_cap(text: str) -> Mention[Cap] | None:
    """The first ceiling in a clause on liability. To exclude kinds of damage is to set none."""
    if not _LIABILITY.search(text):
        return None
    for ceiling in _CEILING.finditer(text):
        rest = _CLAUSE_END.split(text[ceiling.end() : ceiling.end() + 600])[0]
        limits = _limits(rest)
        if limits and len(tidy(rest[: limits[0].start])) <= _REACH:
            chosen = _CHOICE.search(rest)
            del limits[2 if chosen else 1 :]
            choice = chosen and ("greater" if chosen["greater"] else "lesser")
            cap = Cap(tuple(limit.value for limit in limits), choice)
            start, end = limits[0].start, max(limit.end for limit in limits)
            return Mention(cap, ceiling.end() + start, ceiling.end() + end, limits[0].doubt)
    return None


def _limits(text: str) -> list[Mention[Money | Fees | Gap]]:
    """Each amount in order. A gap inside the words on fees is their period, and no amount."""
    fees = _fees(text)
    gaps = [gap for gap in find_gaps(text) if not (fees and fees.start <= gap.start < fees.end)]
    limits: list[Mention[Money | Fees | Gap]] = [*filter(None, [fees]), *find_money(text), *gaps]
    return sorted(limits, key=lambda limit: limit.start)


def _fees(text: str) -> Mention[Fees] | None:
    fees = _FEES.search(text)
    if not fees:
        return None
    factor = _MULTIPLE.search(text, 0, fees.start())
    if factor and factor["unread"]:
        return None
    start, end = (factor or fees).start(), fees.end()
    gaps = (gap for gap in find_gaps(text) if _LEADS_TO_PERIOD.search(gap.before(text, 25)))
    periods: list[Mention[Duration | Gap]] = [*find_durations(text), *gaps]
    if not periods:
        year = Duration(1, Unit.YEAR) if _YEARLY.search(text) else None
        return Mention(Fees(_multiple(factor), year), start, end)
    period = periods[0]
    start, end = min(start, period.start), max(end, period.end)
    return Mention(Fees(_multiple(factor), period.value), start, end)


def _multiple(factor: re.Match[str] | None) -> Decimal:
    if not factor:
        return Decimal(1)
    if not factor["number"]:
        return Decimal(2 if factor["twice"] else "0.5")
    number = parse_number(factor["number"]) + Decimal("0.5" if factor["and_half"] else 0)
    return number / 100 if factor["percent"] else number
