"""Route a contract, ask about its doubts, and combine the two opinions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Clause
from clauselab.documents.document import Document, Span
from clauselab.extraction.cascade.opinions import Opinion, combine
from clauselab.extraction.cascade.question import opinions, question
from clauselab.extraction.cascade.routing import Route, Routing
from clauselab.extraction.labelled_examples import LabelledExamples
from clauselab.extraction.readers import BuiltinReader
from clauselab.extraction.recipe import Excerpt, Models, Reading, Recipe, Stage
from clauselab.extraction.selectors import WholeContract
from clauselab.llm.interface import LLM, InputTooLongError, LLMError, Usage

LONGEST_CALL = 60_000
"""In characters of the contract."""
SHORTEST_CALL = 4_000
"""A model that cannot take in this much is not asked again with less."""


@dataclass(frozen=True)
class _Call:
    opinions: Mapping[str, Opinion]
    usage: Usage
    errors: tuple[str, ...] = ()
    reply: str = ""


@dataclass(frozen=True)
class CascadeReader:
    """It chooses its own excerpts. As a recipe's selector too, it tells the log which they are.

    With no language model, it gives the built-in model's verdicts.
    """

    stage: Stage = Stage.ENCODER
    corrections: LabelledExamples = field(default_factory=LabelledExamples)
    routing: Routing = field(default_factory=Routing)

    def select(
        self, document: Document, clauses: Sequence[ClauseType], models: Models
    ) -> Sequence[Excerpt]:
        _, route = self._route(document, clauses, models)
        return [Excerpt(span, rank, "in doubt") for rank, span in enumerate(route.passages, 1)]

    def read(
        self,
        document: Document,
        clauses: Sequence[ClauseType],
        excerpts: Sequence[Span],
        models: Models,
    ) -> Reading:
        verdicts, route = self._route(document, clauses, models)
        if models.llm is None or not route.doubts:
            return Reading(verdicts)
        briefs = {t.name: self.corrections.brief(t, verdicts[t.name]) for t in clauses}
        calls = list(_ask(models.llm, route, briefs))
        said = {name: _pooled([c.opinions.get(name) for c in calls]) for name in route.doubts}
        return Reading(
            verdicts | {name: combine(name, route.doubts[name], said[name]) for name in said},
            sum((call.usage for call in calls), Usage()),
            errors=tuple(error for call in calls for error in call.errors),
            unlocated=tuple(q for opinion in said.values() if opinion for q in opinion.unlocated),
            replies=tuple(call.reply for call in calls if call.reply),
        )

    def _route(
        self, document: Document, clauses: Sequence[ClauseType], models: Models
    ) -> tuple[dict[str, Clause], Route]:
        alone = Recipe(tuple(clauses), WholeContract(), BuiltinReader(self.stage))
        _, first = alone.run(document, models)
        verdicts = self.corrections.with_lookalikes(document, first.clauses)
        return verdicts, self.routing.route(document, verdicts, self.corrections.contested)


def _ask(llm: LLM, route: Route, briefs: Mapping[str, str]) -> Iterator[_Call]:
    """One call, or one for each half where the passages are too long."""
    length = sum(map(len, route.passages))
    if length > LONGEST_CALL:
        yield from _ask_in_halves(llm, route, briefs)
        return
    try:
        reply = llm.complete(question(route, briefs))
    except LLMError as error:
        if isinstance(error, InputTooLongError) and length > SHORTEST_CALL:
            yield _Call(dict.fromkeys(route.doubts, Opinion()), error.usage)
            yield from _ask_in_halves(llm, route, briefs)
        else:
            yield _Call({}, error.usage, (str(error),))
        return
    said = opinions(reply.data, route.passages)
    skipped = ", ".join(name for name in route.doubts if name not in said)
    errors = (f"the model gave no usable answer for {skipped}",) if skipped else ()
    yield _Call(said, reply.usage, errors, reply.text)


def _ask_in_halves(llm: LLM, route: Route, briefs: Mapping[str, str]) -> Iterator[_Call]:
    middle = len(route.passages) // 2
    for half in (route.passages[:middle], route.passages[middle:]):
        yield from _ask(llm, replace(route, passages=half), briefs)


def _pooled(parts: Sequence[Opinion | None]) -> Opinion | None:
    """One type's answers from every call. If one is missing, part of its doubt went unread."""
    given = [part for part in parts if part]
    if len(given) < len(parts):
        return None
    return Opinion(
        tuple(pick for part in given for pick in part.picks),
        tuple(quote for part in given for quote in part.unlocated),
    )
