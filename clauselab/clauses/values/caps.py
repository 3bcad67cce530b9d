"""The ceiling that a clause puts on liability: a sum, a multiple of fees, or both."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from clauselab.clauses.values.durations import Duration, Unit, read_durations
from clauselab.clauses.values.figures import Figure, as_decimal, find_figures, without_echoes
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.money import Money, read_money
from clauselab.clauses.values.numbers import Gap, find_gaps
from clauselab.clauses.values.whole import (
    AFTER_A_UNIT,
    UNKNOWN_PART,
    before_figure,
    unread,
    whole,
    without_ranges,
)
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
    r";(?!\s*(?:and|or)\b) | (?<!\brs)(?<!mio|mrd|u\.s)\.\s+(?-i:[A-Z])"
    r"| (?<=mio|mrd)\.\s+(?-i:[A-Z][a-z])(?!ro) | \bprovided,?\s+(?:that|however)",
    _FLAGS,
)
_FEES = re.compile(  # "charges"; "amounts actually paid"
    r"""(?<!legal\s) (?<!attorneys['’]\s) (?<!attorney['’]s\s)
    \b (?: fees? | charges | commissions? | compensation | royalties
         | (?:purchase|contract)\s(?:price|value)
         | (?:amounts?|sums?|payments?|monies|prices?|consideration)\b (?:(?!insur)[^.;]){0,60}?
           \b (?:paid|payable|received|due|owed|invoiced|made) ) \b""",
    _FLAGS,
)
_TIMES = re.compile(  # 150"%"; one and a half "times"; 2 "multiplied by"
    r"""\)? [\s-]? (?: (?P<percent>%|per\s?cent(?:um)?) | times | [x×] | fold | multiplied\sby )
    (?!\w)""",
    _FLAGS,
)
_OF_THE = re.compile(r"\s(?:of|the)\b", _FLAGS)  # two thirds "of"
_MULTIPLES = {"twice": 2, "double": 2, "thrice": 3, "triple": 3, "treble": 3, "quadruple": 4}
_MULTIPLE = re.compile(rf"\b(?:{'|'.join(_MULTIPLES)})\b", _FLAGS)
_SOME_MULTIPLE = re.compile(
    r"""(?<!at\sall\s) \btimes\b | % | (?<!\w)[x×]\s?\d | \A\s*\d\S*\s(?:of\s)?the\b
    | \b(?: per\s?cent(?:age)? | multiple | fraction | \w+fold
    | (?:third|quarter|half|(?!month)[a-z]+th)s?(?=\sof) ) \b""",
    _FLAGS,
)
_ARITHMETIC = re.compile(  # the fees "multiplied by" two
    r"\b(?:multiplied|divided)\sby\s\S+ | \s(?:times|[x×])\s?(?:\d+|two|three|four|five)\b", _FLAGS
)
_PLUS = re.compile(r"\b(?:plus|minus|less(?!\sthan))\b | \+ | \A\ \Z", _FLAGS)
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


Limit = Mention[Money | Fees | Gap]


@dataclass(frozen=True)
class Cap:
    limits: tuple[Money | Fees | Gap, ...]
    choice: str | None = None
    """Whether the greater or the lesser applies. One of the two may be beyond this grammar."""

    @property
    def is_unread(self) -> bool:
        return Gap.UNREAD in self.limits

    def __str__(self) -> str:
        if not self.choice or set(self.limits) == {Gap.REDACTED}:
            return str(self.limits[0])
        first, second = [*self.limits, "another amount"][:2]
        return f"{self.choice} of {first} and {second}"


def find_cap(text: str) -> Mention[Cap] | None:
    """The first ceiling in a clause on liability. To exclude kinds of damage is to set none."""
    return next(find_caps(text), None)


def find_caps(text: str) -> Iterator[Mention[Cap]]:
    """Each ceiling, in order. One that cannot be read whole has `Gap.UNREAD` as its only limit."""
    reached = 0
    for ceiling in _CEILING.finditer(text) if _LIABILITY.search(text) else ():
        if ceiling.end() < reached:
            continue
        rest = _CLAUSE_END.split(text[ceiling.end() : ceiling.end() + 600])[0]
        limits = _limits(rest)
        if limits and len(tidy(rest[: limits[0].start])) <= _REACH:
            for cap in _caps(limits, rest):
                yield cap.moved(ceiling.end())
                reached = ceiling.end() + cap.end


def _caps(limits: list[Limit], text: str) -> Iterator[Mention[Cap]]:
    """The cap that some limits make, and then any further sum: "$1m a claim and $2m in all"."""
    chosen = _CHOICE.search(text)
    if chosen and limits[1:] and limits[0].value == limits[1].value != Gap.REDACTED:
        limits = [limits[0], *limits[2:]]  # A sum in words, and again in figures.
    used = limits[: 2 if chosen else 1]
    start, end = used[0].start, max(limit.end for limit in used)
    others = limits[len(used) :]
    if others and not chosen and _is_sum(text, used[0], others[0]):
        used, end = [unread(text, start, others[0].end, "it adds up two amounts")], others[0].end
    if lost := next((limit for limit in used if limit.value is Gap.UNREAD), None):
        yield Mention(Cap((Gap.UNREAD,)), start, end, lost.doubt)
        return
    choice = chosen and ("greater" if chosen["greater"] else "lesser")
    doubt = next((limit.doubt for limit in used if limit.doubt), None)
    yield Mention(Cap(tuple(limit.value for limit in used), choice), start, end, doubt)
    for other in others:
        if isinstance(other.value, Money):
            yield Mention(Cap((other.value,)), other.start, other.end, other.doubt)


def _is_sum(text: str, first: Limit, second: Limit) -> bool:
    if first.value in (Gap.REDACTED, Gap.BLANK):
        return False
    link = text[first.end : second.start]
    return bool(_PLUS.search(link)) or (
        "sum of" in first.before(text, 20) and link.lower().split()[:1] == ["and"]
    )


def _limits(text: str) -> list[Limit]:
    """Each amount in order. A gap inside the words on fees is their period, and no amount."""
    sums, apart = read_money(text), text
    for each in sums:  # so that "$1 million or 2 times the fees" holds no "million or 2"
        apart = apart[: each.start] + "$" * (each.end - each.start) + apart[each.end :]
    fees = _fees(apart)
    gaps = [gap for gap in find_gaps(text) if not (fees and fees.start <= gap.start < fees.end)]
    limits: list[Limit] = [*filter(None, [fees]), *sums, *gaps]
    return sorted(limits, key=lambda limit: limit.start)


def _fees(text: str) -> Mention[Fees | Gap] | None:
    if not (fees := _FEES.search(text)):
        return None
    lead = text[: fees.start()]
    factor = _factor(lead) or Mention(Fraction(1), *fees.span())
    if factor.start == fees.start() and (vague := _SOME_MULTIPLE.search(lead)):
        return None if find_gaps(lead) else unread(text, vague.start(), fees.end(), UNKNOWN_PART)
    if more := _ARITHMETIC.search(text, fees.end()):
        return unread(text, factor.start, more.end(), UNKNOWN_PART)
    gaps = (gap for gap in find_gaps(text) if _LEADS_TO_PERIOD.search(gap.before(text, 25)))
    year = Duration(1, Unit.YEAR) if _YEARLY.search(text) else None
    periods: list[Mention[Duration | Gap | None]] = [*read_durations(text), *gaps]
    period = periods[0] if periods else Mention(year, *fees.span())
    start, end = min(factor.start, period.start), max(fees.end(), period.end)
    if isinstance(factor.value, Gap) or period.value is Gap.UNREAD:
        return Mention(Gap.UNREAD, start, end, factor.doubt or period.doubt)
    if (multiple := as_decimal(factor.value)) is None:
        return unread(text, start, end, "its multiple is no exact decimal")
    return Mention(Fees(multiple, period.value), start, end, factor.doubt or period.doubt)


def _factor(text: str) -> Figure | None:
    """The multiple or percentage in the words that lead up to the fees."""
    found: list[Figure] = [
        Mention(Fraction(_MULTIPLES[word[0].casefold()]), *word.span())
        for word in _MULTIPLE.finditer(text)
    ]
    for figure in find_figures(text):
        value, times = figure.value, _TIMES.match(text, figure.end)
        is_share = isinstance(value, Fraction) and value < 1 and _OF_THE.match(text, figure.end)
        if times and times["percent"] and isinstance(value, Fraction):
            value /= 100
        if times or is_share:
            factor = Mention(
                value, figure.start, times.end() if times else figure.end, figure.doubt
            )
            found.append(whole(factor, text, before_figure(text, figure.start) + AFTER_A_UNIT))
    found = without_echoes(without_ranges(sorted(found, key=lambda m: m.start), text), text)
    if len(found) > 1:
        return unread(text, found[0].start, found[-1].end, "it has two multiples")
    return found[0] if found else None
