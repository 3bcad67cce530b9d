"""A contract's parties, dates, amounts, obligations and defined terms, each with its place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from clauselab.clauses.answer import PARTIES
from clauselab.contract.contract import Contract
from clauselab.contract.parties.sides import Sides
from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.text import tidy
from clauselab.extraction.result import Passage

_BINDS = re.compile(  # "shall pay", but not "shall mean"
    r"""\ (?: shall | must | will | (?:agrees?|undertakes?)\ (?:not\ )?to ) [ ]
    (?! (?:not\ )? (?:be|mean|have|include|apply|survive|remain)\b )""",
    re.VERBOSE,
)
_BOTH = re.compile(
    r"(?i)\b(?:each|either|neither|both|the|receiving|disclosing|indemnifying) part(?:y|ies)\b"
)


class Item(NamedTuple):
    label: str
    """A party and its role, an ISO date, a sum, whoever is bound, or a term."""
    span: Passage

    def to_record(self) -> dict[str, Any]:
        return {"label": self.label, **self.span._asdict()}


def _nested(item: Any) -> Any:
    """A record has an item's label and passage side by side."""
    if isinstance(item, dict):
        return item.get("label"), {key: value for key, value in item.items() if key != "label"}
    return item


Items = tuple[Annotated[Item, BeforeValidator(_nested)], ...]


@dataclass(frozen=True)
class Inventory:
    parties: Items = ()
    dates: Items = ()
    amounts: Items = ()
    obligations: Items = ()
    terms: Items = ()


def take_inventory(contract: Contract, sides: Sides) -> Inventory:
    def item(label: object, where: Stretch) -> Item:
        return Item(str(label), Passage.of(contract.clean.span(where)))

    return Inventory(
        tuple(_parties(contract)),
        tuple(item(date.value, date.where) for date in contract.dates),
        tuple(item(amount.value, amount.where) for amount in contract.amounts),
        tuple(item(*duty) for duty in _obligations(contract.clean, sides)),
        tuple(item(term.term, term.where) for term in contract.glossary.terms.values()),
    )


def _parties(contract: Contract) -> Iterator[Item]:
    clause = contract.clauses.get(PARTIES)
    if clause and clause.answer:
        for party in clause.answer.parties:
            named = (span for span in clause.spans if party.name in tidy(span.text))
            yield Item(str(party), Passage.of(next(named, clause.spans[0])))


def _obligations(clean: CleanText, sides: Sides) -> Iterator[tuple[str, Stretch]]:
    """Each sentence in which a side is bound to do something, or not to."""
    for sentence in clean.sentences:
        if verb := _BINDS.search(clean.lower, *sentence):
            lead = clean.text[max(sentence.start, verb.start() - 80) : verb.start()].rstrip(",")
            if both := _BOTH.search(lead.rpartition(", ")[2]):
                yield both[0].capitalize(), sentence
            else:
                named = (match for match, _ in sides.find(lead) if match.end() == len(lead))
                yield from ((match["name"], sentence) for match in named)
