"""The built-in model, widened to the whole catalogue."""

from collections.abc import Mapping
from dataclasses import dataclass

from clauselab.clauses.catalogue import TERM, Catalogue
from clauselab.documents.document import Document
from clauselab.extraction.clause import Clause, Status
from clauselab.extraction.recipe import ClauseModel, Stage


@dataclass(frozen=True)
class ExtendedModel:
    model: ClauseModel
    catalogue: Catalogue

    @property
    def digest(self) -> str:
        return self.model.digest

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.model.names, TERM.name, *(c.name for c in self.catalogue if c.examples))

    def find(self, document: Document, stage: Stage = Stage.ENCODER) -> Mapping[str, Clause]:
        return dict.fromkeys(self.names, Clause(Status.UNKNOWN)) | dict(
            self.model.find(document, stage)
        )
