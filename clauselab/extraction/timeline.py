"""A contract's dates and periods: those that it states, and those that follow from them."""

import calendar
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from clauselab.clauses.answer import PERPETUAL, Answer
from clauselab.clauses.dates import Date
from clauselab.clauses.durations import Duration, Unit, between
from clauselab.clauses.lifetime import (
    defined_start,
    ends_on_notice,
    is_endless,
    runs_from_event,
    starts_on_event,
)
from clauselab.clauses.mention import Mention, fold
from clauselab.clauses.numbers import Gap
from clauselab.clauses.terms import Role, find_parts
from clauselab.extraction.clause import Clause, Quote, Status
from clauselab.extraction.evidence import Supported, quotes_to_read, words

AGREED, EFFECTIVE, EXPIRY = "Agreement Date", "Effective Date", "Expiration Date"
TERM, RENEWAL, NOTICE = "Term", "Renewal Term", "Notice Period To Terminate Renewal"

_FROM_EVENT = "counted from an event, not from the contract's start"
_MONTH_END = re.compile(r"(?:last day|end) of the (?:calendar )?month")


@dataclass(frozen=True)
class _Fact:
    value: Date | Duration | Gap | str
    quotes: tuple[Quote, ...]
    flags: tuple[str, ...] = ()
    working: str | None = None
    start: "_Fact | None" = None
    """For a term, the date that it runs from, where that is not the contract's start."""

    @property
    def is_whole(self) -> bool:
        """False for a gap, and for a date without its day."""
        return bool(self.value.day) if isinstance(self.value, Date) else type(self.value) is not Gap


def read_timeline(clauses: Mapping[str, Clause]) -> dict[str, Supported]:
    """The answers to the six clause types that are about time, where there is one."""
    agreed, effective, expiry, term, renewal, notice = (
        clauses.get(name, Clause(Status.UNKNOWN))
        for name in (AGREED, EFFECTIVE, EXPIRY, TERM, RENEWAL, NOTICE)
    )
    made = _first(agreed, Role.DATE, Role.START)
    start = _start(effective, expiry, made)
    end = _end(expiry, start)
    length = _length(term, start, end)
    period = _first(notice, Role.NOTICE)
    facts = {AGREED: made, EFFECTIVE: start, EXPIRY: end, TERM: length}
    facts |= {RENEWAL: _renewal(renewal, length), NOTICE: period}
    answers = {n: _answer(f) for n, f in facts.items() if f and f.value is not Gap.BLANK}
    if NOTICE in answers and period and end:
        answers[NOTICE] = _with_deadline(period, end)
    return answers


def _stated(quote: Quote, *roles: Role) -> _Fact | None:
    """What a quote gives in the first of these roles that it fills."""
    text = words(quote)
    parts = find_parts(text, quote.document.body)
    for part in (part for role in roles for part in parts if part.role is role):
        fact = _fact(part.mention, quote)
        if part.role is not Role.TERM:
            return fact
        if defined := defined_start(text, part.mention, quote.document.body):
            source = Quote(quote.document, defined.start, defined.end, quote.confidence)
            return replace(fact, start=_fact(defined, source))
        if runs_from_event(text, part.mention):
            return replace(fact, flags=(*fact.flags, _FROM_EVENT))
        return replace(fact, start=_stated(quote, Role.START))
    return None


def _fact(mention: Mention[Date | Duration | Gap], quote: Quote) -> _Fact:
    return _Fact(mention.value, (quote,), (mention.doubt,) if mention.doubt else ())


def _first(clause: Clause, *roles: Role) -> _Fact | None:
    """The likeliest quote's value. Only a whole value that is reported too overrules a gap."""
    partial = None
    for quote in quotes_to_read(clause):
        if partial and quote not in clause.spans:
            break
        fact = _stated(quote, *roles)
        if fact and fact.is_whole:
            return fact
        partial = partial or fact
    return partial


def _start(effective: Clause, expiry: Clause, made: _Fact | None) -> _Fact | None:
    stated = _first(effective, Role.START, Role.DATE) or _first(_reported(expiry), Role.START)
    if stated or not made or effective.status is Status.UNKNOWN:
        return stated
    if effective.status is Status.FOUND and starts_on_event(words(effective.spans[0])):
        return None
    return replace(made, working="the agreement's own date, as no other start is given")


def _end(expiry: Clause, start: _Fact | None) -> _Fact | None:
    fact = _first(_reported(expiry), Role.END, Role.TERM) or _bare_date(expiry)
    fact = fact or _endless(expiry) or _first(expiry, Role.END, Role.TERM)
    if not fact and expiry.spans and ends_on_notice(words(expiry.spans[0])):
        return _Fact(PERPETUAL, expiry.spans[:1], working="no end is set but a party's notice")
    if not fact or not isinstance(fact.value, Duration):
        return fact
    if _FROM_EVENT in fact.flags:
        return None
    start = fact.start or start
    if start and start.value is Gap.REDACTED:
        return replace(fact, value=Gap.REDACTED, working=f"a redacted start + {fact.value}")
    if not (start and isinstance(start.value, Date) and (end := fact.value.after(start.value))):
        return None
    working = f"{start.value} + {fact.value}"
    if end.month and _MONTH_END.search(fold(words(fact.quotes[0]))):
        end = replace(end, day=calendar.monthrange(end.year, end.month)[1])
        working += ", to the end of that month"
    return _Fact(end, fact.quotes, start.flags + fact.flags, working)


def _bare_date(expiry: Clause) -> _Fact | None:
    """The date in a quote that is little else, such as a cell of an order form."""
    short = tuple(quote for quote in expiry.spans if len(words(quote).split()) < 9)
    return _first(Clause(expiry.status, short), Role.DATE)


def _length(term: Clause, start: _Fact | None, end: _Fact | None) -> _Fact | None:
    if stated := _first(_reported(term), Role.TERM):
        return stated
    if end and end.value == PERPETUAL:
        return end
    start = (end and _stated(end.quotes[0], Role.START)) or start
    if start and end and isinstance(start.value, Date) and isinstance(end.value, Date):
        first, last = start.value.full, end.value.full
        if first and last and first < last and not end.working:
            working = f"from {first} to {last}"
            return _Fact(between(first, last), end.quotes, start.flags + end.flags, working)
    return _first(term, Role.TERM)


def _renewal(renewal: Clause, length: _Fact | None) -> _Fact | None:
    if stated := _first(_reported(renewal), Role.RENEWAL) or _endless(renewal):
        return stated
    for quote in renewal.spans:
        if length and re.search(
            r"(?:same|equal|like) (?:duration|length|period)", fold(words(quote))
        ):
            return replace(length, quotes=(quote,), working="as long as the first term")
    return _first(renewal, Role.RENEWAL)


def _endless(clause: Clause) -> _Fact | None:
    return next((_Fact(PERPETUAL, (q,)) for q in clause.spans if is_endless(words(q))), None)


def _reported(clause: Clause) -> Clause:
    return replace(clause, candidates=())


def _answer(fact: _Fact) -> Supported:
    day = fact.value.full if isinstance(fact.value, Date) else None
    flags = tuple(dict.fromkeys(fact.flags))
    return Supported(Answer(str(fact.value), day, working=fact.working, flags=flags), fact.quotes)


def _with_deadline(period: _Fact, end: _Fact) -> Supported:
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
