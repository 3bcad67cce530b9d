"""The ceilings that a contract puts on liability."""

import re
from collections.abc import Iterator
from dataclasses import replace

from clauselab.clauses.answer import Answer
from clauselab.clauses.clause import Clause, Quote
from clauselab.clauses.values.caps import Cap, Fees, find_cap
from clauselab.clauses.values.numbers import TEMPLATE_SLOT, Gap
from clauselab.contract.quotes import Stated, Supported, quotes_to_read, sentences_with, words
from clauselab.documents.document import Document, Span

_CAPS = re.compile(  # "liability is capped at"; "shall not be liable for more than"
    r"""liab(?:le|ility) (?![^.;]{0,200}\b(?:insur|per\soccurrence)) [^.;]{0,300}?
    \b(?: capped | (?<!not\s)(?:is|be|are)\slimited(?:,[^,.;]{1,60},)?\sto | exceed
        | for\s(?:any\s\w+\s)?(?:more\sthan|in\sexcess\sof) )\b
    | \bmaximum\s(?:\w+\s){0,2}liability\s[^.;]{0,200}?\b(?:is|be)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_PART_OF_A_YEAR = re.compile(r"(?i)\b(?:month|monthly|quarter|quarterly)\b")


def capping_sentences(document: Document) -> Iterator[Span]:
    """The sentences whose wording caps liability, whatever a model made of them."""
    for sentence in sentences_with(document, "liab"):
        cap = _CAPS.search(words(sentence)) and cap_in(sentence)
        if cap and not isinstance(cap.value.limits[0], Gap):
            yield sentence


def cap_in(quote: Span) -> Stated[Cap] | None:
    text = words(quote)
    if not (cap := find_cap(text)):
        return None
    open_ended = any(isinstance(limit, Fees) and not limit.period for limit in cap.value.limits)
    if open_ended and _PART_OF_A_YEAR.search(text, cap.start):
        cap = replace(cap, doubt="it may count only part of a year's fees")
    if TEMPLATE_SLOT.search(text[max(cap.start - 60, 0) : cap.end]):
        cap = replace(cap, doubt="part of it is blank or withheld")
    return Stated.of(cap, quote)


def read_caps(clause: Clause) -> list[Stated[Cap]]:
    """The likeliest cap, and then each other one among the quotes that a user is shown."""
    caps = list(filter(None, map(cap_in, quotes_to_read(clause))))
    if not caps or Gap.BLANK in caps[0].value.limits:
        return []
    distinct = {caps[0].value: caps[0]}
    for cap in caps:
        if cap.quote in clause.spans:
            distinct.setdefault(cap.value, cap)
    return list(distinct.values())


def cap_answer(caps: list[Stated[Cap]]) -> Supported | None:
    if not caps:
        return None
    first, *others = caps
    flags = (*filter(None, [first.doubt]), *(f"another cap is {other.value}" for other in others))
    assert isinstance(first.quote, Quote)
    return Supported(Answer(str(first.value), flags=flags), (first.quote,))
