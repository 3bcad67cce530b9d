"""Answers that stand under a label: on a cover page, in an order form or in a definition."""

import re
from collections.abc import Iterator
from itertools import islice

from clauselab.clauses.answer import AGREED, CAP, EFFECTIVE, EXPIRY, LAW
from clauselab.clauses.clause import Quote
from clauselab.clauses.values.caps import find_cap
from clauselab.clauses.values.dates import read_dates
from clauselab.clauses.values.durations import read_durations
from clauselab.clauses.values.mention import Mention, cue
from clauselab.clauses.values.places import find_places
from clauselab.contract.fields import Field, find_fields, labels
from clauselab.contract.quotes import words
from clauselab.contract.term.facts import parts_of
from clauselab.contract.term.parts import Role, find_parts
from clauselab.contract.term.wording import has_no_first_term
from clauselab.documents.document import Document, Span
from clauselab.documents.text import fold

_LEAD = cue(  # what may stand between a label and its value: "[x] The laws of the State of" Ohio
    r"""(?: [^\w|:] | \b(?: x | the | an? | on | of | for | at | least | period | initial | term
    | laws? | state | commonwealth | province | expires | successive | renews | automatically
    | [a-z]+day | from )\b )*+"""
)
_DEFINED_END = re.compile(
    r"\b(?:[A-Z][a-z]+\s(?:of\s)?){0,2}(?:Term|Period|Date)\b|(?:termination|expir\w+|end)\sdate"
)
_MOST_FIELDS = 8
_LIST_MARK = 20


def key_term(document: Document, name: str) -> Span | None:
    """The first of a clause type's labels that is followed by a value of its kind."""
    for label in labels().get(name, ()):
        for field in islice(find_fields(document, label), _MOST_FIELDS):
            if _has_value(document, name, field):
                return document.span(field.start, field.end)
    return None


def defined_ends(quote: Quote) -> Iterator[Span]:
    """For "it lasts for the Service Period", the definition that says how long that is."""
    text, document = words(quote), quote.document
    bounded = any(part.role in (Role.END, Role.TERM) for part in parts_of(quote)[1])
    if bounded or has_no_first_term(text):
        return
    if text.endswith(":"):  # "until the earlier of:", and then a list
        item = document.sentence_at(quote.end + _LIST_MARK)
        if item.start >= quote.end:
            yield document.span(quote.start, item.end)
            return
    terms = (fold(term).removeprefix("the ") for term in _DEFINED_END.findall(text))
    for term in dict.fromkeys(term for term in terms if term not in labels()[EFFECTIVE]):
        for definition in islice(_definitions(document, term), _MOST_FIELDS):
            roles = {part.role for part in find_parts(words(definition))}
            if roles & {Role.END, Role.TERM} and not definition.overlaps(quote):
                yield definition
                return


def _definitions(document: Document, term: str) -> Iterator[Span]:
    for field in find_fields(document, term):
        if field.is_definition or ":" in document.body[field.start : field.value_start]:
            yield document.span(field.start, field.end)
    for use in document.find(f'"{term}")', 1):  # ... through 1 May 2027 (the "Initial Term")
        yield document.sentence_at(use.start)


def _has_value(document: Document, name: str, field: Field) -> bool:
    if name == CAP:
        return bool(find_cap(document.body[field.start : field.end]))
    value = document.body[field.value_start : min(field.end, field.value_start + 90)]
    found: list[Mention[object]]
    if name == LAW:
        found = [*find_places(value)]
    else:
        found = [*(read_dates if name in (AGREED, EFFECTIVE, EXPIRY) else read_durations)(value)]
    if name == EFFECTIVE:  # 30 days after signature
        found = sorted([*found, *read_durations(value)], key=lambda mention: mention.start)
    return bool(found and _LEAD.fullmatch(found[0].before(value, 90)))
