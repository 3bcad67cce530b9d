"""The ceilings that a contract puts on liability."""

import re
from collections.abc import Iterator
from dataclasses import replace

from clauselab.clauses.answer import Answer
from clauselab.clauses.clause import Clause, Quote
from clauselab.clauses.values.caps import Cap, Fees, find_caps
from clauselab.clauses.values.money import read_money
from clauselab.clauses.values.numbers import TEMPLATE_SLOT, Gap
from clauselab.contract.quotes import (
    Stated,
    Supported,
    by_rule,
    is_certain,
    quotes_to_read,
    sentences_with,
    words,
)
from clauselab.documents.document import Document, Span
from clauselab.documents.text import tidy

_CAPS = re.compile(  # "liability is capped at"; "shall not be liable for more than"
    r"""liab(?:le|ility) (?![^.;]{0,200}\b(?:insur|per\soccurrence)) [^.;]{0,300}?
    \b(?: capped | (?<!not\s)(?:is|be|are)\slimited(?:,[^,.;]{1,60},)?\sto | exceed
        | for\s(?:any\s\w+\s)?(?:more\sthan|in\sexcess\sof) )\b
    | \bmaximum\s(?:\w+\s){0,2}liability\s[^.;]{0,200}?\b(?:is|be)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_TRIAL = re.compile(
    r"(?i)\b(?:trials?|beta|evaluation|previews?|free (?:of charge|services?|plan|tier))\b"
)
_ONE_SUBJECT = re.compile(r"(?i)\b(?:service credits?|indemni\w+|super-?cap)\b")
_EXCEPTION = re.compile(r"(?i)\b(?:except|excluding|other than|save|subject to)\b")
_LONGEST_SUM = 40
_PART_OF_A_YEAR = re.compile(r"(?i)\b(?:month|monthly|quarter|quarterly)\b")


def capping_sentences(document: Document) -> Iterator[Span]:
    """The sentences whose wording caps liability, whatever a model made of them."""
    for sentence in sentences_with(document, "liab"):
        cap = _CAPS.search(words(sentence)) and cap_in(sentence)
        if cap and cap.value.limits[0] not in (Gap.BLANK, Gap.REDACTED):
            yield sentence


def cap_in(quote: Span) -> Stated[Cap] | None:
    return next(_caps_in(quote), None)


def _caps_in(quote: Span) -> Iterator[Stated[Cap]]:
    quote = _unbroken(quote)
    text = words(quote)
    for cap in find_caps(text):
        open_ended = any(isinstance(each, Fees) and not each.period for each in cap.value.limits)
        if open_ended and _PART_OF_A_YEAR.search(text, cap.start):
            cap = replace(cap, doubt="it may count only part of a year's fees")
        if TEMPLATE_SLOT.search(text[max(cap.start - 60, 0) : cap.end]):
            cap = replace(cap, doubt="part of it is blank or withheld")
        yield Stated.of(cap, quote)


def _unbroken(quote: Span) -> Span:
    """A quote that stops inside a sum, as at "Rs.", runs on to the end of the next sentence."""
    document, start = quote.document, max(quote.start, quote.end - _LONGEST_SUM)
    for each in read_money(document.body[start : quote.end + _LONGEST_SUM]):
        if start + each.start < quote.end < start + each.end:
            return replace(
                quote, end=max(start + each.end, document.sentence_at(quote.end + 1).end)
            )
    return quote


def read_caps(document: Document, clause: Clause) -> list[Stated[Cap]]:
    """The first cap, and then each other one, whether or not a reader quoted it."""
    likeliest = next(filter(None, map(cap_in, quotes_to_read(clause))), None)
    if not likeliest or Gap.BLANK in likeliest.value.limits:
        return []
    quotes = list(dict.fromkeys([likeliest.quote, *clause.spans]))
    unquoted = (s for s in capping_sentences(document) if not any(q.contains(s) for q in quotes))
    quotes += [by_rule(document, sentence.start, sentence.end) for sentence in unquoted]
    distinct: dict[Cap, Stated[Cap]] = {}
    for quote in sorted(quotes, key=_precedence):
        for cap in _caps_in(quote):
            if Gap.BLANK not in cap.value.limits:
                distinct.setdefault(cap.value, cap)
    return list(distinct.values())


def _precedence(quote: Span) -> tuple[bool, bool, int]:
    """A cap for one subject, such as a free trial, comes after the general one."""
    is_special = is_for_a_trial(quote) or _ONE_SUBJECT.search(_subject(quote))
    return not is_certain(quote), bool(is_special), quote.start


def is_for_a_trial(quote: Span) -> bool:
    """Whether a cap is only for what is given free."""
    return bool(_TRIAL.search(_subject(quote)))


def _subject(quote: Span) -> str:
    return _EXCEPTION.split(words(quote))[0]


def cap_answer(caps: list[Stated[Cap]]) -> Supported | None:
    if not caps:
        return None
    first, *others = caps
    named = (f'"{tidy(cap.words.text)}"' if cap.value.is_unread else cap.value for cap in others)
    flags = (*filter(None, [first.doubt]), *(f"another cap is {other}" for other in named))
    assert isinstance(first.quote, Quote)
    if first.value.is_unread:
        return Supported(Answer.unread(flags), (first.quote,))
    return Supported(Answer(str(first.value), flags=flags), (first.quote,))
