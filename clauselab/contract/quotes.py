"""Keep an answer and the quotes that it rests on together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from clauselab.clauses.answer import Answer
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.clauses.values.mention import Mention
from clauselab.documents.document import Document, Span

T_co = TypeVar("T_co", covariant=True)

LEAST_CONFIDENCE = 0.05
"""A candidate below this is never read for an answer."""
DOUBTFUL = 0.4
"""A quote below this gives an answer only where its wording bears the answer out."""
RULE_CONFIDENCE = 0.5
"""A rule has no probability of its own, so its quotes all get this one."""
_MOST_USES = 150
"""How many uses of a word a rule looks at, which keeps it quick on the longest texts."""
_OPTION_LEFT = re.compile(  # "[ ] In perpetuity.", up to the next box; but not "within [ ] days"
    r"""(?: ☐ | (?: ^ | (?<=[|.]\ ) ) [\[(]\ {0,3}[\])] \ (?=[A-Z\d{]) )
    (?: (?! [☐☒☑] | [\[(]\ ?[xX]\ ?[\])]\ [A-Z\d] ) [^\n] )*+""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class Supported:
    answer: Answer
    quotes: tuple[Quote, ...]

    def onto(self, clause: Clause) -> Clause:
        return replace(with_quotes(clause, *self.quotes), answer=self.answer)


@dataclass(frozen=True)
class Stated(Generic[T_co]):
    """A value, and where a contract states it."""

    value: T_co
    quote: Span
    words: Span
    """The part of the quote that spells the value."""
    doubt: str | None = None

    @classmethod
    def of(cls, mention: Mention[T_co], quote: Span) -> "Stated[T_co]":
        words = quote.document.span(quote.start + mention.start, quote.start + mention.end)
        return cls(mention.value, quote, words, mention.doubt)


def quotes_to_read(clause: Clause) -> Iterator[Quote]:
    """A clause's spans and then, if it has any, its next likeliest candidates."""
    yield from clause.spans
    if clause.spans:
        likely = [quote for quote in clause.candidates[:8] if quote.confidence >= LEAST_CONFIDENCE]
        yield from (quote for quote in likely if not any(s.contains(quote) for s in clause.spans))


def words(span: Span) -> str:
    """A span's text, less any page number or running header in it, and any unticked option."""
    text, start = span.document.body, span.start
    # A sentence leaves out the box that begins its line.
    lead = max(0, start - 6)
    return without_unticked(text[lead : span.end])[start - lead :]


def without_unticked(text: str) -> str:
    """The text with each option that a form leaves unticked turned into spaces."""
    return _OPTION_LEFT.sub(lambda option: " " * len(option[0]), text)


def without_unticked_quotes(clause: Clause) -> Clause:
    """An option that a form leaves unticked is no clause of the contract."""
    spans = tuple(q for q in clause.spans if is_certain(q) or words(q).strip(" \n|.☐"))
    if spans == clause.spans:
        return clause
    return replace(clause, spans=spans, status=clause.status if spans else Status.ABSENT)


def sentences_with(document: Document, *stems: str) -> list[Span]:
    """The first sentences that have a word which begins with one of these, in order."""
    uses = sorted(use.start for stem in stems for use in document.find(stem, _MOST_USES))
    return list(dict.fromkeys(map(document.sentence_at, uses if document.sentences else ())))


def by_rule(document: Document, start: int, end: int) -> Quote:
    return Quote(document, start, end, RULE_CONFIDENCE)


def is_certain(quote: Span) -> bool:
    """Whether a quote was chosen outright, as by a person, so that no rule may pass it over."""
    return isinstance(quote, Quote) and quote.confidence == 1


def with_quotes(clause: Clause, *quotes: Quote) -> Clause:
    """A clause whose spans cover these quotes too. One that had no spans becomes `unsure`."""
    spans = list(clause.spans)
    for quote in quotes:
        if not any(span.contains(quote) for span in spans):
            joined = [quote, *(span for span in spans if span.overlaps(quote))]
            start, end = min(q.start for q in joined), max(q.end for q in joined)
            spans = [span for span in spans if span not in joined]
            spans.append(Quote(quote.document, start, end, max(q.confidence for q in joined)))
    spans.sort(key=lambda span: -span.confidence)
    status = Status.UNSURE if spans and not clause.spans else clause.status
    return replace(clause, status=status, spans=tuple(spans))
