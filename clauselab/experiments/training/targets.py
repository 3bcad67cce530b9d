"""Turn gold spans into the targets that each part of the model learns."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from clauselab.experiments.scoring.metrics import MATCH, jaccard, words
from clauselab.experiments.training.folds import Mask
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.model.candidates import Candidates, Origin
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.tokens import Indices

SCRAP = 40


def holds_gold(contract: LabelledContract, bounds: Indices, names: Sequence[str]) -> Mask:
    """By passage and clause type: does it hold half of a gold span, or lie half inside one?"""
    labels = np.zeros((len(bounds), len(names)), dtype=bool)
    starts, ends = bounds.T
    for column, name in enumerate(names):
        for span in contract.gold.get(name, ()):
            shared = np.minimum(ends, span.end) - np.maximum(starts, span.start)
            inside = (2 * shared >= ends - starts) & (shared > SCRAP)
            labels[:, column] |= inside | (2 * shared >= len(span))
    return labels


def touches_gold(contract: LabelledContract, bounds: Indices, name: str) -> Mask:
    starts, ends = np.reshape([(span.start, span.end) for span in contract.gold[name]], (-1, 2)).T
    touches: Mask = ((bounds[:, :1] < ends) & (starts < bounds[:, 1:])).any(axis=1)
    return touches


def matches_gold(
    contract: LabelledContract, bounds: Indices, types: Indices, names: Sequence[str]
) -> Floats:
    """By span: its word overlap with the closest gold span of its type, as CUAD measures it."""
    gold = [[words(span.text) for span in contract.gold.get(name, ())] for name in names]
    text = contract.document.text
    return np.array(
        [
            max(map(partial(jaccard, words(text[start:end])), gold[kind])) if gold[kind] else 0
            for (start, end), kind in zip(bounds.tolist(), types.tolist(), strict=True)
        ],
        np.float32,
    )


def adds_gold(contract: LabelledContract, pool: Candidates, names: Sequence[str]) -> Mask:
    """By candidate: does it match a gold span that no stronger sentence or phrase has taken?"""
    labels = np.zeros(len(pool), dtype=bool)
    text = contract.document.text
    for column, name in enumerate(names):
        left = [words(span.text) for span in contract.gold[name]]
        for row in np.flatnonzero(pool.types == column) if left else ():
            own = words(text[slice(*pool.bounds[row])])
            overlaps = [jaccard(own, span) for span in left]
            labels[row] = max(overlaps, default=0) >= MATCH
            if labels[row] and pool.kinds[row] <= Origin.PHRASE:
                del left[overlaps.index(max(overlaps))]
    return labels
