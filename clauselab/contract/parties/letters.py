"""Contracts in the form of a letter or a declaration, which have no "between"."""

import re
from collections.abc import Iterator

from clauselab.clauses.values.dates import Date, find_dates
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.names import is_company, name_at
from clauselab.documents.document import Document

_HEAD = 1700
_SALUTATION = re.compile(r"^\W{0,40}(?:Dear\b(?P<whom>.{0,40})|Ladies\b|Gentlemen\b)", re.MULTILINE)
_LINE_START = re.compile(r"\n\s*+(?:(?:Mr|Mrs|Ms|Dr)\b\.?\s)?")
_DECLARES = re.compile(r"\bI,\s{1,9}")  # "I, Jo Bloggs, agree"


def is_letter(document: Document) -> bool:
    return bool(_SALUTATION.search(document.body, 0, _HEAD))


def letter_date(document: Document) -> Mention[Date] | None:
    """The date on a short line above the salutation."""
    text = document.body
    head = text[: salutation.start()] if (salutation := _SALUTATION.search(text, 0, _HEAD)) else ""
    for date in find_dates(head, document):
        if len(head[: date.start].rpartition("\n")[2].split()) < 12:
            return date
    return None


def addressees(document: Document) -> Iterator[Mention[str]]:
    """The company in the address below a letter's date, or else the person whom it greets."""
    text = document.body
    salutation, date = _SALUTATION.search(text, 0, _HEAD), letter_date(document)
    if not salutation or not date:
        return
    lines = _LINE_START.finditer(text, date.end, salutation.start())
    names = [name for line in lines if (name := name_at(text, line.end()))]
    greeted = set(re.findall(r"\w{3,}", salutation["whom"] or ""))
    yield from [
        *(name for name in names if is_company(name.value)),
        *(name for name in names if " " in name.value and greeted & set(name.value.split())),
    ][:1]


def declarants(text: str) -> Iterator[Mention[str]]:
    """The person who speaks in an undertaking."""
    declares = _DECLARES.search(text, 0, _HEAD)
    if declares and (name := name_at(text, declares.end())) and " " in name.value:
        yield name
