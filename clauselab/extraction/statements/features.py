"""What the linear model sees of masked provisions: words, who they follow, and what is negated."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clauselab.extraction.model.linear import Bag
from clauselab.extraction.model.tokens import Hashes, Indices, TokenShape, hashes, pair, tokenize
from clauselab.extraction.model.wording import TELLING_MARKS

SIDES = hashes("customer vendor party parties")
NEGATIONS = hashes("not no never neither nor cannot t without nothing none")
_REACH = 10
"""So many words after a side's name, or after a negation, are taken to be about it."""


@dataclass(frozen=True, eq=False)
class Words:
    """The words of some texts, without punctuation. Each array has an entry for each word."""

    rows: Indices
    """Which text it is in."""
    words: Hashes
    stems: Hashes
    in_heading: NDArray[np.bool_]

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Words":
        """A text's heading ends at its first "|"."""
        tokens = tokenize(" ".join(texts))
        starts = np.cumsum([0, *(len(text) + 1 for text in texts)])
        rows = np.searchsorted(starts, tokens.starts, side="right") - 1
        heading_ends = starts[:-1] + np.array([text.find("|") for text in texts], np.intp)
        keep = (tokens.shapes > TokenShape.MARK) | np.isin(tokens.words, TELLING_MARKS)
        in_heading = tokens.starts < heading_ends[rows]
        return cls(rows[keep], tokens.words[keep], tokens.stems[keep], in_heading[keep])


def bags_of(texts: Sequence[str]) -> list[Bag]:
    all_words = Words.of(texts)
    heading = all_words.in_heading
    rows = all_words.rows[~heading]
    words, stems = all_words.words[~heading], all_words.stems[~heading]

    def pairs(gap: int, weight: float) -> Bag:
        same = rows[gap:] == rows[:-gap]
        return Bag(rows[gap:][same], pair(pair(stems[:-gap], gap), stems[gap:])[same], weight)

    def following(cues: Hashes, names: Hashes | int, weight: float) -> Bag:
        at = np.arange(len(rows))
        cue = np.maximum.accumulate(np.where(np.isin(words, cues), at, -_REACH - 1))
        near = (cue < at) & (at - cue <= _REACH) & (rows[cue.clip(0)] == rows)
        name = names if isinstance(names, int) else names[cue[near]]
        return Bag(rows[near], pair(pair(stems[near], 3), name), weight)

    return [
        Bag(np.tile(rows, 2), np.r_[words, pair(stems, 1)], 0.75),
        pairs(gap=1, weight=0.6),
        pairs(gap=2, weight=0.4),
        following(SIDES, words, 0.3),
        following(NEGATIONS, 1, 0.25),
        Bag(all_words.rows[heading], pair(all_words.stems[heading], 2), 0.2),
    ]
