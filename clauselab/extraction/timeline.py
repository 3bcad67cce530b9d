"""A contract's dates and periods: those that it states, and those that follow from them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from clauselab.clauses.answer import PERPETUAL, REDACTED, Answer
from clauselab.clauses.dates import Date
from clauselab.clauses.durations import Duration, Unit, between
from clauselab.clauses.mention import Mention
from clauselab.clauses.numbers import Gap
from clauselab.clauses.terms import (
    Role,
    find_parts,
    is_endless,
    runs_from_start,
    starts_on_own_date,
)
from clauselab.extraction.clause import Clause, Quote, Status
from clauselab.extraction.evidence import Supported, quotes_to_read, words

AGREED, EFFECTIVE, EXPIRY = "Agreement Date", "Effective Date", "Expiration Date"
TERM, RENEWAL, NOTICE = "Term", "Renewal Term", "Notice Period To Terminate Renewal"


@dataclass(frozen=True)
class _Fact:
    value: Date | Duration | Gap | str
    quotes: tuple[Quote, ...]
    flags: tuple[str, ...] = ()
    working: str | None = None


def read_timeline(clauses: Mapping[str, Clause]) -> dict[str, Supported]:
    """The answers to the six clause types that are about time, where there is one."""
    agreed, effective, expiry, term, renewal, notice = (
        clauses.get(name, Clause(Status.UNKNOWN))
        for name in (AGREED, EFFECTIVE, EXPIRY, TERM, RENEWAL, NOTICE)
    )
    facts = {AGREED: _first(agreed, Role.DATE, Role.START)}
    facts[EFFECTIVE] = _start(effective, expiry, facts[AGREED])
    start = facts[EFFECTIVE] or facts[AGREED]
    facts[EXPIRY] = _end(expiry, start)
    facts[TERM] = _length(term if term.spans else expiry, start, facts[EXPIRY])
    facts[RENEWAL] = _first(renewal, Role.RENEWAL) or _endless(renewal)
    facts[NOTICE] = _first(notice, Role.NOTICE)
    answers = {
        name: _answer(fact) for name, fact in facts.items() if fact and fact.value is not Gap.BLANK
    }
    if NOTICE in answers:
        answers[NOTICE] = _with_deadline(answers[NOTICE], facts[NOTICE], facts[EXPIRY])
    return answers


def _stated(quote: Quote, *roles: Role) -> Iterator[tuple[_Fact, Mention[object]]]:
    """What a quote gives in each of these roles, in the roles' order."""
    parts = find_parts(words(quote), quote.document.body)
    for role in roles:
        for mention in (part.mention for part in parts if part.role is role):
            yield _Fact(mention.value, (quote,), (mention.doubt,) if mention.doubt else ()), mention


def _first(clause: Clause, *roles: Role) -> _Fact | None:
    """The likeliest quote's value. A blank hides all else but a full date that is reported too."""
    blank = None
    for quote in quotes_to_read(clause):
        if blank and quote not in clause.spans:
            break
        for fact, _ in _stated(quote, *roles):
            if not isinstance(fact.value, Gap) and (
                not isinstance(fact.value, Date) or fact.value.full
            ):
                return fact
            if not blank or (blank.value is Gap.BLANK and blank.quotes == fact.quotes):
                blank = fact
            break
    return blank


def _start(effective: Clause, expiry: Clause, agreed: _Fact | None) -> _Fact | None:
    if stated := _first(effective, Role.START, Role.DATE) or _first(
        replace(expiry, candidates=()), Role.START
    ):
        return stated
    if agreed is None or effective.status is Status.UNKNOWN:
        return None
    own = [quote for quote in effective.spans if starts_on_own_date(words(quote))]
    if own:
        return replace(
            agreed,
            quotes=(own[0], *agreed.quotes),
            working="takes effect on the agreement's own date",
        )
    if effective.status is Status.FOUND:
        return None
    return replace(agreed, working="no other start was found, so this is the agreement's own date")


def _end(expiry: Clause, start: _Fact | None) -> _Fact | None:
    for quote in quotes_to_read(expiry):
        text = words(quote)
        for fact, mention in _stated(quote, Role.END, Role.TERM, Role.DATE):
            if isinstance(fact.value, Duration):
                own_start = next((own for own, _ in _stated(quote, Role.START)), None)
                if own_start or runs_from_start(text, mention):
                    return _add(own_start or start, fact)
                return None
            if mention.end - mention.start > len(text) / 3 or fact not in [
                f for f, _ in _stated(quote, Role.DATE)
            ]:
                return fact
        if is_endless(text):
            return _Fact(PERPETUAL, (quote,))
    return None


def _add(start: _Fact | None, term: _Fact) -> _Fact | None:
    if start and start.value is Gap.REDACTED:
        return replace(
            start, quotes=(*term.quotes, *start.quotes), working=f"a redacted start + {term.value}"
        )
    if not (start and isinstance(start.value, Date) and isinstance(term.value, Duration)):
        return None
    end = term.value.after(start.value)
    return end and _Fact(
        end, term.quotes, start.flags + term.flags, f"{start.value} + {term.value}"
    )


def _length(term: Clause, start: _Fact | None, end: _Fact | None) -> _Fact | None:
    if stated := _first(replace(term, candidates=()), Role.TERM):
        return stated
    if end and end.value == PERPETUAL:
        return end
    if stated := _first(term, Role.TERM):
        return stated
    if end:
        start = next((own for own, _ in _stated(end.quotes[0], Role.START)), start)
    if start and end and isinstance(start.value, Date) and isinstance(end.value, Date):
        first, last = start.value.full, end.value.full
        if first and last and first < last:
            return _Fact(
                between(first, last), end.quotes, start.flags + end.flags, f"from {first} to {last}"
            )
    return None


def _endless(clause: Clause) -> _Fact | None:
    return next((_Fact(PERPETUAL, (q,)) for q in clause.spans if is_endless(words(q))), None)


def _answer(fact: _Fact) -> Supported:
    value = REDACTED if fact.value is Gap.REDACTED else str(fact.value)
    day = fact.value.full if isinstance(fact.value, Date) else None
    flags = tuple(dict.fromkeys(fact.flags))
    return Supported(Answer(value, day, working=fact.working, flags=flags), fact.quotes)


def _with_deadline(supported: Supported, notice: _Fact | None, end: _Fact | None) -> Supported:
    if not (notice and end and isinstance(notice.value, Duration) and isinstance(end.value, Date)):
        return supported
    last = notice.value.before(end.value)
    if not last or not last.full:
        return supported
    flags = supported.answer.flags + end.flags
    if notice.value.unit is Unit.BUSINESS_DAY:
        flags += ("business days were counted without public holidays",)
    working = f"last day to give notice: {end.value} - {notice.value} = {last}"
    answer = replace(supported.answer, notice_by=last.full, working=working, flags=flags)
    return replace(supported, answer=answer)
