"""Clause types from statements: a provision is of a type if it says one of its statements."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

import numpy as np

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.clauses.clause import Clause, Status
from clauselab.clauses.statements import opposite_tag, statements
from clauselab.extraction.model.candidates import LOWEST_CONFIDENCE
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.presence import sigmoid
from clauselab.extraction.model.verdicts import verdict
from clauselab.extraction.statements.reading import StatementReading, strength

REREADS = 3
LEAST_MARGIN, SETTLED = -0.7, 0.9
"""With so many types, the encoder rereads only where a type's best margin lies between these."""
MOST_CANDIDATES = 24


@cache
def tags_by_type() -> Mapping[str, tuple[str, ...]]:
    """A promise not to train is a Model Training clause too. CUAD's types have no such cases."""
    tags = defaultdict[str, tuple[str, ...]](tuple)
    for each in statements().values():
        for name in each.clause_types:
            tags[name] += (each.id,)
            if each.opposite and name not in cuad_catalogue():
                tags[name] += (opposite_tag(each.id),)
    return dict(tags)


def find_type(reading: StatementReading, name: str, use_encoder: bool = True) -> Clause:
    if not reading.provisions:
        return Clause(Status.ABSENT, presence=0.0)
    return weighed(reading, name, type_log_odds(reading, name, use_encoder), "presence")


def weighed(
    reading: StatementReading,
    name: str,
    log_odds: Floats,
    calibration: str,
    most: int = MOST_CANDIDATES,
) -> Clause:
    """A type's verdict from each provision's log-odds. `calibration` names its presence weights."""
    presence = sigmoid(np.r_[strength(log_odds), 1] @ reading.model.calibration[calibration])
    candidates = list(reading.quotes(log_odds, LOWEST_CONFIDENCE, most))
    return verdict(name, candidates, float(presence), share_of_best=0.5)


def type_log_odds(reading: StatementReading, name: str, use_encoder: bool = True) -> Floats:
    tags = tags_by_type()[name]
    in_doubt = use_encoder and reading.margins(tags).max() < SETTLED
    return reading.log_odds(tags, REREADS if in_doubt else 0, LEAST_MARGIN)
