"""Replay a model's recorded answers to another prompt as the cascade's second opinion.

The recorded model read whole contracts. Here it is heard only on the types that the cascade asks
about, and only as far as its quotes lie in what the cascade sends.
"""

from collections.abc import Mapping, Sequence

from clauselab.clauses.clause import Clause
from clauselab.documents.document import Document
from clauselab.documents.locate import locate
from clauselab.extraction.cascade.opinions import Opinion, combine
from clauselab.extraction.cascade.routing import Routing
from clauselab.extraction.readers import join_spans


def replay(
    document: Document,
    verdicts: Mapping[str, Clause],
    recorded: Mapping[str, Sequence[tuple[str, float]]],
) -> dict[str, Clause]:
    """Every recorded quote counts as a pick. Its probability is not used: a live reply has none."""
    route, combined = Routing().route(document, verdicts), dict(verdicts)
    sent = join_spans(route.passages)
    for name, doubt in route.doubts.items():
        quotes = {text: locate(document, text, sent) for text, _ in recorded.get(name, ())}
        picks = (
            document.span(max(span.start, passage.start), min(span.end, passage.end))
            for span in filter(None, quotes.values())
            for passage in route.passages
            if passage.overlaps(span)
        )
        unlocated = (text for text, span in quotes.items() if text.strip() and not span)
        combined[name] = combine(name, doubt, Opinion(tuple(picks), tuple(unlocated)))
    return combined
