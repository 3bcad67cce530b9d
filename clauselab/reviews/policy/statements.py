"""A contract as the statements that a playbook's searches are run on, and its labelled entries."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from clauselab.contract.fields import without_unticked
from clauselab.documents.document import Document, Span
from clauselab.documents.sentences import ITEM_MARK
from clauselab.extraction.model.wording import Wording
from clauselab.reviews.playbooks.queries import PERIOD, Index, Query, words_of

GUIDANCE = re.compile(  # [Drafting note: choose one.]
    r"\[\ ?(?:drafting\ note|for\ example) [^\[\]]{0,1500}+ \]", re.VERBOSE | re.IGNORECASE
)
LABELLED = re.compile(
    r"""
      ^ \ {0,9} (?:\d{1,2}[\d.]{0,5}\ )? (?P<label> [A-Z][\w'’&/ -]{2,45}? )
      \ ? (?: [|:\t] | $ )                                        # Governing Law | Delaware
    | ["“] (?P<defined> [A-Z][\w'’&/ -]{2,45} ) ["”]
      \ (?: means | shall\ mean | is )\b                          # “Cap” means $1,000,000
    """,
    re.VERBOSE | re.MULTILINE,
)
CONTENTS_LINE = re.compile(r"\.{5}|(?:\. ){5}")
PERIOD_NAMES = (" period ", " deadline ", " window ", " time ", " timeframe ")
SAMPLE = 300
LONGEST_LEAD = 400
LONGEST_ENTRY = 700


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
    document: Document
    body: str
    all: tuple[Statement, ...]

    @classmethod
    def of(cls, document: Document) -> "Statements":
        body = GUIDANCE.sub(lambda note: " " * len(note[0]), without_unticked(document.body))
        return cls(document, body, tuple(_statements(document, body)))

    def index(self, words: Callable[[str], str]) -> Index:
        texts = [words(f"{statement.lead} {statement.text}") for statement in self.all]
        return Index(texts, [statement.heading for statement in self.all])

    def sample(self) -> Index:
        """Enough statements, evenly spread, to tell what the contract is about."""
        chosen = self.all[:: len(self.all) // SAMPLE + 1]
        return Index([words_of(f"{statement.lead} {statement.text}") for statement in chosen])

    def matching(self, index: Index, queries: Iterable[Query]) -> list[Statement]:
        """What the first query finds comes first."""
        return [self.all[row] for row in dict.fromkeys(r for q in queries for r in q.rows(index))]

    def at(self, start: int, end: int) -> Statement:
        return Statement(self.document.span(start, end), "", self.body[start:end])

    def entries(self, labels: Query) -> list[Statement]:
        """Rows of a cover page, and definitions, whose label the query matches."""
        return [entry for label, entry in self._entries if labels.matches(label)]

    def periods_named(self, words: str) -> Iterator[tuple[str, Statement]]:
        """For each defined period that some words name: the words with `PERIOD` there, and it."""
        for label, entry in self._periods.items():
            if label in words:
                yield words.replace(label, f" {PERIOD} "), entry

    @cached_property
    def _periods(self) -> dict[str, Statement]:
        return {label: e for label, e in reversed(self._entries) if label.endswith(PERIOD_NAMES)}

    @cached_property
    def _entries(self) -> list[tuple[str, Statement]]:
        labels = [m for m in LABELLED.finditer(self.body) if m["defined"] or _is_label(m["label"])]
        entries = []
        for position, label in enumerate(labels):
            start = label.start(str(label.lastgroup)) - bool(label["defined"])
            # A label may have a line of explanation beneath it, which looks like another.
            following = labels[position + 1 : position + 3]
            if following and not self.body[label.end() : following[0].start()].strip():
                following = following[1:]
            text = self.body[
                start : min([start + LONGEST_ENTRY + 1, *(m.start() for m in following)])
            ]
            if label["defined"] or label[0][-1] in ":\t":
                text = re.split(r"(?<=[^:;\s])\s*\n\s*\n(?![(•])", text)[0]
            text = text[: self.document.section_at(label.end()).end - start].rstrip()
            if 0 < len(text) <= LONGEST_ENTRY:
                name = words_of(label["label"] or label["defined"])
                entries.append((name, self.at(start, start + len(text))))
        return entries


def _is_label(line: str) -> bool:
    return all(word[0].isupper() or len(word) < 4 for word in line.split()[::2])


def _statements(document: Document, body: str) -> Iterator[Statement]:
    outline = Wording.of(document).outline
    lead, previous = "", 0
    for span, lead_in, headings in zip(
        document.sentences, outline.lead_ins.tolist(), outline.headings.tolist(), strict=True
    ):
        section, text = document.section_at(span.start), body[span.start : span.end]
        if lead_in >= 0:
            opener = document.sentences[lead_in]
            lead = body[opener.start : opener.end][-LONGEST_LEAD:]
        elif section.start >= previous or not ITEM_MARK.search(body, previous, span.start):
            lead = ""  # Otherwise the list goes on, with items that end in full stops.
        previous = span.end
        is_heading = span.end <= section.start + section.label_length
        if not (section.in_contents or is_heading or text.isspace() or CONTENTS_LINE.search(text)):
            yield Statement(span, lead, text, words_of(" ".join(body[a:b] for a, b in headings)))
