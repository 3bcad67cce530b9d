"""Selectors choose which parts of a contract a reader gets to see."""

from collections.abc import Sequence
from dataclasses import dataclass

from clauselab.clauses.catalogue import ClauseType
from clauselab.documents.document import Document
from clauselab.extraction.recipe import Excerpt, Models


@dataclass(frozen=True)
class WholeContract:
    """Send everything."""

    def select(
        self, document: Document, clauses: Sequence[ClauseType], models: Models
    ) -> Sequence[Excerpt]:
        return [Excerpt(document.span(0, len(document.text)), rank=1, reason="whole contract")]
