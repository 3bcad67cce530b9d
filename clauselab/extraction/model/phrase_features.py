"""What the model sees of a phrase: its surroundings, and how the contract uses its words."""

import numpy as np
from numpy.typing import NDArray

from clauselab.documents.document import Document
from clauselab.extraction.model.candidates import Candidates, Features, Origin, group_rank
from clauselab.extraction.model.linear import Bag, Floats
from clauselab.extraction.model.phrases import LONGEST_NAME, PHRASE_TYPES
from clauselab.extraction.model.scored_text import ScoredText
from clauselab.extraction.model.shortlist import FLOOR, LOWEST_MARGIN, best_margins
from clauselab.extraction.model.tokens import (
    Hashes,
    Indices,
    TokenShape,
    expand,
    hashes,
    pair,
    tokens_of,
)
from clauselab.extraction.model.wording import PROMISES

MOST_PHRASES = 70
NEARBY_TOKENS = 10
NEARBY_CHARACTERS = 250
INSTRUMENTS = hashes(
    "agreement contract addendum amendment deed lease terms memorandum undertaking"
    " nda mnda cda dpa baa msa sow sla eula mou"
)
"""Nearly every training contract calls itself the first, so all of these read as that."""
THIS, THESE = hashes("this these")


def phrase_bags(document: Document, bounds: Indices) -> list[Bag]:
    """A phrase's words and their shapes, the tokens at each place beside it, and those nearby."""
    tokens = tokens_of(document)
    first, last = np.searchsorted(tokens.starts, bounds.T)
    words = np.where(np.isin(tokens.words, INSTRUMENTS), INSTRUMENTS[0], tokens.words)
    gaps = np.r_[3, tokens.starts[1:] - tokens.ends[:-1]].clip(0, 3).astype(np.uint64)
    shapes = np.where(tokens.shapes == TokenShape.MARK, words, tokens.shapes)

    def at(values: Hashes, places: Indices) -> Hashes:
        return np.where((places >= 0) & (places < len(tokens)), values.take(places, mode="clip"), 0)

    def nearby(start: Indices, end: Indices, kind: int, weight: float) -> Bag:
        rows, places = expand(start.clip(0), end.clip(0, len(tokens)))
        return Bag(rows, pair(words[places], kind), weight)

    places = [first, last - 1, first - 1, first - 2, first - 3, last, last + 1, last + 2]
    word, shape = [at(words, p) for p in places], [at(shapes, p) for p in places]
    columns = [
        *word,
        *shape,
        *(pair(word[a], 0) + word[b] for a, b in [(2, 3), (3, 4), (5, 6), (6, 7), (2, 5), (1, 5)]),
        *(pair(shape[a], 0) + word[b] for a, b in [(0, 2), (1, 5), (0, 1)]),
        pair(at(gaps, first), 0) + shape[2],
        pair(at(gaps, last), 0) + shape[5],
        np.log2(first + 1).astype(np.uint64),
        (last - first).clip(0, LONGEST_NAME).astype(np.uint64),
    ]
    keys = np.concatenate([pair(column, kind) for kind, column in enumerate(columns, 10)])
    return [
        Bag(np.tile(np.arange(len(bounds)), len(columns)), keys, 1.3),
        nearby(first, last, kind=1, weight=0.7),
        nearby(first - NEARBY_TOKENS, first, kind=2, weight=0.6),
        nearby(last, last + NEARBY_TOKENS, kind=3, weight=0.6),
    ]


def phrase_features(scored: ScoredText, phrases: Indices, margins: Floats) -> Features:
    """`margins` holds the phrase scorer's opinion of each phrase, for each phrase type."""
    rows, types, ranks, leaders = best_margins(margins, MOST_PHRASES, LOWEST_MARGIN - 0.1)
    _, same_words = np.unique(scored.wording.identities(phrases), return_inverse=True)
    # Of the mentions of one name or date, the likeliest stands for all.
    twins = same_words[rows] * len(PHRASE_TYPES) + types
    lift = np.bincount(twins, (margins[rows, types] - LOWEST_MARGIN).clip(0))[twins]
    keep = group_rank(twins, margins[rows, types]) == 0
    rows, types, ranks, lift = rows[keep], types[keep], ranks[keep], lift[keep]

    own, bounds = margins[rows, types], phrases[rows]
    sentences = scored.outline.sentence_at(bounds[:, 0])
    hosts = scored.margins[:, : len(PHRASE_TYPES)]
    starts, ends = bounds.T
    competitors = (types[:, None] == types) & ~np.eye(len(rows), dtype=bool)
    overlapping = (starts[:, None] < ends) & (starts < ends[:, None])
    before = competitors & (ends <= starts[:, None]) & (starts[:, None] - ends < NEARBY_CHARACTERS)
    after = competitors & (starts >= ends[:, None]) & (starts - ends[:, None] < NEARBY_CHARACTERS)
    first, last = np.searchsorted(scored.wording.starts, bounds.T) - [[0], [1]]
    opening, closing = scored.word_numbers.take([first, last], mode="clip")
    usage, is_title = _usage(scored), _is_title(scored, phrases)

    def best_of(others: NDArray[np.bool_]) -> Floats:
        best: Floats = np.where(others, own, FLOOR).max(axis=1, initial=FLOOR)
        return best

    return Features.of(
        Candidates.unscored(Origin.PHRASE, types, bounds, sentences, own),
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
            lift,
            own - best_of(competitors & overlapping),
            best_of(competitors & overlapping & (ends - starts > (ends - starts)[:, None])),
            best_of(competitors & ~overlapping & (opening[:, None] == opening)),
            best_of(before),
            best_of(after),
            np.where(overlapping, margins[rows, 0], FLOOR).max(axis=1, initial=FLOOR),
            (competitors & (starts < starts[:, None]) & (own > 0)).sum(axis=1),
            usage[opening],
            usage[closing],
            np.where(is_title[rows], np.searchsorted(phrases[is_title, 1], starts), 99),
            _line_edges(scored.document.body, bounds),
            scored.form(bounds),
            scored.outline.in_contents[sentences],
        ],
    )


def _usage(scored: ScoredText) -> Floats:
    """By word of the contract: how often it occurs, is capitalised, promises or follows "this"."""
    wording, numbers = scored.wording, scored.word_numbers
    uses = np.bincount(numbers)
    promises = np.bincount(numbers[:-1], np.isin(wording.words[1:], PROMISES), len(uses))
    pointed_at = np.bincount(numbers[1:], np.isin(wording.words[:-1], [THIS, THESE]), len(uses))
    capitals = np.bincount(numbers, wording.capitalised)
    columns = [uses / len(numbers), capitals / uses, promises / promises.max(initial=1)]
    return np.column_stack([*columns, pointed_at / uses]).astype(np.float32)


def _is_title(scored: ScoredText, phrases: Indices) -> NDArray[np.bool_]:
    """Whether each phrase is a kind of instrument, as "Supply Agreement" is."""
    first, last = np.searchsorted(scored.wording.starts, phrases.T)
    closing = scored.wording.words.take(last - 1, mode="clip")
    is_title: NDArray[np.bool_] = np.isin(closing, INSTRUMENTS) & (last - first > 1)
    return is_title


def _line_edges(text: str, bounds: Indices) -> NDArray[np.bool_]:
    """By phrase: whether it opens its line, and whether it closes it."""
    edges = [
        (
            text[max(start - 40, 0) : start].rstrip(" ")[-1:] in "\n",
            text[end : end + 40].lstrip(" ")[:1] in "\n",
        )
        for start, end in bounds.tolist()
    ]
    return np.reshape(edges, (-1, 2))
