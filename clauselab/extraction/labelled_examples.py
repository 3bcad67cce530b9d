"""A user's labels, as examples for a language model and as hints of what to show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from rapidfuzz import fuzz, process, utils

from clauselab.clauses.catalogue import Catalogue, ClauseType
from clauselab.clauses.clause import Clause
from clauselab.contract.contract import Contract
from clauselab.contract.quotes import words
from clauselab.documents.document import Document
from clauselab.documents.text import tidy
from clauselab.extraction.labels import read_labels
from clauselab.extraction.model.phrases import PHRASE_TYPES
from clauselab.extraction.statements.by_example import find_by_example
from clauselab.extraction.statements.masking import Mask
from clauselab.extraction.statements.model import statement_model
from clauselab.extraction.statements.reading import reading_of
from clauselab.llm.fence import fence

MOST_KEPT = 50
"""Of each type's accepted passages, and of its rejected ones, the last so many are kept."""
MOST_SHOWN = 3
LONGEST_SHOWN = 800
LOOKALIKE = 0.25
"""The confidence of a sentence that resembles an accepted passage: in doubt, and never settled."""


@dataclass(frozen=True)
class TypeExamples:
    """What a user has said of one clause type."""

    name: str
    accepted: tuple[str, ...] = field(default=(), repr=False)
    rejected: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class LabelledExamples:
    types: tuple[TypeExamples, ...] = ()
    digests: tuple[str, ...] = ()
    """Of the files. They stand for the passages in a checkpoint's key."""

    @property
    def contested(self) -> frozenset[str]:
        """The types of which a user has rejected a quote."""
        return frozenset(each.name for each in self.types if each.rejected)

    def new_types(self, catalogue: Catalogue) -> tuple[ClauseType, ...]:
        """The types that only the labels know, to be found by their accepted passages."""
        return tuple(type_ for type_ in self._by_example if type_.name not in catalogue)

    def brief(self, type_: ClauseType, verdict: Clause) -> str:
        """What a model is told of a type, with the examples most like the best candidate."""
        own = next((each for each in self.types if _same(each.name, type_.name)), TypeExamples(""))
        like = words(verdict.candidates[0]) if verdict.candidates else type_.description
        parts = [f"## {type_.name}", type_.description]
        for lead, texts in (
            ("From other contracts, these are such a clause:", own.accepted or type_.examples),
            ("From other contracts, these look like one and are not:", own.rejected),
        ):
            closest = process.extract(
                like, texts, scorer=fuzz.token_set_ratio, processor=utils.default_process
            )
            if shown := [f"- {text[:LONGEST_SHOWN]}" for text, _, _ in closest[:MOST_SHOWN]]:
                parts += [lead, fence("\n".join(shown))]
        return "\n".join(parts)

    def with_lookalikes(
        self, document: Document, verdicts: Mapping[str, Clause]
    ) -> dict[str, Clause]:
        """Make candidates of sentences like those accepted, which the model may have overlooked."""
        helped = dict(verdicts)
        for type_ in self._by_example:
            for name in (name for name in verdicts if _same(name, type_.name)):
                mask = Mask.of(Contract(document, verdicts).sides())
                lookalikes = find_by_example(reading_of(document, mask, statement_model()), type_)
                added = [replace(quote, confidence=LOOKALIKE) for quote in lookalikes.spans]
                best = {
                    (quote.start, quote.end): quote
                    for quote in sorted(
                        [*added, *verdicts[name].candidates], key=lambda quote: quote.confidence
                    )
                }
                ranked = sorted(best.values(), key=lambda quote: -quote.confidence)
                helped[name] = replace(verdicts[name], candidates=tuple(ranked))
        return helped

    @cached_property
    def _by_example(self) -> list[ClauseType]:
        types = [ClauseType(c.name, c.name, c.accepted) for c in self.types if c.accepted]
        # One contract's names and dates say nothing of where another's are.
        return [type_ for type_ in types if type_.name not in PHRASE_TYPES]


def read_examples(paths: Sequence[Path]) -> LabelledExamples:
    """Where a passage is labelled twice, the later label stands."""
    labels, digests = dict[str, dict[str, bool]](), []
    for contracts, digest in map(read_labels, paths):
        digests.append(digest)
        for contract in contracts:
            for accepted, spans_by_name in ((False, contract.rejected), (True, contract.gold)):
                for name, spans in spans_by_name.items():
                    known = next((known for known in labels if _same(known, name)), name)
                    labels.setdefault(known, {}).update((tidy(s.text), accepted) for s in spans)
    types = (
        TypeExamples(
            name,
            tuple(text for text, accepted in said.items() if accepted)[-MOST_KEPT:],
            tuple(text for text, accepted in said.items() if not accepted)[-MOST_KEPT:],
        )
        for name, said in labels.items()
    )
    return LabelledExamples(tuple(types), tuple(digests))


def _same(first: str, second: str) -> bool:
    return first.casefold() == second.casefold()
