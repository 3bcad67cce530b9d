"""When a contract is made, and when it starts."""

from dataclasses import replace

from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.clauses.values.dates import Date
from clauselab.clauses.values.durations import Duration
from clauselab.clauses.values.numbers import Gap
from clauselab.contract.parties.signatures import last_signed, signing_dates
from clauselab.contract.quotes import DOUBTFUL, by_rule, words
from clauselab.contract.term.facts import Fact, fact_of, likeliest, parts_of, reported, stated_in
from clauselab.contract.term.parts import Role
from clauselab.contract.term.wording import (
    delayed_from,
    starts_on_event,
    starts_on_last_signature,
    starts_otherwise,
)
from clauselab.documents.document import Document

UNKNOWN_START = "it starts at a time that could not be worked out"
OWN_DATE = "the agreement's own date, as no other start is given"
_PREAMBLE = 400


def read_made(agreed: Clause) -> Fact | None:
    """The date that a contract bears. One that is dated by its signatures is made by the last."""
    made = likeliest(agreed, Role.DATE, Role.START)
    if not made or not isinstance(made.value, Date):
        return made
    quote = made.quotes[0]
    last = _last_signature(quote.document)
    if not last:
        return made
    signed = signing_dates(quote.document)
    among = any(quote.start < date.end and date.start < quote.end for date in signed)
    completes = not made.is_whole and str(last.value).startswith(str(made.value))
    return last if among or completes or _is_only_a_start(made, last) else made


def _last_signature(document: Document) -> Fact | None:
    last = last_signed(document)
    return fact_of(last, by_rule(document, last.start, last.end)) if last else None


def _is_only_a_start(made: Fact, signed: Fact) -> bool:
    """Whether a date only says when the contract starts, which is after it was signed."""
    quote = made.quotes[0]
    in_a_clause = quote.start > _PREAMBLE and not stated_in(quote, Role.DATE)
    return in_a_clause and str(signed.value) < str(made.value)


def read_start(effective: Clause, expiry: Clause, made: Fact | None) -> Fact | None:
    """The contract's own date is its start only where it gives no other, readable or not."""
    starts = (likeliest(effective, Role.START), likeliest(reported(expiry), Role.START))
    if stated := next((f for f in starts if f and (f.is_whole or f.is_unread)), None):
        return stated
    likely = (quote for quote in effective.spans[1:3] if quote.confidence >= DOUBTFUL)
    quotes = (*effective.spans[:1], *likely, *expiry.spans[:1])
    if counted := next(filter(None, (_counted_start(quote, made) for quote in quotes)), None):
        return counted
    stated = likeliest(effective, Role.START, Role.DATE) or starts[1]
    if stated and made and made.is_whole and _is_signing(stated, made):
        stated = made
    if (stated and not stated.is_whole) or effective.status is Status.UNKNOWN:
        return stated
    if stated and not (made and stated.value == made.value):
        quotes = stated.quotes
    unknown = [quote for quote in quotes if starts_otherwise(words(quote))]
    if not stated and effective.status is Status.FOUND:
        unknown += [quote for quote in effective.spans[:1] if starts_on_event(words(quote))]
    if unknown:
        return Fact(Gap.UNREAD, (unknown[0],), (UNKNOWN_START,))
    if stated or not made:
        return stated
    return replace(made, working=OWN_DATE)


def _counted_start(quote: Quote, made: Fact | None) -> Fact | None:
    if delayed := delayed_start(quote, made):
        return delayed
    return _last_signature(quote.document) if starts_on_last_signature(words(quote)) else None


def delayed_start(quote: Quote, made: Fact | None, effective: Fact | None = None) -> Fact | None:
    """The start in "30 days after signature", or in "30 days after the Effective Date"."""
    text, parts = parts_of(quote)
    delay = next((part.mention for part in parts if part.role is Role.DELAY), None)
    if not delay:
        return None
    event, origin = delayed_from(text, delay) or "", None
    if "effective date" in event:
        if not effective:
            return None
        origin = effective
    elif "sign" in event or "execut" in event:
        origin = _last_signature(quote.document) or made
    elif event and "commencement" not in event and "start" not in event:
        origin = made
    length = delay.value
    if origin and isinstance(origin.value, Date) and isinstance(length, Duration):
        day = length.after(origin.value)
        flags = (*origin.flags, *filter(None, [delay.doubt, length.caveat]))
        if day:
            return Fact(day, (quote, *origin.quotes), flags, f"{origin.value} + {length}")
    return Fact(Gap.UNREAD, (quote,), (delay.doubt or UNKNOWN_START,))


def _is_signing(start: Fact, made: Fact) -> bool:
    """Whether a start is only part of the contract's date, or one signature's."""
    near = abs(start.quotes[0].start - made.quotes[0].start) < 900 < start.quotes[0].start
    return near or str(made.value).startswith(str(start.value))
