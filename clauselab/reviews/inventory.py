"""A contract's parties, dates, amounts, obligations and defined terms, each with its place."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from types import MappingProxyType
from typing import Any, NamedTuple

from clauselab.clauses.answer import Party
from clauselab.clauses.values.money import find_money
from clauselab.contract.parties.preamble import introduced_names
from clauselab.contract.parties.roles import roles
from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.document import Document
from clauselab.extraction.result import Passage, Verdict
from clauselab.reviews.checks.balance import subject
from clauselab.reviews.checks.reading import read
from clauselab.reviews.finding import passage

_CURRENCIES = ("$", "€", "£", "¥", "₹", "dollar", "euro", "pound", "yen", "rupee", "yuan", "rs.")
_CODE = re.compile(r"[A-Z]{3}(?: ?\d|(?<=\d ...)\b)")  # USD 500; 500 CHF
_BINDS = re.compile(  # "shall pay", but not "shall mean"
    r"""\ (?: shall | must | will | (?:agrees?|undertakes?)\ (?:not\ )?to ) [ ]
    (?! (?:not\ )? (?:be|mean|have|include|apply|survive|remain)\b )""",
    re.VERBOSE,
)
_BOTH = re.compile(
    r"(?i)\b(?:each|either|neither|both|the|receiving|disclosing|indemnifying) part(?:y|ies)\b"
)
_THING = re.compile(
    r"(?i)\b(?:agreement|terms?|section|exhibit|date|period|law|nothing|fees?|products?|services?|information)$"
)
_REACH = 100


class Item(NamedTuple):
    label: str
    """A party and its role, an ISO date, a sum, whoever is bound, or a term."""
    span: Passage


@dataclass(frozen=True)
class Inventory:
    parties: tuple[Item, ...] = ()
    dates: tuple[Item, ...] = ()
    amounts: tuple[Item, ...] = ()
    obligations: tuple[Item, ...] = ()
    terms: tuple[Item, ...] = ()

    def to_record(self) -> dict[str, Any]:
        return {
            part.name: [
                {"label": label, **span._asdict()} for label, span in getattr(self, part.name)
            ]
            for part in fields(self)
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Inventory:
        def item(row: Mapping[str, Any]) -> Item:
            return Item(row["label"], Passage(*(row[name] for name in Passage._fields)))

        return cls(**{name: tuple(map(item, rows)) for name, rows in record.items()})


def take_inventory(
    document: Document, clauses: Mapping[str, Verdict] = MappingProxyType({})
) -> Inventory:
    reading = read(document)
    draft = reading.draft

    def item(label: object, where: Stretch) -> Item:
        return Item(str(label), passage(draft.span(where)))

    parties = tuple(_parties(document, clauses.get("Parties")))
    return Inventory(
        parties,
        tuple(item(day.value, day.where) for day in reading.days),
        tuple(item(*amount) for amount in _amounts(draft)),
        tuple(item(*duty) for duty in _obligations(draft)),
        tuple(item(term.term, term.where) for term in reading.glossary.terms.values()),
    )


def _parties(document: Document, verdict: Verdict | None) -> Iterator[Item]:
    """As the clause model found them, or else as the opening words introduce them."""
    if verdict and verdict.answer and verdict.answer.parties and verdict.spans:
        for party in verdict.answer.parties:
            named = (span for span in verdict.spans if party.name in " ".join(span.text.split()))
            yield Item(str(party), next(named, verdict.spans[0]))
        return
    names = introduced_names(document.body)
    for name, role in zip(names, roles(document.body, names), strict=True):
        yield Item(str(Party(name.value, role)), passage(document.span(name.start, name.end)))


def _amounts(draft: CleanText) -> Iterator[tuple[object, Stretch]]:
    """The grammar is slow, so it reads only around a currency."""
    places = [at for stem in _CURRENCIES for at in draft.occurrences(stem)]
    windows: list[Stretch] = []
    for at in sorted([*places, *(code.start() for code in _CODE.finditer(draft.text))]):
        start = (
            windows.pop().start
            if windows and at - _REACH <= windows[-1].end
            else max(0, at - _REACH)
        )
        windows.append(Stretch(start, at + _REACH // 2))
    for window in windows:
        for sum_ in find_money(draft[window]):
            yield sum_.value, Stretch(window.start + sum_.start, window.start + sum_.end)


def _obligations(draft: CleanText) -> Iterator[tuple[str, Stretch]]:
    """Each sentence in which someone is bound to do something, or not to."""
    for sentence in draft.sentences:
        if verb := _BINDS.search(draft.lower, *sentence):
            lead = draft.text[max(sentence.start, verb.start() - 80) : verb.start()]
            both = _BOTH.search(lead.rpartition(", ")[2])
            bound = both[0].capitalize() if both else subject(lead)
            if bound and (both or (lead.rstrip(",").endswith(bound) and not _THING.search(bound))):
                yield bound, sentence
