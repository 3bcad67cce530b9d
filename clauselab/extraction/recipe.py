"""A recipe says which clauses to look for, what text to select, and who reads it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Clause
from clauselab.documents.document import Document, Span
from clauselab.llm.interface import LLM, Usage


class Stage(StrEnum):
    """How far to run the built-in model. Each stage builds on the one before."""

    SENTENCES = "sentences"
    BOUNDARIES = "boundaries"
    ENCODER = "encoder"


class ClauseModel(Protocol):
    """The built-in model, or its saved out-of-fold answers."""

    @property
    def digest(self) -> str:
        """The SHA-256 of the weights."""

    @property
    def names(self) -> tuple[str, ...]:
        """The clause types that it was trained on."""

    def find(self, document: Document, stage: Stage = Stage.ENCODER) -> Mapping[str, Clause]:
        """Its verdict on each of those types."""


@dataclass(frozen=True)
class Models:
    """The models of one run. They stay outside the recipe, which is plain data."""

    builtin: ClauseModel
    llm: LLM | None = None


@dataclass(frozen=True)
class Excerpt:
    """A stretch of text that a selector weighed, and what it decided."""

    span: Span
    rank: int
    reason: str
    sent: bool = True


@dataclass(frozen=True)
class Reading:
    """A reader's verdicts by clause name, and what it took to reach them."""

    clauses: Mapping[str, Clause]
    usage: Usage = field(default_factory=Usage)
    errors: tuple[str, ...] = ()
    unlocated: tuple[str, ...] = ()
    """Quotes that a language model gave and the contract does not hold."""
    replies: tuple[str, ...] = ()


class Selector(Protocol):
    def select(
        self, document: Document, clauses: Sequence[ClauseType], models: Models
    ) -> Sequence[Excerpt]: ...


class Reader(Protocol):
    def read(
        self,
        document: Document,
        clauses: Sequence[ClauseType],
        excerpts: Sequence[Span],
        models: Models,
    ) -> Reading: ...


@dataclass(frozen=True)
class Recipe:
    clauses: tuple[ClauseType, ...]
    selector: Selector
    reader: Reader

    def run(self, document: Document, models: Models) -> tuple[Sequence[Excerpt], Reading]:
        excerpts = self.selector.select(document, self.clauses, models)
        sent = [excerpt.span for excerpt in excerpts if excerpt.sent]
        return excerpts, self.reader.read(document, self.clauses, sent, models)
