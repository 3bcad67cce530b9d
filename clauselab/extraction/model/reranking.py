"""The second stage: weigh each candidate against its competitors, and against other boundaries.

Its trees learn whether a candidate adds a gold span that no stronger candidate has found.
"""

import numpy as np
from numpy.typing import NDArray

from clauselab.extraction.model.candidates import (
    LOWEST_CONFIDENCE,
    Candidates,
    Features,
    Origin,
    group_max,
    group_rank,
)
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.scored_text import ScoredText
from clauselab.extraction.model.variants import propose_variants

SAME_WORDS = 0.85
SAME_PLACE = 0.5
NEARBY = 1500


def distinct(scored: ScoredText, candidates: Candidates) -> Candidates:
    """Ranked, and without those that only repeat a more confident one of their type."""
    ranked = candidates[candidates.confidences >= LOWEST_CONFIDENCE].ranked()
    weaker, stronger = np.nonzero(np.tril(ranked.types[:, None] == ranked.types, -1))
    likeness = scored.likeness(ranked.bounds, weaker, stronger)
    repeats = likeness >= np.where(_gaps(ranked, weaker, stronger) < 0, SAME_PLACE, SAME_WORDS)
    keep = np.ones(len(ranked), dtype=bool)
    for repeat, original in zip(weaker[repeats].tolist(), stronger[repeats].tolist(), strict=True):
        keep[repeat] &= ~keep[original]
    return ranked[keep]


def reranking_features(scored: ScoredText, shortlist: Candidates) -> Features:
    """Evidence for a ranked shortlist, followed by the variants of its sentences."""
    pool = shortlist + propose_variants(scored, shortlist)
    types, sentences, statistics = pool.types, pool.sentences, scored.statistics
    count = scored.margins.shape[1]

    by_sentence = np.zeros((len(scored.outline) + 2, count), np.float32)
    np.maximum.at(by_sentence, (sentences + 1, types), pool.confidences)
    here = by_sentence[sentences + 1]
    parents = here[np.arange(len(pool)), types]
    best, totals = by_sentence.max(axis=0), np.bincount(types, pool.confidences, count)
    primary = pool.kinds <= Origin.PHRASE

    one, other = _pairs(pool)
    gaps, likeness = _gaps(pool, one, other), scored.likeness(pool.bounds, one, other)
    theirs, stronger = pool.confidences[other], primary[other] & (other < one)
    inside = (pool.bounds[other, 0] >= pool.bounds[one, 0]) & (
        pool.bounds[other, 1] <= pool.bounds[one, 1]
    )

    def highest(values: Floats, among: NDArray[np.bool_], floor: float = 0) -> Floats:
        return group_max(one[among], values[among], len(pool), floor)

    def total(values: Floats, among: NDArray[np.bool_]) -> NDArray[np.float64]:
        return np.bincount(one[among], values[among], len(pool)).astype(np.float64)

    hosts = scored.outline.bounds[sentences]
    last = scored.outline.sentence_at(pool.bounds[:, 1] - 1)
    first = scored.outline.sentence_at(pool.bounds[:, 0])
    return Features.of(
        pool,
        [
            pool.confidences,
            parents,
            pool.kinds,
            types,
            statistics.profiles[types],
            pool.margins,
            pool.margins - scored.margins[sentences, types],
            pool.margins - highest(pool.margins[other], (gaps < 0) & ~primary[other], -2),
            group_rank((sentences * count + types) * len(Origin) + pool.kinds, pool.margins),
            total(np.ones(len(one), np.float32), gaps < 0),
            group_rank(types, pool.confidences),
            best[types],
            totals[types],
            parents / best[types],
            total(theirs, stronger),
            highest(likeness, stronger),
            highest(theirs * likeness, stronger),
            highest(theirs, stronger & (likeness >= SAME_PLACE)),
            highest(theirs, stronger & (gaps < 0)),
            highest(theirs * likeness, ~stronger),
            total(theirs, inside),
            total(theirs * pool.lengths[other], inside) / pool.lengths,
            total(theirs, (gaps >= 0) & (gaps < NEARBY)),
            by_sentence[sentences, types],
            by_sentence[sentences + 2, types],
            here.sum(axis=1) - parents,
            (here @ statistics.shares_sentence)[np.arange(len(pool)), types],
            (best @ statistics.shares_contract)[types],
            totals.sum(),
            pool.lengths / (hosts[:, 1] - hosts[:, 0]),
            hosts[:, 1] - hosts[:, 0],
            pool.bounds[:, 0] == hosts[:, 0],
            pool.bounds[:, 1] == hosts[:, 1],
            last - first,
            scored.outline.lead_ins[last] == first,
            scored.outline.lead_ins[sentences] >= 0,
            scored.form(pool.bounds),
        ],
    )


def _pairs(candidates: Candidates) -> tuple[NDArray[np.intp], ...]:
    """Every ordered pair of two candidates of one type."""
    same_type = candidates.types[:, None] == candidates.types
    np.fill_diagonal(same_type, False)
    return np.nonzero(same_type)


def _gaps(
    candidates: Candidates, one: NDArray[np.intp], other: NDArray[np.intp]
) -> NDArray[np.intp]:
    """The characters between each pair; negative where they overlap."""
    starts, ends = candidates.bounds.T
    gaps: NDArray[np.intp] = np.maximum(starts[one] - ends[other], starts[other] - ends[one])
    return gaps
