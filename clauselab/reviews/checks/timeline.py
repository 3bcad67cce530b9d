"""Dates that cannot be right: an end before the start, or a day that the calendar lacks."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from clauselab.clauses.values.dates import Date, find_dates
from clauselab.documents.clean import Candidate, CleanText, Stretch
from clauselab.documents.outline import Outline
from clauselab.reviews.checks.periods import Period

_YEAR = re.compile(r"(?:19|20)\d\d(?!\d)|/\d\d\b")
_ON = r"""(?: \ (?:on|as\ of|as\ from|from|at|with\ effect\ from|upon|is|be|means) ){0,4} :?
    (?:\ (?:the|this))? \ \Z"""
_STARTS = re.compile(
    rf"""\b(?: commenc\w+ | begin\w* | start\w* | effective | effect | from
             | (?:effective|commencement|start)\ date"? ) {_ON}""",
    re.VERBOSE,
)
_DEFINED_AS = re.compile(
    r"""(?:the\ |\.\ |") effective\ date"? (?:\ of\ this\ agreement)?
    (?: : | \ means | \ is | \ shall\ (?:be|mean) ) \ \Z""",
    re.VERBOSE,
)
_CALLED_EFFECTIVE = re.compile(r' ?\((?:the )?"effective date')
_ENDS = re.compile(
    rf"""\b(?: end(?:s|ing)? | expir\w+ | terminat(?:es?|ing) | until | through | till
             | (?:expiration|expiry|end|termination)\ date\"? )
    (?:\ (?:automatically|and\ including|at\ midnight))? {_ON}""",
    re.VERBOSE,
)
_MADE = re.compile(rf"\b(?: dated | made | entered\ into | executed ) {_ON}", re.VERBOSE)
_CALLED_START = re.compile(r"[^.()]{0,12}\([^()]{0,30}(?:effective|commencement|start) date")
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
_REACH = 45
_OPENING = 3000
_SLACK_DAYS = 45


class Day(NamedTuple):
    value: Date
    where: Stretch
    doubt: str | None


def find_days(draft: CleanText) -> list[Day]:
    """Every date. The grammar is slow, so it reads only around what may be a year."""
    found: dict[int, Day] = {}
    for year in _YEAR.finditer(draft.text):
        start = max(0, year.start() - _REACH)
        for mention in find_dates(draft.text[start : year.end() + 7]):
            where = Stretch(start + mention.start, start + mention.end)
            if where.start <= year.start() < where.end and mention.value.month:
                found[where.end] = Day(mention.value, where, mention.doubt)
    return list(found.values())


def check(outline: Outline, days: list[Day], periods: list[Period]) -> Iterator[Candidate]:
    draft = outline.draft
    for day in days:
        if day.doubt and not day.value.day and not re.search(r"3[2-9]\b", draft[day.where]):
            summary = f"{draft[day.where]} is not a real date"
            yield Candidate("impossible-date", summary, (day.where,), 0.9, 1.0)
    exact = [day for day in days if day.value.full and not day.doubt]
    reported = set()
    for start, end in pairwise(exact):
        if draft.sentence_at(start.where.start) == draft.sentence_at(end.where.start) and _is_range(
            draft, start, end
        ):
            reported.add(end)
            yield from _backwards(draft, start, end, 0.95)
            yield from _other_length(draft, start, end, periods)
    own = [day for day in exact if _is_own(outline, day)]
    starts = [day for day in own if _is_start(draft, day)]
    made = [day for day in own[:1] if day.where.start < _OPENING and _cued(draft, _MADE, day.where)]
    for end in own:
        if end not in reported and _cued(draft, _ENDS, end.where) and (starts or made):
            first = min(starts or made, key=lambda day: str(day.value))
            yield from _backwards(draft, first, end, 0.85)
    named = [day for day in starts if _names_effective_date(draft, day)]
    if other := next((day for day in named if day.value != named[0].value), None):
        summary = f"Two effective dates: {named[0].value} and {other.value}"
        yield Candidate(
            "two-dates", summary, (other.where, named[0].where), 0.8, 1 / (len(named) - 1)
        )


def _cued(draft: CleanText, cue: re.Pattern[str], where: Stretch) -> bool:
    return bool(cue.search(draft.lower, max(0, where.start - 60), where.start))


def _is_start(draft: CleanText, day: Day) -> bool:
    return _cued(draft, _STARTS, day.where) or bool(_CALLED_START.match(draft.lower, day.where.end))


def _names_effective_date(draft: CleanText, day: Day) -> bool:
    return _cued(draft, _DEFINED_AS, day.where) or bool(
        _CALLED_EFFECTIVE.match(draft.lower, day.where.end)
    )


def _is_range(draft: CleanText, start: Day, end: Day) -> bool:
    if _RANGE.fullmatch(draft.lower, start.where.end, end.where.start):
        return not re.search(
            r"\b(?:chang|mov|amend|advanc)", draft.before(start.where.start, 80).lower()
        )
    return (
        end.where.start - start.where.end < 200
        and _is_start(draft, start)
        and _cued(draft, _ENDS, end.where)
    )


def _is_own(outline: Outline, day: Day) -> bool:
    """Whether a date is in the contract's own life, and not an order's or a forerunner's."""
    sentence, lower = outline.draft.sentence_at(day.where.start), outline.draft.lower
    about = _OF_THE_CONTRACT.search(lower, sentence.start, day.where.end + 40)
    return bool(about) and not _PAST.search(lower, sentence.start, day.where.start)


def _backwards(draft: CleanText, start: Day, end: Day, confidence: float) -> Iterator[Candidate]:
    if str(end.value) < str(start.value):
        summary = f"The end, {draft[end.where]}, comes before the start, {draft[start.where]}"
        yield Candidate("end-before-start", summary, (end.where, start.where), confidence, 1.0)


def _other_length(
    draft: CleanText, start: Day, end: Day, periods: list[Period]
) -> Iterator[Candidate]:
    """Such as "for two years, from 1 May 2020 to 30 April 2023"."""
    index = bisect_left(periods, start.where, key=lambda period: period.where)
    for length, where, _ in periods[max(0, index - 1) : index]:
        due, stated = length.after(start.value), end.value.full
        leads = start.where.start - where.end < 40 and _cued(draft, _TERM_OF, where)
        if not (leads and due and due.full and stated) or str(end.value) < str(start.value):
            continue
        if abs((due.full - stated).days) > _SLACK_DAYS:
            summary = f"{length} from {start.value} ends on {due}, not {end.value}"
            yield Candidate("two-dates", summary, (end.where, where, start.where), 0.85, 1.0)
