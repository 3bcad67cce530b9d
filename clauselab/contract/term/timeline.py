"""A contract's dates and periods: those that it states, and those that follow from them."""

import re
from collections.abc import Mapping
from dataclasses import replace

from clauselab.clauses.answer import (
    AGREED,
    EFFECTIVE,
    EXPIRY,
    NOTICE,
    PERPETUAL,
    RENEWAL,
    TERM,
    Answer,
)
from clauselab.clauses.clause import Clause, Status
from clauselab.clauses.values.dates import Date
from clauselab.clauses.values.durations import Duration, Unit, between
from clauselab.clauses.values.numbers import Gap
from clauselab.contract.quotes import Supported, words
from clauselab.contract.term.expiry import A_DAY, endless, read_end, runs_from
from clauselab.contract.term.facts import Fact, likeliest, reported, stated_in
from clauselab.contract.term.parts import Role
from clauselab.contract.term.start import read_made, read_start
from clauselab.documents.text import fold

_DAYS_IN_MONTH = 365.25 / 12


def read_timeline(
    clauses: Mapping[str, Clause], settled: Mapping[str, Fact | None] | None = None
) -> dict[str, Supported]:
    """The answers to the six clause types that are about time, where there is one.

    What a person has `settled` overrules the text, and the other answers follow from it.
    """
    agreed, effective, expiry, term, renewal, notice = (
        clauses.get(name, Clause(Status.UNKNOWN))
        for name in (AGREED, EFFECTIVE, EXPIRY, TERM, RENEWAL, NOTICE)
    )
    settled = settled or {}
    made = settled.get(AGREED, read_made(agreed))
    start = settled.get(EFFECTIVE, read_start(effective, expiry, made))
    end = settled.get(EXPIRY, read_end(expiry, start, made, settled.get(TERM)))
    length = settled.get(TERM, _length(term, start, end))
    period = settled.get(NOTICE, likeliest(notice, Role.NOTICE))
    facts = {AGREED: made, EFFECTIVE: start, EXPIRY: end, TERM: length}
    facts |= {RENEWAL: _renewal(renewal, length), NOTICE: period}
    answers = {n: _answer(f) for n, f in facts.items() if f and f.value is not Gap.BLANK}
    if NOTICE in answers and period and end:
        answers[NOTICE] = _with_deadline(period, end)
    return answers


def _length(term: Clause, start: Fact | None, end: Fact | None) -> Fact | None:
    if stated := likeliest(reported(term), Role.TERM):
        return stated
    if end and end.value == PERPETUAL:
        return end
    start = runs_from(end and stated_in(end.quotes[0], Role.START), start)
    if start and end and isinstance(start.value, Date) and isinstance(end.value, Date):
        first, last = start.value.full, end.value.full
        is_stated = not end.working or (end.quotes and stated_in(end.quotes[0], Role.END))
        if first and last and first < last and is_stated:
            length = between(first, last)
            flags = start.flags + end.flags
            if length.unit is Unit.DAY and length.amount > 90:
                length = Duration(round(length.amount / _DAYS_IN_MONTH), Unit.MONTH)
                flags += ("rounded to the nearest month",)
            return Fact(length, end.quotes, flags, f"from {first} to {last}")
    return likeliest(term, Role.TERM)


def _renewal(renewal: Clause, length: Fact | None) -> Fact | None:
    if stated := likeliest(reported(renewal), Role.RENEWAL) or endless(renewal):
        return stated
    for quote in renewal.spans:
        if length and re.search(
            r"(?:same|equal|like) (?:duration|length|period)", fold(words(quote))
        ):
            return replace(length, quotes=(quote,), working="as long as the first term")
    return likeliest(renewal, Role.RENEWAL)


def _answer(fact: Fact) -> Supported:
    day = fact.value.full if isinstance(fact.value, Date) else None
    flags = tuple(dict.fromkeys(fact.flags))
    if fact.is_unread:
        return Supported(Answer.unread(flags), fact.quotes)
    return Supported(Answer(str(fact.value), day, working=fact.working, flags=flags), fact.quotes)


def _with_deadline(period: Fact, end: Fact) -> Supported:
    plain = _answer(period)
    if not (isinstance(period.value, Duration) and isinstance(end.value, Date)):
        return plain
    # Notice a day early does no harm, so count from the earlier of two possible last days.
    final = A_DAY.before(end.value) if end.maybe_a_day_late else end.value
    last = final and period.value.before(final)
    if not (last and last.full):
        return plain
    flags = (*period.flags, *end.flags, *filter(None, [period.value.caveat]))
    working = f"last day to give notice: {final} - {period.value} = {last}"
    if end.maybe_a_day_late:
        working += ", taking the term's first day as part of it"
    answer = replace(plain.answer, notice_by=last.full, working=working, flags=flags)
    return replace(plain, answer=answer)
