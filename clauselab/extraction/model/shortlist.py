"""The first stage: each type's likeliest sentences, and the evidence for them."""

import numpy as np

from clauselab.extraction.model.candidates import Candidates, Features, Origin
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.phrases import ONLY_PHRASES, PHRASE_TYPES
from clauselab.extraction.model.scored_text import ScoredText
from clauselab.extraction.model.tokens import Indices

MOST_SENTENCES = 24
LOWEST_MARGIN = -1.0
FLOOR = -2.0


def sentence_features(scored: ScoredText) -> Features:
    margins, outline, statistics = scored.margins, scored.outline, scored.statistics
    open_to_sentences = margins.copy()
    open_to_sentences[:, list(map(PHRASE_TYPES.index, ONLY_PHRASES))] = FLOOR
    sentences, types, ranks, leaders = best_margins(
        open_to_sentences, MOST_SENTENCES, LOWEST_MARGIN
    )
    own, bounds = margins[sentences, types], outline.bounds[sentences]

    padded = np.pad(margins, ((6, 6), (0, 0)), constant_values=FLOOR)
    around = padded[sentences[:, None] + np.arange(13), types[:, None]]
    lift = (margins - LOWEST_MARGIN).clip(0)
    _, firsts, section, sizes = np.unique(
        outline.sections, return_index=True, return_inverse=True, return_counts=True
    )
    section = section[sentences]
    best_two = np.sort(margins[sentences], axis=1)[:, -2:]
    lead_ins = outline.lead_ins[sentences]
    _, first_use, use = np.unique(
        scored.wording.identities(outline.bounds), return_index=True, return_inverse=True
    )
    return Features.of(
        Candidates.unscored(Origin.SENTENCE, types, bounds, sentences, own),
        [
            own,
            types,
            statistics.profiles[types],
            ranks,
            leaders[types],
            own - leaders[types, 0],
            own - margins.mean(axis=0)[types],
            lift.sum(axis=0)[types],
            around[:, [4, 5, 7, 8]],
            around[:, :6].max(axis=1),
            around[:, 7:].max(axis=1),
            around.mean(axis=1),
            np.where(lead_ins < 0, FLOOR, margins[lead_ins, types]),
            np.maximum.reduceat(margins, firsts)[section, types] - own,
            np.add.reduceat(margins, firsts)[section, types] / sizes[section],
            sizes[section],
            sentences - firsts[section],
            np.where(own == best_two[:, 1], best_two[:, 0], best_two[:, 1]),
            lift.sum(axis=1)[sentences],
            (lift @ statistics.shares_sentence)[sentences, types],
            (lift.max(axis=0) @ statistics.shares_contract)[types],
            margins[sentences],
            scored.form(bounds),
            outline.in_contents[sentences],
            outline.headings[sentences, 0, 0] == bounds[:, 0],
            first_use[use[sentences]] < sentences,
            len(outline),
        ],
    )


def best_margins(
    margins: Floats, most: int, lowest: float
) -> tuple[Indices, Indices, Indices, Floats]:
    """The row, column and rank of each column's best margins, and its three best."""
    order = np.argsort(-margins.T, axis=1, kind="stable")[:, :most]
    best = np.take_along_axis(margins.T, order, axis=1)
    types, ranks = np.nonzero(best > lowest)
    leaders = np.pad(best, ((0, 0), (0, 3)), constant_values=FLOOR)[:, :3]
    return order[types, ranks], types, ranks, leaders
