"""The rule that combines the built-in model's verdict with a second opinion.

It was fixed before any language model's answers were scored, and nothing in it is fitted to them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Span
from clauselab.extraction.cascade.routing import Doubt, by_confidence
from clauselab.extraction.model.verdicts import SHARE_OF_BEST, verdict

ODDS = 9
"""The second reader is taken to be right nine times in ten."""
NEW_QUOTE = 0.02
"""The confidence to start from, for a pick that the built-in model hardly considered."""


@dataclass(frozen=True)
class Opinion:
    """What a second reader says of one clause type. No picks means "not in what I was shown"."""

    picks: tuple[Span, ...] = ()
    unlocated: tuple[str, ...] = ()


def combine(name: str, doubt: Doubt, opinion: Opinion | None) -> Clause:
    """`opinion` is None where the call failed, which leaves only settled quotes standing."""
    first = doubt.verdict
    if opinion is None:
        return first if doubt.settled else Clause(Status.UNKNOWN, (), first.candidates)
    if opinion.unlocated and not opinion.picks:
        # It says that the clause is there but not where: that confirms nothing, and denies nothing.
        reopened = replace(first, status=Status.UNSURE, spans=doubt.candidates[:1])
        return reopened if first.status is Status.ABSENT else first
    picked = {quote for pick in opinion.picks for quote in _as_quotes(pick, opinion, doubt)}
    denied = {q for q in doubt.candidates if not any(map(q.overlaps, opinion.picks))}
    backed = [reweighed(quote, ODDS) for quote in picked]
    others = [reweighed(q, 1 / ODDS) if q in denied else q for q in {*first.candidates} - picked]
    status = _status(doubt, agrees=bool(opinion.picks))
    unasked = [q for q in first.spans if not any(map(q.overlaps, [*doubt.candidates, *backed]))]
    shown = [*doubt.settled, *backed, *unasked] or [reweighed(q, 1 / ODDS) for q in first.spans]
    return Clause(
        status,
        () if status is Status.ABSENT else _tidied(name, shown),
        tuple(sorted((q for q in [*backed, *others] if q.confidence >= 0.001), key=by_confidence)),
    )


def reweighed(quote: Quote, odds: float) -> Quote:
    raised = odds * quote.confidence
    return replace(quote, confidence=raised / (raised + 1 - quote.confidence))


def _status(doubt: Doubt, agrees: bool) -> Status:
    """The second opinion settles what is unsure. Where two readers disagree, neither wins."""
    second = Status.FOUND if agrees else Status.ABSENT
    if doubt.settled:
        return Status.FOUND
    if doubt.verdict.status in (Status.UNSURE, second) or doubt.guessed:
        return second
    return Status.UNSURE


def _as_quotes(pick: Span, opinion: Opinion, doubt: Doubt) -> Iterator[Quote]:
    """The built-in model knows where a clause begins and ends, so its bounds are kept."""
    inside = [
        quote
        for quote in doubt.candidates
        if quote.overlaps(pick) and 2 * sum(_shared(quote, p) for p in opinion.picks) >= len(quote)
    ]
    if inside and inside[0].confidence >= NEW_QUOTE:
        yield from (q for q in inside if q.confidence >= SHARE_OF_BEST * inside[0].confidence)
    elif not any(map(pick.overlaps, doubt.settled)):
        same = (quote for quote in inside if (quote.start, quote.end) == (pick.start, pick.end))
        yield next(same, Quote(pick.document, pick.start, pick.end, NEW_QUOTE))


def _shared(first: Span, second: Span) -> int:
    return max(0, min(first.end, second.end) - max(first.start, second.start))


def _tidied(name: str, quotes: Sequence[Quote]) -> tuple[Quote, ...]:
    """Shown as the built-in model shows its own, except that none is too weak to be."""
    level = [replace(quote, confidence=1) for quote in sorted(quotes, key=by_confidence)]
    spans = (
        replace(span, confidence=max(q.confidence for q in quotes if span.contains(q)))
        for span in verdict(name, level, presence=1).spans
    )
    return tuple(sorted(spans, key=by_confidence))
