"""Keep an answer and the quotes that it rests on together."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace

from clauselab.clauses.answer import Answer
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.contract.fields import without_unticked
from clauselab.documents.document import Document, Span

LEAST_CONFIDENCE = 0.05
"""A candidate below this is never read for an answer."""
DOUBTFUL = 0.4
"""A quote below this gives an answer only where its wording bears the answer out."""
RULE_CONFIDENCE = 0.5
"""A rule has no probability of its own, so its quotes all get this one."""


@dataclass(frozen=True)
class Supported:
    answer: Answer
    quotes: tuple[Quote, ...]

    def onto(self, clause: Clause) -> Clause:
        return replace(with_quotes(clause, *self.quotes), answer=self.answer)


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


def sentence_at(document: Document, offset: int) -> Span:
    """The sentence that holds an offset, or else the nearest before it. There must be one."""
    after = bisect_right(document.sentences, offset, key=lambda sentence: sentence.start)
    return document.sentences[max(0, after - 1)]


def by_rule(document: Document, start: int, end: int) -> Quote:
    return Quote(document, start, end, RULE_CONFIDENCE)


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
