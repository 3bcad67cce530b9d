"""A user's own model: the built-in one, with its log-odds moved by what their labels teach."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from clauselab.clauses.catalogue import full_catalogue
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Document
from clauselab.extraction.extended import ExtendedModel
from clauselab.extraction.model.candidates import LOWEST_CONFIDENCE
from clauselab.extraction.model.linear import Bag, Floats, Linear
from clauselab.extraction.model.presence import logit, sigmoid
from clauselab.extraction.model.tokens import Indices
from clauselab.extraction.model.verdicts import verdict
from clauselab.extraction.model.weights import (
    SHIFTS,
    load_arrays,
    pack_linear,
    save_arrays,
    unpack_linear,
)
from clauselab.extraction.model.wording import Wording, wording_of
from clauselab.extraction.recipe import ClauseModel, Stage

UNPROPOSED = -7.5
"""The log-odds of a sentence that the base model did not propose. A new type starts there."""
CLOSED = -1000.0
"""The log-odds of a phrase, part or run that was proposed for another type only."""
UNHEARD_OF = Clause(Status.ABSENT, presence=0.0)


@dataclass(frozen=True, eq=False)
class Choices:
    """Every sentence of a contract and every span proposed in it, with the base model's view."""

    clauses: Sequence[Clause]
    bounds: Indices
    logits: Floats
    """A row for each span, and a column for each clause type."""

    @classmethod
    def of(
        cls, document: Document, verdicts: Mapping[str, Clause], names: Sequence[str]
    ) -> "Choices":
        clauses = [verdicts.get(name, UNHEARD_OF) for name in names]
        spans = [*document.sentences, *(quote for c in clauses for quote in c.candidates)]
        bounds = list(dict.fromkeys((span.start, span.end) for span in spans))
        rows = {span: row for row, span in enumerate(bounds)}
        logits = np.full((len(bounds), len(names)), CLOSED, np.float32)
        logits[: len(document.sentences)] = UNPROPOSED
        for column, clause in zip(logits.T, clauses, strict=True):
            own = [rows[quote.start, quote.end] for quote in clause.candidates]
            column[own] = logit([quote.confidence for quote in clause.candidates])
        return cls(clauses, np.array(bounds, np.intp).reshape(-1, 2), logits)


@dataclass(frozen=True, eq=False)
class Shifts:
    """What to add to the log-odds of a span, for each learned type."""

    lessons: Linear
    """By its wording, as far as that proved to carry over from one contract to another."""
    memory: Linear
    """For the very words that were labelled, wherever they come up again."""

    def score(self, wording: Wording, bounds: Indices) -> Floats:
        remembered = self.memory.score([Bag.one_each(wording.identities(bounds))], len(bounds))
        return wording.score(self.lessons, bounds) + remembered

    def save(self, folder: Path) -> None:
        arrays = pack_linear("lessons", self.lessons) | pack_linear("memory", self.memory)
        save_arrays(folder / SHIFTS, arrays)

    @classmethod
    def load(cls, folder: Path) -> "Shifts":
        arrays = load_arrays(folder / SHIFTS)
        return cls(unpack_linear("lessons", arrays), unpack_linear("memory", arrays))


@dataclass(frozen=True, eq=False)
class AdaptedModel:
    base: ClauseModel
    digest: str
    learned: tuple[str, ...]
    refined: tuple[str, ...]
    shifts: Shifts

    @property
    def folder(self) -> Path:
        return self.base.folder

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.base.names, *self.learned]))

    def find(self, document: Document, stage: Stage = Stage.ENCODER) -> Mapping[str, Clause]:
        verdicts = dict.fromkeys(self.learned, UNHEARD_OF) | dict(self.base.find(document, stage))
        if document.sentences:
            known = widen(self.base, self.refined).find(document, stage)
            choices = Choices.of(document, known, self.learned)
            shifts = self.shifts.score(wording_of(document), choices.bounds)
            columns = zip(
                self.learned, choices.clauses, sigmoid(choices.logits + shifts).T, strict=True
            )
            for name, before, confidences in columns:
                quotes = _ranked(document, choices.bounds, confidences)
                verdicts[name] = verdict(name, quotes, _presence(before, quotes))
        return verdicts


def widen(model: ClauseModel, names: Sequence[str]) -> ClauseModel:
    """Labels for a shipped type outside CUAD refine it; they do not start it afresh."""
    return ExtendedModel(model, tuple(each for each in full_catalogue() if each.name in names))


def _ranked(document: Document, bounds: Indices, confidences: Floats) -> list[Quote]:
    order = np.argsort(-confidences, kind="stable")[: (confidences >= LOWEST_CONFIDENCE).sum()]
    rows = zip(bounds[order].tolist(), confidences[order].tolist(), strict=True)
    return [Quote(document, start, end, confidence) for (start, end), confidence in rows]


def _presence(before: Clause, quotes: Sequence[Quote]) -> float:
    """The odds that the clause is present move as far as the odds of its best candidate did."""
    old, new = (max((q.confidence for q in qs), default=0.0) for qs in (before.candidates, quotes))
    presence = old if before.presence is None else before.presence
    return float(sigmoid(logit(presence) + logit(new) - logit(old)))
