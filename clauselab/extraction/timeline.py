"""A contract's dates and periods: those that it states, and those that follow from them."""

import re
from collections.abc import Mapping
from dataclasses import replace

from clauselab.clauses.answer import PERPETUAL, Answer
from clauselab.clauses.dates import Date
from clauselab.clauses.durations import Duration, Unit, between
from clauselab.clauses.lifetime import (
    ends_on_notice,
    ends_with_the_year,
    is_endless,
    starts_on_event,
)
from clauselab.clauses.mention import fold
from clauselab.clauses.numbers import Gap
from clauselab.clauses.signatures import signing_dates
from clauselab.clauses.terms import Role
from clauselab.extraction.clause import Clause, Status
from clauselab.extraction.evidence import DOUBTFUL, RULE_CONFIDENCE, Supported, by_rule, words
from clauselab.extraction.facts import BARE, FROM_EVENT, Fact, fact_of, likeliest, stated_in

AGREED, EFFECTIVE, EXPIRY = "Agreement Date", "Effective Date", "Expiration Date"
TERM, RENEWAL, NOTICE = "Term", "Renewal Term", "Notice Period To Terminate Renewal"

_DAYS_IN_MONTH = 365.25 / 12
_MONTH_END = re.compile(r"(?:last day|end) of the (?:calendar )?month")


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
    made = settled.get(AGREED, _made(agreed))
    start = settled.get(EFFECTIVE, _start(effective, expiry, made))
    end = settled.get(EXPIRY, _end(expiry, start, settled.get(TERM)))
    length = settled.get(TERM, _length(term, start, end))
    period = settled.get(NOTICE, likeliest(notice, Role.NOTICE))
    facts = {AGREED: made, EFFECTIVE: start, EXPIRY: end, TERM: length}
    facts |= {RENEWAL: _renewal(renewal, length), NOTICE: period}
    answers = {n: _answer(f) for n, f in facts.items() if f and f.value is not Gap.BLANK}
    if NOTICE in answers and period and end:
        answers[NOTICE] = _with_deadline(period, end)
    return answers


def _made(agreed: Clause) -> Fact | None:
    """The date that a contract bears. One that is dated by its signatures is made by the last."""
    made = likeliest(agreed, Role.DATE, Role.START)
    if not made or not isinstance(made.value, Date):
        return made
    quote = made.quotes[0]
    signed = signing_dates(quote.document.body)
    among = any(quote.start < date.end and date.start < quote.end for date in signed)
    if among or (not made.is_whole and signed):
        last = max(signed, key=lambda date: str(date.value))
        if among or str(last.value).startswith(str(made.value)):
            return fact_of(last, by_rule(quote.document, last.start, last.end))
    return made


def _start(effective: Clause, expiry: Clause, made: Fact | None) -> Fact | None:
    starts = (likeliest(effective, Role.START), likeliest(_reported(expiry), Role.START))
    stated = next((fact for fact in starts if fact and fact.is_whole), None)
    if not stated:
        stated = likeliest(effective, Role.START, Role.DATE) or starts[1]
        if stated and made and made.is_whole and _is_signing(stated, made):
            stated = made
    if stated or not made or effective.status is Status.UNKNOWN:
        return stated
    if effective.status is Status.FOUND and starts_on_event(words(effective.spans[0])):
        return None
    return replace(made, working="the agreement's own date, as no other start is given")


def _is_signing(start: Fact, made: Fact) -> bool:
    """Whether a start is only part of the contract's date, or one signature's."""
    near = abs(start.quotes[0].start - made.quotes[0].start) < 900 < start.quotes[0].start
    return near or str(made.value).startswith(str(start.value))


def _end(expiry: Clause, start: Fact | None, settled_term: Fact | None) -> Fact | None:
    best = replace(expiry, spans=expiry.spans[:1], candidates=())
    bounded = likeliest(best, Role.TERM) or likeliest(_reported(expiry), Role.END)
    fact = None if bounded else _endless(best)
    fact = fact or likeliest(_reported(expiry), Role.END, Role.TERM) or _bare_date(expiry)
    fact = fact or _endless(expiry) or likeliest(expiry, Role.END, Role.TERM)
    if settled_term and not (fact and isinstance(fact.value, Date)):
        fact = replace(fact, value=settled_term.value) if fact else settled_term
    if not fact:
        return _unstated_end(expiry, start) if expiry.status is Status.FOUND else None
    if not isinstance(fact.value, Duration):
        return fact
    if FROM_EVENT in fact.flags:
        return None
    start = _runs_from(fact.start, start)
    if start and start.value is Gap.REDACTED:
        return replace(fact, value=Gap.REDACTED, working=f"a redacted start + {fact.value}")
    if not (start and isinstance(start.value, Date) and (end := fact.value.after(start.value))):
        return None
    working = f"{start.value} + {fact.value}"
    if end.month and _MONTH_END.search(fold(words(fact.quotes[0]))):
        end = end.month_end
        working += ", to the end of that month"
    return Fact(end, fact.quotes, start.flags + fact.flags, working)


def _runs_from(own: Fact | None, start: Fact | None) -> Fact | None:
    """A term's own start, unless that is the very date which a person has overruled."""
    return own if own and not (start and start.overrules == str(own.value)) else start


def _unstated_end(expiry: Clause, start: Fact | None) -> Fact | None:
    """The end that a clause gives with neither a date nor a length of time."""
    best = expiry.spans[0]
    if start and isinstance(start.value, Date) and ends_with_the_year(words(best)):
        working = f"the end of the year of {start.value}"
        return Fact(Date(start.value.year, 12, 31), (best,), start.flags, working)
    for quote in (
        quote for quote in expiry.spans if quote is best or best.confidence < RULE_CONFIDENCE
    ):
        if ends_on_notice(words(quote)):
            return Fact(PERPETUAL, (quote,), working="no end is set but a party's notice")
    return None


def _bare_date(expiry: Clause) -> Fact | None:
    """The date in a quote that is little else, such as a cell of an order form."""
    short = tuple(q for q in expiry.spans if len(q) <= BARE and q.confidence >= DOUBTFUL)
    return likeliest(Clause(expiry.status, short), Role.DATE)


def _length(term: Clause, start: Fact | None, end: Fact | None) -> Fact | None:
    if stated := likeliest(_reported(term), Role.TERM):
        return stated
    if end and end.value == PERPETUAL:
        return end
    start = _runs_from(end and stated_in(end.quotes[0], Role.START), start)
    if start and end and isinstance(start.value, Date) and isinstance(end.value, Date):
        first, last = start.value.full, end.value.full
        if first and last and first < last and not end.working:
            length = between(first, last)
            flags = start.flags + end.flags
            if length.unit is Unit.DAY and length.amount > 90:
                length = Duration(round(length.amount / _DAYS_IN_MONTH), Unit.MONTH)
                flags += ("rounded to the nearest month",)
            return Fact(length, end.quotes, flags, f"from {first} to {last}")
    return likeliest(term, Role.TERM)


def _renewal(renewal: Clause, length: Fact | None) -> Fact | None:
    if stated := likeliest(_reported(renewal), Role.RENEWAL) or _endless(renewal):
        return stated
    for quote in renewal.spans:
        if length and re.search(
            r"(?:same|equal|like) (?:duration|length|period)", fold(words(quote))
        ):
            return replace(length, quotes=(quote,), working="as long as the first term")
    return likeliest(renewal, Role.RENEWAL)


def _endless(clause: Clause) -> Fact | None:
    return next((Fact(PERPETUAL, (q,)) for q in clause.spans if is_endless(words(q))), None)


def _reported(clause: Clause) -> Clause:
    return replace(clause, candidates=())


def _answer(fact: Fact) -> Supported:
    day = fact.value.full if isinstance(fact.value, Date) else None
    flags = tuple(dict.fromkeys(fact.flags))
    return Supported(Answer(str(fact.value), day, working=fact.working, flags=flags), fact.quotes)


def _with_deadline(period: Fact, end: Fact) -> Supported:
    plain = _answer(period)
    if not (isinstance(period.value, Duration) and isinstance(end.value, Date)):
        return plain
    last = period.value.before(end.value)
    if not (last and last.full):
        return plain
    flags = period.flags + end.flags
    if period.value.unit is Unit.BUSINESS_DAY:
        flags += ("business days were counted without regard to public holidays",)
    working = f"last day to give notice: {end.value} - {period.value} = {last}"
    answer = replace(plain.answer, notice_by=last.full, working=working, flags=flags)
    return replace(plain, answer=answer)
