"""The first stage: each type's likeliest sentences and phrases, and the evidence for them."""

import numpy as np
from numpy.typing import NDArray

from clauselab.extraction.model.candidates import (
    Candidates,
    Evidence,
    Kind,
    group_max,
    group_rank,
)
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.phrases import PHRASE_TYPES, find_phrases
from clauselab.extraction.model.sheet import Sheet
from clauselab.extraction.model.tokens import Indices

MOST_SENTENCES = 24
MOST_PHRASES = 50
LOWEST_MARGIN = -1.0
FLOOR = -2.0
OPENING = 2000
"""Titles, parties and dates are always sought in this many characters at the top."""


def sentence_evidence(sheet: Sheet) -> Evidence:
    margins, outline, habits = sheet.margins, sheet.outline, sheet.habits
    sentences, types, ranks, leaders = _shortlist(margins, MOST_SENTENCES, LOWEST_MARGIN)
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
        sheet.wording.identities(outline.bounds), return_index=True, return_inverse=True
    )
    return Evidence.of(
        Candidates.unscored(Kind.SENTENCE, types, bounds, sentences, own),
        [
            own,
            types,
            habits.profiles[types],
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
            (lift @ habits.shares_sentence)[sentences, types],
            (lift.max(axis=0) @ habits.shares_contract)[types],
            margins[sentences],
            sheet.form(bounds),
            outline.in_contents[sentences],
            outline.headings[sentences, 0, 0] == bounds[:, 0],
            first_use[use[sentences]] < sentences,
            len(outline),
        ],
    )


def propose_phrases(sheet: Sheet) -> Indices:
    """Phrases from the opening, and from the sentences likeliest to hold each phrase type."""
    bounds = sheet.outline.bounds
    best = np.argsort(-sheet.margins[:, : len(PHRASE_TYPES)], axis=0, kind="stable")
    opening = np.flatnonzero(bounds[:, 0] < OPENING)

    def stretches(*sentences: Indices) -> list[list[int]]:
        # A name may be cut in two by a full stop, so neighbours are read as one.
        chosen = np.unique(np.concatenate([opening, *sentences]))
        runs = np.split(chosen, np.flatnonzero(np.diff(chosen) > 1) + 1)
        return [[bounds[run[0], 0] if run[0] else 0, bounds[run[-1], 1]] for run in runs]

    naming, dating = stretches(best[:3, 0], best[:10, 1]), stretches(*best[:14, 2:].T)
    return find_phrases(sheet.document.body, naming, dating)


def phrase_evidence(sheet: Sheet, phrases: Indices, margins: Floats) -> Evidence:
    """`margins` holds the phrase scorer's opinion of each phrase, for each phrase type."""
    rows, types, ranks, leaders = _shortlist(margins, MOST_PHRASES, LOWEST_MARGIN - 0.1)
    own, bounds = margins[rows, types], phrases[rows]
    sentences = sheet.outline.sentence_at(bounds[:, 0])
    hosts = sheet.margins[:, : len(PHRASE_TYPES)]

    _, same_words = np.unique(sheet.wording.identities(phrases), return_inverse=True)
    twins = same_words[rows] * len(PHRASE_TYPES) + types
    starts, ends = bounds.T
    rivals = (types[:, None] == types) & ~np.eye(len(rows), dtype=bool)
    overlapping = (starts[:, None] < ends) & (starts < ends[:, None])
    before = rivals & (ends <= starts[:, None]) & (starts[:, None] - ends < 250)
    after = rivals & (starts >= ends[:, None]) & (starts - ends[:, None] < 250)
    words = sheet.word_numbers
    opening_words = words.take(np.searchsorted(sheet.wording.starts, starts), mode="clip")

    def best_of(others: NDArray[np.bool_]) -> Floats:
        best: Floats = np.where(others, own, FLOOR).max(axis=1, initial=FLOOR)
        return best

    return Evidence.of(
        Candidates.unscored(Kind.PHRASE, types, bounds, sentences, own),
        [
            own,
            types,
            ranks,
            leaders[types],
            own - leaders[types, 0],
            margins[rows],
            hosts[sentences],
            (hosts - hosts.max(axis=0))[sentences, types],
            hosts.max(axis=0)[types],
            np.bincount(same_words)[same_words[rows]],
            group_max(twins, own, twins.max(initial=0) + 1, FLOOR)[twins],
            group_rank(twins, own),
            own - best_of(rivals & overlapping),
            best_of(rivals & overlapping & (ends - starts > (ends - starts)[:, None])),
            best_of(rivals & ~overlapping & (opening_words[:, None] == opening_words)),
            best_of(before),
            best_of(after),
            (rivals & (starts < starts[:, None]) & (own > 0)).sum(axis=1),
            np.bincount(words)[opening_words] / len(words),
            sheet.form(bounds),
            sheet.outline.in_contents[sentences],
        ],
    )


def _shortlist(
    margins: Floats, most: int, lowest: float
) -> tuple[Indices, Indices, Indices, Floats]:
    """The row, column and rank of each column's best margins, and its three best."""
    order = np.argsort(-margins.T, axis=1, kind="stable")[:, :most]
    best = np.take_along_axis(margins.T, order, axis=1)
    types, ranks = np.nonzero(best > lowest)
    leaders = np.pad(best, ((0, 0), (0, 3)), constant_values=FLOOR)[:, :3]
    return order[types, ranks], types, ranks, leaders
