"""Dates that cannot be right: an end before the start, or a day that the calendar lacks."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from clauselab.clauses.values.dates import Date
from clauselab.clauses.values.durations import Duration
from clauselab.clauses.values.mention import Mention
from clauselab.contract.contract import Contract
from clauselab.contract.term.parts import Role, date_role
from clauselab.contract.values import Value
from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.outline import Outline
from clauselab.reviews.checks.candidate import Candidate

_ON = r"""(?: \ (?:on|as\ of|as\ from|from|at|with\ effect\ from|upon|is|be|means) ){0,4} :?
    (?:\ (?:the|this))? \ \Z"""
_DEFINED_AS = re.compile(
    r"""(?:the\ |\.\ |") effective\ date"? (?:\ of\ this\ agreement)?
    (?: : | \ means | \ is | \ shall\ (?:be|mean) ) \ \Z""",
    re.VERBOSE,
)
_CALLED_EFFECTIVE = re.compile(r' ?\((?:the )?"effective date')
_MADE = re.compile(rf"\b(?: dated | made | entered\ into | executed ) {_ON}", re.VERBOSE)
_RANGE = re.compile(r",? (?:to|through|until|till|-) (?:and including )?(?:the )?")
_OF_THE_CONTRACT = re.compile(
    r"""\b(?: this\ (?:\w+\ ){0,3}?(?:agreement|contract) | the\ agreement | (?:the|initial)\ "?term
            | (?:expiration|expiry|end|effective|commencement|start)\ date )\b""",
    re.VERBOSE,
)
_PAST = re.compile(
    r"\b(?:expired|ended|terminated on|was|were|whereas|prior agreement|fiscal|quarter)\b"
)
_TERM_OF = re.compile(r"\b(?:term|period) of \Z|\b(?:for|be|is) \Z")
_OPENING = 3000
_SLACK_DAYS = 45


Day = Value[Date]


def check(contract: Contract) -> Iterator[Candidate]:
    clean, outline, days, periods = (
        contract.clean,
        contract.outline,
        contract.dates,
        contract.periods,
    )
    for day in days:
        if day.doubt and not day.value.day and not re.search(r"3[2-9]\b", clean[day.where]):
            summary = f"{clean[day.where]} is not a real date"
            yield Candidate("impossible-date", summary, (day.where,), 0.9, 1.0)
    exact = [day for day in days if day.value.full and not day.doubt]
    reported = set()
    for start, end in pairwise(exact):
        if clean.sentence_at(start.where.start) == clean.sentence_at(end.where.start) and _is_range(
            clean, start, end
        ):
            reported.add(end)
            yield from _backwards(clean, start, end, 0.95)
            yield from _other_length(clean, start, end, periods)
    own = [day for day in exact if _is_own(outline, day)]
    starts = [day for day in own if _role(clean, day) is Role.START]
    made = [day for day in own[:1] if day.where.start < _OPENING and _cued(clean, _MADE, day.where)]
    for end in own:
        if end not in reported and _role(clean, end) is Role.END and (starts or made):
            first = min(starts or made, key=lambda day: str(day.value))
            yield from _backwards(clean, first, end, 0.85)
    named = [day for day in starts if _names_effective_date(clean, day)]
    if other := next((day for day in named if day.value != named[0].value), None):
        summary = f"Two effective dates: {named[0].value} and {other.value}"
        yield Candidate(
            "two-dates", summary, (other.where, named[0].where), 0.8, 1 / (len(named) - 1)
        )


def _cued(clean: CleanText, cue: re.Pattern[str], where: Stretch) -> bool:
    return bool(cue.search(clean.lower, max(0, where.start - 60), where.start))


def _role(clean: CleanText, day: Day) -> Role:
    return date_role(clean.text, Mention(day.value, *day.where))


def _names_effective_date(clean: CleanText, day: Day) -> bool:
    return _cued(clean, _DEFINED_AS, day.where) or bool(
        _CALLED_EFFECTIVE.match(clean.lower, day.where.end)
    )


def _is_range(clean: CleanText, start: Day, end: Day) -> bool:
    if _RANGE.fullmatch(clean.lower, start.where.end, end.where.start):
        return not re.search(
            r"\b(?:chang|mov|amend|advanc)", clean.before(start.where.start, 80).lower()
        )
    return (
        end.where.start - start.where.end < 200
        and _role(clean, start) is Role.START
        and _role(clean, end) is Role.END
    )


def _is_own(outline: Outline, day: Day) -> bool:
    """Whether a date is in the contract's own life, and not an order's or a forerunner's."""
    sentence, lower = outline.clean.sentence_at(day.where.start), outline.clean.lower
    about = _OF_THE_CONTRACT.search(lower, sentence.start, day.where.end + 40)
    return bool(about) and not _PAST.search(lower, sentence.start, day.where.start)


def _backwards(clean: CleanText, start: Day, end: Day, confidence: float) -> Iterator[Candidate]:
    if str(end.value) < str(start.value):
        summary = f"The end, {clean[end.where]}, comes before the start, {clean[start.where]}"
        yield Candidate("end-before-start", summary, (end.where, start.where), confidence, 1.0)


def _other_length(
    clean: CleanText, start: Day, end: Day, periods: list[Value[Duration]]
) -> Iterator[Candidate]:
    """Such as "for two years, from 1 May 2020 to 30 April 2023"."""
    index = bisect_left(periods, start.where, key=lambda period: period.where)
    for length, where, _ in periods[max(0, index - 1) : index]:
        due, stated = length.after(start.value), end.value.full
        leads = start.where.start - where.end < 40 and _cued(clean, _TERM_OF, where)
        if not (leads and due and due.full and stated) or str(end.value) < str(start.value):
            continue
        if abs((due.full - stated).days) > _SLACK_DAYS:
            summary = f"{length} from {start.value} ends on {due}, not {end.value}"
            yield Candidate("two-dates", summary, (end.where, where, start.where), 0.85, 1.0)
