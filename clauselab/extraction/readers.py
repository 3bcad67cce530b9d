"""The built-in model as a reader of excerpts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Document, Span
from clauselab.extraction.recipe import Models, Reading, Stage


@dataclass(frozen=True)
class BuiltinReader:
    """The built-in model's verdicts, less every span that lies outside the excerpts."""

    stage: Stage = Stage.ENCODER

    def read(
        self,
        document: Document,
        clauses: Sequence[ClauseType],
        excerpts: Sequence[Span],
        models: Models,
    ) -> Reading:
        found = models.builtin.find(document, self.stage)
        verdicts = {type_.name: found.get(type_.name, Clause(Status.UNKNOWN)) for type_ in clauses}
        sent = join_spans(excerpts)
        if sum(map(len, sent)) < len(document.text):
            verdicts = {name: _within(verdict, sent) for name, verdict in verdicts.items()}
        return Reading(verdicts)


def join_spans(spans: Iterable[Span]) -> list[Span]:
    """The same text in document order, with spans that only white space parts made one."""
    joined: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if joined and not span.document.text[joined[-1].end : span.start].strip():
            joined[-1] = span.document.span(joined[-1].start, max(joined[-1].end, span.end))
        else:
            joined.append(span)
    return joined


def _within(verdict: Clause, excerpts: Sequence[Span]) -> Clause:
    def is_sent(quote: Quote) -> bool:
        return any(excerpt.contains(quote) for excerpt in excerpts)

    def sent_part(quote: Quote) -> Quote | None:
        """A quote of several sentences that an excerpt cuts shrinks to its most confident one."""
        cores = (c for c in candidates if quote.contains(c) and c.confidence == quote.confidence)
        return quote if is_sent(quote) else next(cores, None)

    candidates = tuple(filter(is_sent, verdict.candidates))
    spans = tuple(filter(None, map(sent_part, verdict.spans)))
    if spans == verdict.spans:
        return Clause(verdict.status, spans, candidates, verdict.presence)
    # The model's probability of presence rested on text that was not sent.
    return Clause(verdict.status if spans else Status.ABSENT, spans, candidates)
