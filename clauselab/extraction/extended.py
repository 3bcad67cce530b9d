"""The built-in model, widened to the whole catalogue."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from clauselab.clauses.answer import EXPIRY, TERM
from clauselab.clauses.catalogue import Catalogue, ClauseType
from clauselab.clauses.clause import Clause
from clauselab.contract.rules import with_rules
from clauselab.documents.document import Document
from clauselab.extraction.examples.finder import ExampleFinder, ExampleWeights
from clauselab.extraction.recipe import ClauseModel, Stage


@dataclass(frozen=True)
class ExtendedModel:
    """A model's own verdicts, helped by rules, with `Term` and a catalogue's example-based types.

    Where the model was trained on a type that the catalogue has examples of, the model decides.
    """

    model: ClauseModel
    catalogue: Catalogue

    @property
    def digest(self) -> str:
        return self.model.digest

    @property
    def names(self) -> tuple[str, ...]:
        term = [TERM] if EXPIRY in self.model.names else []
        by_example = (type_.name for type_ in self._finder.types)
        return tuple(dict.fromkeys([*self.model.names, *term, *by_example]))

    def find(self, document: Document, stage: Stage = Stage.ENCODER) -> Mapping[str, Clause]:
        verdicts = with_rules(document, self.model.find(document, stage))
        by_example = zip(self._finder.types, self._finder.find(document), strict=True)
        return verdicts | {type_.name: verdict for type_, verdict in by_example}

    @cached_property
    def _finder(self) -> ExampleFinder:
        types = [t for t in self.catalogue if t.examples and t.name not in self.model.names]
        return ExampleFinder(types, ExampleWeights.load())


@lru_cache(maxsize=4)
def extended(model: ClauseModel, clauses: tuple[ClauseType, ...]) -> ExtendedModel:
    """Remembered, since the examples take time to prepare."""
    return ExtendedModel(model, Catalogue(clauses))
