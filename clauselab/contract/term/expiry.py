"""When a contract ends: on a stated date, after a stated term, or never."""

import re
from dataclasses import replace

from clauselab.clauses.answer import PERPETUAL
from clauselab.clauses.clause import Clause, Status
from clauselab.clauses.values.dates import Date
from clauselab.clauses.values.durations import Duration, Unit
from clauselab.clauses.values.numbers import Gap
from clauselab.contract.quotes import DOUBTFUL, RULE_CONFIDENCE, words
from clauselab.contract.term.facts import BARE, FROM_EVENT, Fact, likeliest, reported
from clauselab.contract.term.parts import Role
from clauselab.contract.term.start import delayed_start
from clauselab.contract.term.wording import (
    ends_on_notice,
    ends_with_the_year,
    has_no_first_term,
    is_endless,
)
from clauselab.documents.text import fold

A_DAY = Duration(1, Unit.DAY)
_ON_ANNIVERSARY = re.compile(r"\b(?:on|through) the [^.;]{0,30}anniversary")
_MONTH_END = re.compile(r"(?:last day|end) of the (?:calendar )?month")


def read_end(
    expiry: Clause, start: Fact | None, made: Fact | None, settled_term: Fact | None
) -> Fact | None:
    """The contract's end, given when it starts and the date that it bears."""
    fact = _stated_end(expiry)
    if settled_term and not (fact and isinstance(fact.value, Date)):
        fact = replace(fact, value=settled_term.value) if fact else settled_term
    if not fact:
        return _unstated_end(expiry, start) if expiry.status is Status.FOUND else None
    if not isinstance(fact.value, Duration):
        return fact
    own = made if fact.from_its_date and made and made.is_whole else fact.start
    start = runs_from(own or delayed_start(fact.quotes[0], made, start), start)
    return _computed_end(fact, fact.value, start) if start else None


def _stated_end(expiry: Clause) -> Fact | None:
    """An end date, a term, or "perpetual", from the surest source that gives one."""
    shown = reported(expiry)
    best = replace(shown, spans=shown.spans[:1])
    bounded = likeliest(best, Role.TERM) or likeliest(shown, Role.END)
    if not bounded and best.spans and has_no_first_term(words(best.spans[0])):
        return endless(best)
    return (
        likeliest(shown, Role.END, Role.TERM)
        or _bare_date(expiry)
        or endless(expiry)
        or likeliest(expiry, Role.END, Role.TERM)
    )


def _computed_end(term: Fact, length: Duration, start: Fact) -> Fact | None:
    if FROM_EVENT in term.flags:
        return None
    if start.is_unread:
        return Fact(Gap.UNREAD, term.quotes, start.flags)
    if start.value is Gap.REDACTED:
        return replace(term, value=Gap.REDACTED, working=f"a redacted start + {length}")
    if not (isinstance(start.value, Date) and (end := length.after(start.value))):
        return None
    fact = Fact(end, term.quotes, start.flags + term.flags, f"{start.value} + {length}")
    wording = fold(words(term.quotes[0]))
    if end.month and _MONTH_END.search(wording):
        working = f"{fact.working}, to the end of that month"
        return replace(fact, value=end.month_end, working=working)
    if term.less_a_day and (eve := A_DAY.before(end)):
        return replace(fact, value=eve, working=f"{fact.working} - {A_DAY}")
    return replace(fact, maybe_a_day_late=not _ON_ANNIVERSARY.search(wording))


def runs_from(own: Fact | None, start: Fact | None) -> Fact | None:
    """A term's own start, unless that is the very date which a person has overruled."""
    return own if own and not (start and start.overrules == str(own.value)) else start


def _unstated_end(expiry: Clause, start: Fact | None) -> Fact | None:
    """The end that a clause gives with neither a date nor a length of time."""
    best = expiry.spans[0]
    if start and isinstance(start.value, Date) and ends_with_the_year(words(best)):
        working = f"the end of the year of {start.value}"
        return Fact(Date(start.value.year, 12, 31), (best,), start.flags, working)
    for quote in expiry.spans if best.confidence < RULE_CONFIDENCE else [best]:
        if ends_on_notice(words(quote)):
            return Fact(PERPETUAL, (quote,), working="no end is set but a party's notice")
    return None


def _bare_date(expiry: Clause) -> Fact | None:
    """The date in a quote that is little else, such as a cell of an order form."""
    short = tuple(q for q in expiry.spans if len(q) <= BARE and q.confidence >= DOUBTFUL)
    return likeliest(Clause(expiry.status, short), Role.DATE)


def endless(clause: Clause) -> Fact | None:
    return next((Fact(PERPETUAL, (q,)) for q in clause.spans if is_endless(words(q))), None)
