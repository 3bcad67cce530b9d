"""From confidences to what a user is shown: a status, and quotes that do not overlap."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from clauselab.clauses.answer import LAW, PARTIES
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.contract.law import mentions_law
from clauselab.documents.document import Document
from clauselab.extraction.model.candidates import Candidates
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.phrases import ONLY_PHRASES, PHRASE_TYPES
from clauselab.extraction.model.tokens import Indices

# Chosen on the training contracts' out-of-fold answers: see docs/model.md.
FOUND = 0.5
ABSENT = 0.12
WORTH_QUOTING = 0.2
"""However likely the clause, it is not found until some quote has this confidence."""
SHARE_OF_BEST = 0.11
"""A further quote is shown if it has this share of the best one's confidence."""
SHARE_OF_BEST_PARTY = 0.2
ODDS_POWER, ODDS_FACTOR = 0.92, 1.22
"""From the trees' odds to those of matching a gold span.

The trees run low, since they give no credit to a candidate whose gold a stronger one has found.
`experiments/training/confidence.py` fits both.
"""


@dataclass(frozen=True, eq=False)
class Estimate:
    """All that the model works out about one contract."""

    types: Indices
    bounds: Indices
    confidences: Floats
    """With `types` and `bounds`, a row for each candidate. A type's most confident comes first."""
    presence: Floats

    @classmethod
    def of(cls, ranked: Candidates, presence: Floats) -> "Estimate":
        return cls(ranked.types, ranked.bounds, ranked.confidences, presence)

    def clauses(self, document: Document, names: Sequence[str]) -> dict[str, Clause]:
        quotes: list[list[Quote]] = [[] for _ in names]
        raw = self.confidences.astype(float)
        right, wrong = ODDS_FACTOR * raw**ODDS_POWER, (1 - raw) ** ODDS_POWER
        columns = self.types, self.bounds, right / (right + wrong)
        rows = zip(*(column.tolist() for column in columns), strict=True)
        for column, (start, end), confidence in rows:
            quotes[column].append(Quote(document, start, end, confidence))
        return dict(zip(names, map(verdict, names, quotes, self.presence.tolist()), strict=True))


def verdict(
    name: str, candidates: Sequence[Quote], presence: float, share_of_best: float = SHARE_OF_BEST
) -> Clause:
    """`candidates` come most confident first."""
    if presence < ABSENT or not candidates:
        return Clause(Status.ABSENT, (), tuple(candidates), presence)
    best = candidates[0]
    least = best.confidence * (SHARE_OF_BEST_PARTY if name == PARTIES else share_of_best)
    shown: list[Quote] = []
    for quote in candidates[: 1 if name in ONLY_PHRASES else None]:
        if quote.confidence >= least and not any(map(quote.overlaps, shown)):
            shown.append(quote)
    spans = shown if name in PHRASE_TYPES else _join_neighbours(shown)
    found = presence >= FOUND and best.confidence >= WORTH_QUOTING
    if found and name == LAW:
        found = any(mentions_law(quote.text) for quote in shown)
    status = Status.FOUND if found else Status.UNSURE
    return Clause(status, tuple(spans), tuple(candidates), presence)


def _join_neighbours(quotes: Sequence[Quote]) -> list[Quote]:
    """Sentences that follow one another in a section read better as one quote."""
    joined: list[Quote] = []
    for quote in sorted(quotes, key=lambda quote: quote.start):
        if joined and _follows(quote, joined[-1]):
            confidence = max(quote.confidence, joined[-1].confidence)
            joined[-1] = replace(joined[-1], end=quote.end, confidence=confidence)
        else:
            joined.append(quote)
    return sorted(joined, key=lambda quote: -quote.confidence)


def _follows(quote: Quote, previous: Quote) -> bool:
    document = quote.document
    same_section = document.section_at(quote.start).start < previous.end
    return same_section and len(document.body[previous.end : quote.start].split()) <= 2
