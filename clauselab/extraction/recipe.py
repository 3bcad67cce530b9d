"""A recipe says which clauses to look for, what text to select, and who reads it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from clauselab.clauses.answer import ANSWERED
from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Clause, Status
from clauselab.documents.document import Document, Span
from clauselab.llm.interface import LLM, Usage

if TYPE_CHECKING:
    from clauselab.contract.contract import Contract


class Stage(StrEnum):
    """How far to run the built-in model. Each stage builds on the one before."""

    SENTENCES = "sentences"
    BOUNDARIES = "boundaries"
    ENCODER = "encoder"


class ClauseModel(Hashable, Protocol):
    """The built-in model, or its saved out-of-fold answers."""

    @property
    def digest(self) -> str:
        """The SHA-256 of the weights."""

    @property
    def folder(self) -> Path:
        """Where the weights are."""

    @property
    def names(self) -> tuple[str, ...]:
        """The clause types that it was trained on."""

    @property
    def learned(self) -> tuple[str, ...]:
        """Those of them that a user's labels have taught it."""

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
    contract: "Contract | None" = None
    """What the verdicts come from, where the recipe asked for answers."""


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
    answers: Stage | None = None
    """With a stage of the built-in model, also add the rules' quotes and the typed answers."""

    def run(
        self, document: Document, models: Models, country: str | None = None
    ) -> tuple[Sequence[Excerpt], Reading]:
        if not self.answers:
            return self._read(document, models)
        from clauselab.contract.contract import Contract
        from clauselab.extraction.extended import ExtendedModel

        names = [clause.name for clause in self.clauses]
        if not Contract(document).is_english:
            unknown = dict.fromkeys(names, Clause(Status.UNKNOWN))
            return (), Reading(unknown, contract=Contract(document, unknown))
        models = replace(models, builtin=ExtendedModel(models.builtin, self.clauses))
        excerpts, reading = self._read(document, models)
        found = dict(reading.clauses)
        # Answers lean on each other: the expiry needs the start, whether or not it was asked for.
        if 0 < len(found.keys() & ANSWERED) < len(ANSWERED):
            found = dict(models.builtin.find(document, self.answers)) | found
        contract = Contract(document, found, country)
        clauses = {name: contract.clauses[name] for name in names}
        return excerpts, replace(reading, clauses=clauses, contract=contract)

    def _read(self, document: Document, models: Models) -> tuple[Sequence[Excerpt], Reading]:
        excerpts = self.selector.select(document, self.clauses, models)
        sent = [excerpt.span for excerpt in excerpts if excerpt.sent]
        return excerpts, self.reader.read(document, self.clauses, sent, models)
