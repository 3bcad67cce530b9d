"""ContractNLI's 17 points about an NDA, answered from the statements that reword them.

Its annotators drew some lines elsewhere: to them, a duty to return everything contradicts a right
to keep copies. So each point has a regression, fitted to their labels, over all 17 statements.
"""

import numpy as np
from scipy.special import softmax

from clauselab.clauses.statements import nda_points
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.questions.evidence import (
    ProvisionScores,
    statement_log_odds,
    verdict_features,
)
from clauselab.extraction.statements.reading import StatementReading
from clauselab.extraction.statements.retrieval import unit

SCALES = 0.5, 0.08, 3.0
"""For a point's own evidence, that of all the points, and the vector of its best provision."""


def nda_evidence(reading: StatementReading) -> dict[str, ProvisionScores]:
    """By point. Its chances are of entailment, contradiction and not being mentioned."""
    judged = np.einsum("pf,pfl->pl", point_features(reading), reading.model.nda_judges)
    return {
        point: ProvisionScores(*statement_log_odds(reading, statement), chances)
        for (point, statement), chances in zip(
            nda_points().items(), softmax(judged, 1), strict=True
        )
    }


def point_features(reading: StatementReading) -> Floats:
    """A row for each point, which ends in a 1."""
    log_odds = [statement_log_odds(reading, statement) for statement in nda_points().values()]
    own = np.array([verdict_features(*each) for each in log_odds])
    shared = np.tile(np.max(log_odds, axis=2).clip(-6, 6).ravel(), (len(own), 1))
    best = unit(reading.vectors(np.max(log_odds, axis=1).argmax(axis=1)))
    scaled = (scale * part for scale, part in zip(SCALES, (own, shared, best), strict=True))
    return np.column_stack([*scaled, np.ones(len(own))])
