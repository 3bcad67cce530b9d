"""Whether a contract has a clause at all, which is easier to tell than where exactly it is."""

import numpy as np

from clauselab.extraction.model.candidates import Candidates, group_rank
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.scored_text import ScoredText


def presence_features(scored: ScoredText, candidates: Candidates) -> Floats:
    """A row for each clause type, for a logistic regression. The last column is its constant."""
    types, confidences = candidates.types, candidates.confidences
    count, ranks = scored.margins.shape[1], group_rank(types, confidences)
    leaders = np.zeros((count, 3))
    leaders[types[ranks < 3], ranks[ranks < 3]] = confidences[ranks < 3]
    any_right = 1 - np.exp(np.bincount(types, np.log(1 - confidences.clip(max=0.999)), count))
    columns = [
        logit(leaders),
        logit(any_right),
        scored.margins.max(axis=0),
        any_right @ scored.statistics.shares_contract,
        any_right @ scored.statistics.shares_sentence,
        logit(scored.statistics.profiles[:, 0]),
        np.full(count, np.log(len(scored.outline))),
        np.full(count, any_right.mean() * 4),
        np.eye(count) / 2,
        np.ones(count),
    ]
    return np.column_stack(columns).astype(np.float32)


def logit(probabilities: np.typing.ArrayLike) -> Floats:
    """Log-odds, softened so that 0 and 1 stay finite."""
    values = np.asarray(probabilities, np.float32)
    return np.log((values + 1e-3) / (1.001 - values))


def sigmoid(logits: Floats) -> Floats:
    probabilities: Floats = (1 + np.tanh(logits / 2)) / 2
    return probabilities
