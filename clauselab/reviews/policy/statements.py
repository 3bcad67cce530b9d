"""A contract as the statements that a playbook's searches are run on, and its labelled entries."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from clauselab.contract.contract import Contract
from clauselab.contract.fields import GUIDANCE
from clauselab.contract.parties.sides import Sides
from clauselab.contract.quotes import without_unticked
from clauselab.documents.document import Document, Span
from clauselab.documents.sentences import ITEM_MARK
from clauselab.reviews.playbooks.queries import PERIOD, THEM, US, Index, Query, searchable

CONTENTS_LINE = re.compile(r"\.{5}|(?:\. ){5}")
PERIOD_NAMES = (" period ", " deadline ", " window ", " time ", " timeframe ")
EITHER = re.compile(rf" (?:either (?:of )?)?(?:{US} or {THEM}|{THEM} or {US})(?= )")
EACH = re.compile(
    rf" (?:each of |both )?(?:{US} and {THEM}|{THEM} and {US})(?: each)?"
    "(?= (?:shall|will|may|agree) )"
)
BOILERPLATE = re.compile(
    " (?:but (?:is |are |shall |will )?not (?:be )?limited to|(?<=including )not limited to"
    "|without limitation)(?= )"
)
SAMPLE = 300
LONGEST_LEAD = 400


@dataclass(frozen=True)
class Statement:
    """A sentence. An item of a list is read after the words that open the list."""

    span: Span
    lead: str
    text: str
    """The span's text, offset for offset, with page furniture and unticked options blanked."""
    heading: str = " "


@dataclass(frozen=True, eq=False)
class Statements:
    contract: Contract
    body: str
    all: tuple[Statement, ...]

    @classmethod
    def of(cls, contract: Contract) -> "Statements":
        document = contract.document
        body = GUIDANCE.sub(lambda note: " " * len(note[0]), without_unticked(document.body))
        return cls(contract, body, tuple(_statements(document, body)))

    def index(self, sides: Sides) -> Index:
        texts = [marked(f"{statement.lead} {statement.text}", sides) for statement in self.all]
        return Index(texts, [statement.heading for statement in self.all])

    def sample(self) -> Index:
        """Enough statements, evenly spread, to tell what the contract is about."""
        chosen = self.all[:: len(self.all) // SAMPLE + 1]
        return Index([searchable(f"{statement.lead} {statement.text}") for statement in chosen])

    def matching(self, index: Index, queries: Iterable[Query]) -> list[Statement]:
        """What the first query finds comes first."""
        return [self.all[row] for row in dict.fromkeys(r for q in queries for r in q.rows(index))]

    def at(self, start: int, end: int) -> Statement:
        return Statement(self.contract.document.span(start, end), "", self.body[start:end])

    def entries(self, labels: Query) -> list[Statement]:
        """Rows of a cover page, and definitions, whose label the query matches."""
        matching = (label for words, label in self._labels.items() if labels.matches(words))
        return [entry for label in matching for entry in self._entries(label)]

    def periods_named(self, words: str) -> Iterator[tuple[str, Statement]]:
        """For each defined period that some words name: the words with `PERIOD` there, and it."""
        for name, label in self._labels.items():
            if name.endswith(PERIOD_NAMES) and name in words:
                for entry in self._entries(label)[:1]:
                    yield words.replace(name, f" {PERIOD} "), entry

    def _entries(self, label: str) -> list[Statement]:
        return [self.at(field.start, field.end) for field in self.contract.fields(label)]

    @cached_property
    def _labels(self) -> dict[str, str]:
        return {searchable(label): label for label in self.contract.labels}


def marked(text: str, sides: Sides) -> str:
    """What a query sees, with each side's names as `US` or `THEM`, and no "not limited to"."""
    words, at = "", 0
    for mention, side in sides.find(text):
        words += searchable(text[at : mention.start()]) + (US if side is sides.us else THEM)
        at = mention.end()
    words = BOILERPLATE.sub("", words + searchable(text[at:]))
    if US in words and THEM in words:
        return EACH.sub(" each party", EITHER.sub(" either party", words))
    return words


def _statements(document: Document, body: str) -> Iterator[Statement]:
    lead, previous = "", 0
    for span, lead_in in zip(document.sentences, document.lead_ins, strict=True):
        section, text = document.section_at(span.start), body[span.start : span.end]
        if lead_in >= 0:
            opener = document.sentences[lead_in]
            lead = body[opener.start : opener.end][-LONGEST_LEAD:]
        elif section.start >= previous or not ITEM_MARK.search(body, previous, span.start):
            lead = ""  # Otherwise the list goes on, with items that end in full stops.
        previous = span.end
        is_heading = span.end <= section.start + section.label_length
        if not (section.in_contents or is_heading or text.isspace() or CONTENTS_LINE.search(text)):
            yield Statement(span, lead, text, searchable(document.headings_at(span.start)))
