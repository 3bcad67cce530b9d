"""The dates and lengths of time that a clause's quotes state."""

import re
from dataclasses import dataclass, replace

from clauselab.clauses.clause import Clause, Quote
from clauselab.clauses.values.dates import Date
from clauselab.clauses.values.durations import Duration
from clauselab.clauses.values.mention import Mention, cue
from clauselab.clauses.values.numbers import Gap
from clauselab.contract.parties.preamble import OPENING_LENGTH
from clauselab.contract.quotes import DOUBTFUL, quotes_to_read, words
from clauselab.contract.term.parts import Part, Role, find_parts
from clauselab.contract.term.wording import (
    counted_from,
    defined_start,
    ends_the_day_before,
    is_contracts_life,
    is_secrecys_life,
    other_end,
    runs_from_event,
    runs_from_its_date,
)
from clauselab.contract.title import is_nda
from clauselab.documents.document import Document, per_document
from clauselab.documents.text import fold

FROM_EVENT = "counted from an event, not from the contract's start"
BARE = 45
"""A quote this short is a value without the words that say what it is for."""
_BREAK = re.compile(r"(?<=[a-z]{3})\.\s|\n\s*\n")
_NEXT_ROW = re.compile(r"\.\s|\n\s*[\nA-Z]")
_DEFINES_A_YEAR = re.compile(r'\W*(?:\w+ (?:Year|Quarter|Month))["”] (?:shall )?mean')
_ABOUT_ITSELF = cue(
    r"""\bthis_(?:\d | (?:\w+_){0,3}? (?:letter|amendment|addendum|order|lease|nda|dpa|deed|day)\b)
    | agreement | \bterm\b | contract | effective_date | commencement"""
)
_AFTER = re.compile(r"\s+(?:after|following|of)\s+")  # the third anniversary "of" 1 May
_TERM = re.compile(r"\bterms?\b", re.IGNORECASE)
_SIGNS = cue(
    r"\bdated?\b | executed | signed | witness | signature | /s/ | \b(?:by|name|title): | as_of"
)


@dataclass(frozen=True)
class Fact:
    value: Date | Duration | Gap | str
    quotes: tuple[Quote, ...]
    flags: tuple[str, ...] = ()
    working: str | None = None
    start: "Fact | None" = None
    """For a term, the date that it runs from, where that is not the contract's start."""
    from_its_date: bool = False
    """For a term, whether it runs from the contract's date even if the contract starts later."""
    less_a_day: bool = False
    """For a term, whether it is said to end on the day before the anniversary."""
    maybe_a_day_late: bool = False
    """For a computed end, whether the term is over a day sooner if its first day counts."""
    overrules: str | None = None
    """For a value that a person gave, the answer that it replaced."""

    @property
    def is_unread(self) -> bool:
        return self.value is Gap.UNREAD

    @property
    def is_whole(self) -> bool:
        """False for a gap, and for a date without its day."""
        return bool(self.value.day) if isinstance(self.value, Date) else type(self.value) is not Gap


def fact_of(mention: Mention[Date | Duration | Gap], quote: Quote) -> Fact:
    return Fact(mention.value, (quote,), (mention.doubt,) if mention.doubt else ())


def reported(clause: Clause) -> Clause:
    """A clause with only the quotes that a user is shown."""
    return replace(clause, candidates=())


def likeliest(clause: Clause, *roles: Role) -> Fact | None:
    """The likeliest quote's value. Only a whole value that is reported too overrules a gap."""
    partial = None
    for quote in quotes_to_read(clause):
        if partial and quote not in clause.spans:
            break
        fact = stated_in(quote, *roles)
        if fact and (fact.is_whole or fact.is_unread):
            return fact
        partial = partial or fact
    return partial


def stated_in(quote: Quote, *roles: Role) -> Fact | None:
    """What a quote gives in the first of these roles that it fills."""
    text, parts = parts_of(quote)
    if _DEFINES_A_YEAR.match(text):
        return None
    for part in (part for role in roles for part in parts if part.role is role):
        if quote.confidence < DOUBTFUL and not _borne_out(quote, part):
            continue
        fact = replace(fact_of(part.mention, quote), working=part.working)
        if part.role in (Role.TERM, Role.END) and (doubt := other_end(text, part.mention)):
            fact = replace(fact, flags=(*fact.flags, doubt))
        return _counted(fact, text, part.mention) if part.role is Role.TERM else fact
    return None


def _counted(term: Fact, text: str, length: Mention[object]) -> Fact:
    """A term, with what its clause says about how to count it."""
    [quote] = term.quotes
    term = replace(term, less_a_day=ends_the_day_before(text, length))
    if defined := defined_start(text, length, quote.document):
        source = Quote(quote.document, defined.start, defined.end, quote.confidence)
        return replace(term, start=fact_of(defined, source))
    start = stated_in(quote, Role.START)
    is_worked_out = start and start.working and not counted_from(text, length)
    if runs_from_event(text, length) and not is_worked_out:
        return replace(term, flags=(*term.flags, FROM_EVENT))
    following = (part.mention for part in parts_of(quote)[1] if part.role is Role.DATE)
    origin = next((d for d in following if _AFTER.fullmatch(text, length.end, d.start)), None)
    start = fact_of(origin, quote) if origin else start
    return replace(term, start=start, from_its_date=runs_from_its_date(text, length))


def parts_of(quote: Quote) -> tuple[str, list[Part]]:
    """A quote's parts, and the text that they are in. A bare value's role lies around it."""
    return _parts_of(quote.document, quote)


@per_document
def _parts_of(document: Document, quote: Quote) -> tuple[str, list[Part]]:
    body, text = document.body, words(quote)
    before = after = ""
    if len(quote) <= BARE:
        before = _BREAK.split(body[max(0, quote.start - 160) : quote.start])[-1]
        after = _NEXT_ROW.split(body[quote.end : quote.end + BARE])[0]
    wider = before + text + after
    parts = [
        part
        for part in find_parts(wider, document)
        if part.mention.start < len(before + text) and len(before) < part.mention.end
    ]
    if sum(part.role is Role.TERM for part in parts) > 1:
        parts.sort(key=lambda p: p.role is Role.TERM and not is_contracts_life(wider, p.mention))
    return wider, parts


def _borne_out(quote: Quote, part: Part) -> bool:
    """Whether a value is the contract's own, and not that of some promise or event in it."""
    (text, parts), body = parts_of(quote), quote.document.body
    if part.role in (Role.TERM, Role.END):
        return (
            is_contracts_life(text, part.mention)
            or (is_nda(quote.document) and is_secrecys_life(text, part.mention))
            or ({Role.START, Role.END} <= {p.role for p in parts} and bool(_TERM.search(text)))
        )
    if part.role not in (Role.START, Role.DATE):
        return True
    if len(quote) > BARE:
        around = fold(text[max(0, part.mention.start - 200) : part.mention.end + 30])
        return part.role is Role.DATE or bool(_ABOUT_ITSELF.search(around))
    around = fold(body[max(0, quote.start - 150) : quote.end + 100])
    return quote.start < OPENING_LENGTH or bool(_SIGNS.search(around))
