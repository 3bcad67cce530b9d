"""How much each sentence of a contract resembles a clause type's name and examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from clauselab.clauses.catalogue import ClauseType
from clauselab.documents.document import Document
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.tokens import (
    STEM_LENGTH,
    Hashes,
    Indices,
    Shape,
    expand,
    pair,
    tokenize,
)
from clauselab.extraction.model.wording import Wording

SIGNALS = (
    "the closest example",
    "what nearly all the examples share",
    "how much of the sentence is in the examples",
    "the name",
    "the name in the heading",
    "the examples in the heading",
    "the neighbouring sentences",
    "length",
    "shortness",
    "longwindedness",
)
PAIR_WEIGHT = 0.3
NAME_WEIGHT = 0.2


@dataclass(frozen=True, eq=False)
class Profiles:
    """Some clause types, as weights on words, stems and pairs of stems."""

    keys: Hashes
    """Sorted."""
    weights: Floats
    """A row for each key. A column for each type's name, then for what each type's examples share,
    then for what nearly all of them share, and then one for each example."""
    first_examples: Indices
    """Where each type's examples begin among those last columns."""

    @classmethod
    def of(cls, types: Sequence[ClauseType], rarity: Mapping[str, float]) -> "Profiles":
        """`rarity` is by word, in lower case. A word that it lacks is as rare as any."""
        keys, by_text = _weigh(types, rarity)
        counts = np.array([len(type_.examples) for type_ in types])
        groups = np.split(by_text, np.cumsum(counts + 2)[:-1], axis=1)
        names = [group[:, 0] for group in groups]
        shared = [group.sum(axis=1) for group in groups]
        key = [group.max(axis=1) * np.count_nonzero(group, axis=1) ** 4.0 for group in groups]
        weights = np.column_stack([*names, *shared, *key, *(group[:, 2:] for group in groups)])
        return cls(keys, weights, np.cumsum(counts) - counts)

    def signals(self, document: Document) -> Floats:
        """An array by sentence, type and signal. The document must have a sentence."""
        wording, count = Wording.of(document), len(self.first_examples)
        first, last = np.searchsorted(wording.starts, wording.outline.bounds.T)
        nearest_headings = np.searchsorted(wording.starts, wording.outline.headings[:, 0].T)
        headings = self._presence(wording, *nearest_headings)
        sentences = self._presence(wording, first, last)

        # A word that is all over this contract, as "data" is in a privacy addendum, says little.
        spread = (sentences.sum(axis=0) - 1).clip(0) / (len(first) + 50)
        weights = self.weights / (1 + 8 * spread[:, None])
        known = np.maximum.reduceat(weights[:, 3 * count :], self.first_examples, axis=1)
        weights /= np.maximum(weights.sum(axis=0), 1e-9)
        cover = sentences @ weights
        heading_cover = headings @ weights[:, : 2 * count]

        shared = np.sqrt(cover[:, count : 2 * count])
        padded = np.pad(shared, ((1, 1), (0, 0)))
        length = np.broadcast_to(np.log1p(last - first)[:, None], shared.shape)
        signals = (
            np.sqrt(np.maximum.reduceat(cover[:, 3 * count :], self.first_examples, axis=1)),
            cover[:, 2 * count : 3 * count],
            np.log1p(sentences @ known / (last - first + 5)[:, None]),
            cover[:, :count],
            heading_cover[:, :count],
            np.sqrt(heading_cover[:, count:]),
            np.maximum(padded[:-2], padded[2:]),
            length,
            np.maximum(2.5 - length, 0),
            np.maximum(length - 4, 0),
        )
        return np.stack(signals, axis=-1, dtype=np.float32)

    def _presence(
        self, wording: Wording, first: Indices, last: Indices
    ) -> "sparse.csr_array[np.float32]":
        """Which of the keys each run of words has."""
        rows, keys = _features(wording.words, wording.stems, first, last)
        columns = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        known = self.keys[columns] == keys
        entries = np.ones(known.sum(), np.float32), (rows[known], columns[known])
        return sparse.csr_array(entries, shape=(len(first), len(self.keys))).sign()


def _weigh(types: Sequence[ClauseType], rarity: Mapping[str, float]) -> tuple[Hashes, Floats]:
    """The keys in each type's name, description and examples, and their weight in each text."""
    texts = [text for t in types for text in (t.name, t.description, *t.examples)]
    topics = [
        f"{t.name} {t.description}".lower() for t in types for _ in range(len(t.examples) + 2)
    ]
    tokens = tokenize(joined := "\n".join(texts))
    kept = tokens.shapes > Shape.DIGITS
    starts, ends, rarest = tokens.starts[kept], tokens.ends[kept], max(rarity.values())
    cuts = np.searchsorted(starts, np.cumsum([0, *(len(text) + 1 for text in texts)]))
    single = np.zeros(len(starts))
    for text, at in zip(*expand(cuts[:-1], cuts[1:]), strict=True):
        word = joined[starts[at] : ends[at]]
        # "Acme" and "Supplier" belong to the contract that the example came from, not to the type.
        foreign = word.istitle() and word.lower()[:STEM_LENGTH] not in topics[text]
        single[at] = rarity.get(word.lower(), rarest) * (NAME_WEIGHT if foreign else 1)
    _, at = expand(cuts[:-1], cuts[1:] - 1)
    rows, keys = _features(tokens.words[kept], tokens.stems[kept], cuts[:-1], cuts[1:])
    distinct, columns = np.unique(keys, return_inverse=True)
    weights = np.zeros((len(distinct), len(texts)), np.float32)
    weights[columns, rows] = np.r_[
        single, single, PAIR_WEIGHT * np.fmin(single[at], single[at + 1])
    ]
    return distinct, weights


def _features(
    words: Hashes, stems: Hashes, first: Indices, last: Indices
) -> tuple[Indices, Hashes]:
    """For runs of words: the run and key of each word, then of each stem, then of each pair."""
    rows, at = expand(first, last)
    pair_rows, pair_at = expand(first, last - 1)
    keys = np.r_[words[at], pair(stems[at], 1), pair(pair(stems[pair_at], 2), stems[pair_at + 1])]
    return np.r_[rows, rows, pair_rows], keys
