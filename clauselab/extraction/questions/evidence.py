"""How far each provision of a contract says yes or no to a question, and what that adds up to."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax, softmax

from clauselab.clauses.statements import Statement, opposite_tag, statements
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.tokens import Indices
from clauselab.extraction.statements.reading import NOTHING, StatementReading, best_rows, strength

REREADS = 4
"""For a statement, and as many again for its opposite."""
MOST_PAIRS = 8
"""The cross-encoder reads at most so many provisions for an open question."""
NEAR_THE_BEST, LEAST_NEARNESS = 0.22, 0.22
"""It skips one that retrieval puts this far behind the best, or below this."""


@dataclass(frozen=True, eq=False)
class ProvisionScores:
    says: Floats
    opposes: Floats
    """For each provision, the log-odds that it says the thing, and that it says the opposite."""
    chances: Floats
    """Of yes, no and silent, for the contract as a whole."""

    @classmethod
    def weighed(cls, says: Floats, opposes: Floats, weights: Floats) -> "ProvisionScores":
        return cls(
            says, opposes, softmax(verdict_features(says, opposes) @ weights).astype(np.float32)
        )


def verdict_features(says: Floats, opposes: Floats) -> Floats:
    return np.array([*strength(says), *strength(opposes), 1], np.float32)


def for_statement(
    reading: StatementReading, statement: Statement, rereads: int = REREADS
) -> ProvisionScores:
    if statement.parts != (statement.id,):
        parts = [for_statement(reading, statements()[id], rereads) for id in statement.parts]
        return _together(parts, needs_all=bool(statement.all_of))
    weights = reading.model.calibration["statement" if rereads else "linear_statement"]
    return ProvisionScores.weighed(*statement_log_odds(reading, statement, rereads), weights)


def statement_log_odds(
    reading: StatementReading, statement: Statement, rereads: int = REREADS
) -> tuple[Floats, Floats]:
    says = reading.log_odds([statement.id], rereads)
    if not statement.opposite:
        return says, np.full_like(says, NOTHING)
    return says, reading.log_odds([opposite_tag(statement.id)], rereads)


def for_open_question(reading: StatementReading, masked: str) -> ProvisionScores:
    return ProvisionScores.weighed(
        *open_log_odds(reading, masked), reading.model.calibration["open"]
    )


def open_log_odds(reading: StatementReading, masked: str) -> tuple[Floats, Floats]:
    rows, features = pair_features(reading, masked)
    log_odds = np.full((2, len(reading.provisions)), NOTHING, np.float32)
    log_odds[:, rows] = features @ reading.model.calibration["pair"]
    return log_odds[0], log_odds[1]


def pair_features(reading: StatementReading, masked: str) -> tuple[Indices, Floats]:
    """The provisions nearest to a question; and for yes and for no, the features of each."""
    nearness = reading.index.scores(masked)
    rows = best_rows(nearness, MOST_PAIRS)
    rows = rows[nearness[rows] >= max(LEAST_NEARNESS, nearness.max() - NEAR_THE_BEST)]
    no, yes, silent = log_softmax(reading.pair_logits(rows, masked), axis=1).T
    shared = silent, nearness[rows], nearness[rows] - nearness.max(), np.ones(len(rows))
    return rows, np.array([np.column_stack([*own, *shared]) for own in ((yes, no), (no, yes))])


def _together(parts: list[ProvisionScores], needs_all: bool) -> ProvisionScores:
    """A right that only one side has is not mutual: that is a no, and its passage shows why."""
    yes, _, silent = np.array([part.chances for part in parts]).T
    says = np.max([part.says for part in parts], axis=0)
    opposes = np.max([part.opposes for part in parts], axis=0)
    if needs_all:
        agreed, opposes = yes.min(), np.maximum(says, opposes)
    else:
        agreed = yes.max()
    nothing = min(silent.min(), 1 - agreed)
    return ProvisionScores(says, opposes, np.array([agreed, 1 - agreed - nothing, nothing]))
