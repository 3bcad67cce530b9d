"""Decide what the built-in model settles alone, and which sentences get a second opinion."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Document, Span
from clauselab.extraction.model.phrases import PHRASE_TYPES
from clauselab.extraction.model.sentence_table import SentenceTable
from clauselab.extraction.model.tokens import Indices


@dataclass(frozen=True)
class Doubt:
    """What is settled about one clause type, and what is open."""

    verdict: Clause
    settled: tuple[Quote, ...]
    """Quotes that stand, whatever the second opinion is."""
    candidates: tuple[Quote, ...]
    """The other candidates, most confident first."""

    @property
    def guessed(self) -> bool:
        """Whether the verdict rests on a rule, and not on training."""
        return self.verdict.presence is None

    @property
    def undecided(self) -> tuple[Quote, ...]:
        """The best candidate, where the built-in model shows a quote but is sure of none."""
        return () if self.settled else self.verdict.spans and self.candidates[:1]


@dataclass(frozen=True)
class Route:
    passages: tuple[Span, ...]
    """The sentences to send, each once and in the contract's order."""
    doubts: Mapping[str, Doubt]
    """The types to ask about, each with the candidates that are sent. Other types are settled."""

    def holds(self, span: Span) -> bool:
        """Whether every sentence that a span touches is sent."""
        touched = {sentence for sentence in span.document.sentences if sentence.overlaps(span)}
        return bool(touched) and touched.issubset(self.passages)


@dataclass(frozen=True)
class Routing:
    """The defaults were chosen on the training contracts: see docs/cascade.md."""

    sure: float = 0.75
    """The confidence from which a quote is settled."""
    characters_per_clause: int = 125_000
    """A sentence is sent if so much text like it would hold a clause of each type, on average.

    Being an average, it keeps the share that is sent level when more types are looked for.
    """
    most_types: int = 64
    """Any more types count as so many, or they would crowd out the doubts about each."""
    guesses: int = 12
    """How many candidates the types that rest on a rule may send in all: at least one each."""
    least_doubt: float = 0.01
    """A type is asked about if the confidences of its candidates that are sent add up to this."""

    def route(
        self, document: Document, verdicts: Mapping[str, Clause], contested: Collection[str] = ()
    ) -> Route:
        """No quote of a `contested` type is settled, however sure the built-in model is."""
        if not document.sentences:
            return Route((), {})
        outline = SentenceTable.of(document)
        doubts = {name: self._doubt(v, name in contested) for name, v in verdicts.items()}
        sent = _with_context(outline, self._worth_sending(outline, doubts))
        asked = {}
        for name, doubt in doubts.items():
            stretches = zip(doubt.candidates, _stretches(outline, doubt.candidates), strict=True)
            seen = tuple(quote for quote, stretch in stretches if sent.issuperset(stretch))
            if doubt.undecided or sum(quote.confidence for quote in seen) >= self.least_doubt:
                asked[name] = replace(doubt, candidates=seen)
        return Route(tuple(document.sentences[index] for index in sorted(sent) if asked), asked)

    def _doubt(self, verdict: Clause, contested: bool) -> Doubt:
        settled: list[Quote] = []
        if verdict.status is Status.FOUND and not contested:
            for quote in verdict.candidates:
                if quote.confidence >= self.sure and not any(map(quote.overlaps, settled)):
                    settled.append(quote)
        # A rule may show a quote that the model ranked low, or never proposed.
        ranked = sorted({*verdict.candidates, *verdict.spans}, key=by_confidence)
        open_ = (quote for quote in ranked if not any(map(quote.overlaps, settled)))
        return Doubt(verdict, tuple(settled), tuple(open_))

    def _worth_sending(self, outline: SentenceTable, doubts: Mapping[str, Doubt]) -> Indices:
        """A sentence's worth is the number of unsettled clauses that it is expected to hold."""
        worth = np.zeros(len(outline))
        guessed = sum(doubt.guessed for doubt in doubts.values())
        for name, doubt in doubts.items():
            own = np.zeros(len(outline))
            best = doubt.candidates[: max(self.guesses // guessed, 1) if doubt.guessed else None]
            stretches = zip(best, _stretches(outline, best), strict=True)
            # One sentence may name several parties, but overlapping sentences are one clause.
            merge = np.add if name in PHRASE_TYPES else np.maximum
            for quote, stretch in stretches:
                own[stretch] = merge(own[stretch], quote.confidence)
            for stretch in _stretches(outline, doubt.undecided):
                own[stretch] = np.inf
            worth += own
        lengths = np.diff(outline.bounds)[:, 0]
        types = min(len(doubts), self.most_types)
        return np.flatnonzero(worth * self.characters_per_clause > types * lengths)


def by_confidence(quote: Quote) -> tuple[float, int, int]:
    return -quote.confidence, quote.start, quote.end


def _stretches(outline: SentenceTable, spans: Sequence[Span]) -> list[range]:
    """The sentences that each span touches."""
    ends = np.array([(span.start, span.end - 1) for span in spans], np.intp).reshape(-1, 2)
    return [range(first, last + 1) for first, last in outline.sentence_at(ends).tolist()]


def _with_context(outline: SentenceTable, chosen: Indices) -> set[int]:
    """Add each sentence's heading and, for a list item, the sentence that opens its list."""
    headings, lead_ins = outline.headings[chosen, 0], outline.lead_ins[chosen]
    above = outline.sentence_at(headings[headings[:, 1] > 0, 0])
    return {*chosen.tolist(), *above.tolist(), *lead_ins[lead_ins >= 0].tolist()}
