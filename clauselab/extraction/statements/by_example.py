"""Find a clause type that no model was trained on, by its likeness to a few examples."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Clause, Status
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.tokens import Indices
from clauselab.extraction.statements.clause_types import weighed
from clauselab.extraction.statements.masking import ROLES
from clauselab.extraction.statements.model import StatementModel
from clauselab.extraction.statements.reading import NOTHING, StatementReading, best_rows
from clauselab.extraction.statements.retrieval import unit

REREADS = 6


@dataclass(frozen=True, eq=False)
class Examples:
    """One type's examples, as the models see them."""

    title: str
    """Its name and description."""
    texts: tuple[str, ...]
    vectors: Floats
    """The encoder's, for each text."""


def find_by_example(reading: StatementReading, type_: ClauseType) -> Clause:
    if not reading.provisions:
        return Clause(Status.ABSENT, presence=0.0)
    log_odds = example_log_odds(reading, type_)
    return weighed(reading, type_.name, log_odds, "example_presence", REREADS)


def example_log_odds(reading: StatementReading, type_: ClauseType) -> Floats:
    rows, features = likeness(reading, type_)
    log_odds = np.full(len(reading.provisions), NOTHING, np.float32)
    log_odds[rows] = features @ reading.model.calibration["example"]
    return log_odds


def likeness(reading: StatementReading, type_: ClauseType) -> tuple[Indices, Floats]:
    """The provisions whose words come nearest to a type's, and for each, how it is like it."""
    examples, index = _examples(reading.model, type_), reading.index
    to_each = np.column_stack([index.scores(text) for text in examples.texts])
    to_title = index.scores(examples.title)
    by_words = np.column_stack([to_each.max(axis=1), to_each.mean(axis=1), to_title])
    rows = best_rows(by_words.sum(axis=1), REREADS)
    cosines = unit(reading.vectors(rows)) @ examples.vectors.T
    headings = index.word_vectors.of([reading.provisions[row].heading for row in rows])
    named = headings @ index.word_vectors.of([type_.name])[0]
    by_encoder = cosines.max(axis=1), cosines.mean(axis=1)
    return rows, np.column_stack([by_words[rows], *by_encoder, named, np.ones(len(rows))])


@lru_cache(maxsize=512)
def _examples(model: StatementModel, type_: ClauseType) -> Examples:
    texts = tuple(ROLES.passage("", "", example) for example in type_.examples)
    vectors = np.array(model.encoder.score(texts))[:, len(model.columns) :]
    return Examples(ROLES.apply(f"{type_.name}: {type_.description}"), texts, unit(vectors))
