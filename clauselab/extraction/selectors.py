"""Selectors that choose what a reader gets to see: everything, or what the model points to."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Quote
from clauselab.documents.document import Document, Span
from clauselab.extraction.recipe import Excerpt, Models, Stage


@dataclass(frozen=True)
class WholeContract:
    """Send everything."""

    def select(
        self, document: Document, clauses: Sequence[ClauseType], models: Models
    ) -> Sequence[Excerpt]:
        return [Excerpt(document.span(0, len(document.text)), rank=1, reason="whole contract")]


@dataclass(frozen=True)
class LearnedRetrieval:
    """Send the sentences around the built-in model's best candidates for each clause."""

    passages: int
    context: int
    """How many more sentences to send on either side of each."""
    stage: Stage = Stage.ENCODER

    def select(
        self, document: Document, clauses: Sequence[ClauseType], models: Models
    ) -> Sequence[Excerpt]:
        found = models.builtin.find(document, self.stage)
        return [
            excerpt
            for clause in clauses
            if clause.name in found
            for excerpt in self._around(found[clause.name].candidates)
        ]

    def _around(self, candidates: Sequence[Quote]) -> Iterator[Excerpt]:
        passages: list[Span] = []
        for candidate in candidates:
            if not any(passage.contains(candidate) for passage in passages):
                passages.append(with_context(candidate, self.context))
                rank, reason = len(passages), f"confidence {candidate.confidence:.3f}"
                yield Excerpt(passages[-1], rank, reason, sent=rank <= self.passages)


def with_context(span: Span, context: int) -> Span:
    """A span widened to whole sentences, and by `context` more on either side."""
    sentences = span.document.sentences
    first = bisect_right(sentences, span.start, key=lambda sentence: sentence.end)
    last = bisect_left(sentences, span.end, key=lambda sentence: sentence.start)
    parts = [span, *sentences[max(first - context, 0) : last + context]]
    return span.document.span(min(part.start for part in parts), max(part.end for part in parts))
