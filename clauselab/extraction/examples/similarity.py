"""How much each sentence of a contract resembles a clause type's name and examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from clauselab.clauses.catalogue import ClauseType
from clauselab.documents.document import Document
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.tokens import (
    STEM_LENGTH,
    Hashes,
    Indices,
    TokenShape,
    expand,
    pair,
    tokenize,
)
from clauselab.extraction.model.wording import wording_of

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
SLOT_BITS = 18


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
        return cls(keys, weights.astype(np.float32), np.cumsum(counts) - counts)

    def signals(self, document: Document) -> Floats:
        """An array by sentence, type and signal. The document must have a sentence."""
        wording, count = wording_of(document), len(self.first_examples)
        first, last = np.searchsorted(wording.starts, wording.outline.bounds.T)
        nearest_headings = np.searchsorted(wording.starts, wording.outline.headings[:, 0].T)
        columns = self._columns(_keys(wording.words, wording.stems))
        headings = self._presence(columns, *nearest_headings)
        sentences = self._presence(columns, first, last)

        # A word that is all over this contract, as "data" is in a privacy addendum, says little.
        uses = np.bincount(sentences.indices, minlength=len(self.keys))
        worth = (1 / (1 + 8 * (uses - 1).clip(0) / (len(first) + 50))).astype(np.float32)
        sentences.data, headings.data = worth[sentences.indices], worth[headings.indices]
        totals = np.maximum(worth @ self.weights, 1e-9)
        cover = sentences @ self.weights / totals
        heading_cover = (headings @ self.weights / totals)[:, : 2 * count]

        shared = np.sqrt(cover[:, count : 2 * count])
        padded = np.pad(shared, ((1, 1), (0, 0)))
        length = np.broadcast_to(np.log1p(last - first)[:, None], shared.shape)
        signals = (
            np.sqrt(np.maximum.reduceat(cover[:, 3 * count :], self.first_examples, axis=1)),
            cover[:, 2 * count : 3 * count],
            np.log1p(sentences @ self._in_examples / (last - first + 5)[:, None]),
            cover[:, :count],
            heading_cover[:, :count],
            np.sqrt(heading_cover[:, count:]),
            np.maximum(padded[:-2], padded[2:]),
            length,
            np.maximum(2.5 - length, 0),
            np.maximum(length - 4, 0),
        )
        return np.stack(signals, axis=-1, dtype=np.float32)

    @cached_property
    def _in_examples(self) -> Floats:
        """By key and type, the most that the key weighs in any example."""
        examples = self.weights[:, 3 * len(self.first_examples) :]
        return np.maximum.reduceat(examples, self.first_examples, axis=1)

    @cached_property
    def _slots(self) -> NDArray[np.int32]:
        """By a hash's leading bits, the first key that has them or comes after."""
        counts = np.bincount(_slot(self.keys), minlength=2**SLOT_BITS)
        return (np.cumsum(counts) - counts).clip(max=len(self.keys) - 1).astype(np.int32)

    def _columns(self, keys: Hashes) -> NDArray[np.int32]:
        """Each key's row in the weights, or -1. A table is several times quicker than a search."""
        columns = self._slots[_slot(keys)]
        further = self.keys[columns] < keys
        columns[further] = np.searchsorted(self.keys[:-1], keys[further])
        return np.where(self.keys[columns] == keys, columns, -1)

    def _presence(
        self, columns: NDArray[np.int32], first: Indices, last: Indices
    ) -> "sparse.csr_array[np.float32]":
        """Which of the keys each run of words has."""
        rows, at = _within(first, last)
        found, width = columns[at], len(self.keys)
        cells = np.sort((rows << 32 | found)[found >= 0])
        cells = cells[np.diff(cells, prepend=-1) > 0]
        bounds = np.searchsorted(cells, np.arange(len(first) + 1) << 32)
        entries = np.ones(len(cells), np.float32), cells.astype(np.int32), bounds.astype(np.int32)
        return sparse.csr_array(entries, shape=(len(first), width))


def _weigh(types: Sequence[ClauseType], rarity: Mapping[str, float]) -> tuple[Hashes, Floats]:
    """The keys in each type's name, description and examples, and their weight in each text."""
    texts = [text for t in types for text in (t.name, t.description, *t.examples)]
    topics = [
        f"{t.name} {t.description}".lower() for t in types for _ in range(len(t.examples) + 2)
    ]
    tokens = tokenize(joined := "\n".join(texts))
    kept = tokens.shapes > TokenShape.DIGITS
    starts, ends, rarest = tokens.starts[kept], tokens.ends[kept], max(rarity.values())
    cuts = np.searchsorted(starts, np.cumsum([0, *(len(text) + 1 for text in texts)]))
    single = np.zeros(len(starts))
    for text, at in zip(*expand(cuts[:-1], cuts[1:]), strict=True):
        word = joined[starts[at] : ends[at]]
        # "Acme" and "Supplier" belong to the contract that the example came from, not to the type.
        foreign = word.istitle() and word.lower()[:STEM_LENGTH] not in topics[text]
        single[at] = rarity.get(word.lower(), rarest) * (NAME_WEIGHT if foreign else 1)
    rows, at = _within(cuts[:-1], cuts[1:])
    keys = _keys(tokens.words[kept], tokens.stems[kept])
    distinct, columns = np.unique(keys[at], return_inverse=True)
    of_pairs = PAIR_WEIGHT * np.fmin(single, np.roll(single, -1))
    weights = np.zeros((len(distinct), len(texts)), np.float32)
    weights[columns, rows] = np.column_stack([single, single, of_pairs]).ravel()[at]
    return distinct, weights


def _keys(words: Hashes, stems: Hashes) -> Hashes:
    """Three keys for each word: itself, its stem, and its stem with the next."""
    pairs = pair(pair(stems, 2), np.roll(stems, -1))
    return np.column_stack([words, pair(stems, 1), pairs]).ravel()


def _within(first: Indices, last: Indices) -> tuple[Indices, Indices]:
    """For runs of words, the run and place of each key. A run's last word begins no pair."""
    return expand(3 * first, 3 * last - 1)


def _slot(keys: Hashes) -> Indices:
    return (keys >> np.uint64(64 - SLOT_BITS)).astype(np.intp)
