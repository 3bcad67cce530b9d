"""Score each stretch of an NDA as evidence for each point, then judge from the best evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

from clauselab.errors import ClauselabError
from clauselab.extraction.model.linear import Bag, Floats, Linear, Vocabulary
from clauselab.extraction.model.tokens import TokenShape, expand, pair, tokenize
from clauselab.reviews.nli import CUES
from clauselab.reviews.playbooks.queries import Index, Query, searchable

WEIGHTS = Path(__file__).with_name("weights.npz")
FORMAT_VERSION = 1
LABELS = ("Entailment", "Contradiction", "NotMentioned")
POINTS = tuple(CUES)
CUE_POINTS = np.array([row for row, cues in enumerate(CUES.values()) for _ in cues])
FLOOR = -1.5
"""The score of text that is plainly no evidence, and of no text at all."""
LONGEST_LIST = 12


@dataclass(frozen=True, eq=False)
class Stretches:
    """An NDA cut as ContractNLI cuts it: into sentences and the items of lists."""

    texts: Sequence[str]
    cues: NDArray[np.bool_]
    bags: list[Bag]

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Stretches":
        index, cues = (
            Index(list(map(searchable, texts))),
            np.zeros((len(texts), len(CUE_POINTS)), bool),
        )
        for column, query in enumerate(_queries()):
            cues[list(query.rows(index)), column] = True
        tokens = tokenize("\n".join(texts))
        keep = tokens.shapes > TokenShape.MARK
        words, stems = tokens.words[keep], tokens.stems[keep]
        edges = np.searchsorted(tokens.starts[keep], np.cumsum([0, *(len(t) + 1 for t in texts)]))
        rows, at = expand(edges[:-1], edges[1:])
        bags = [Bag(np.tile(rows, 2), np.r_[words[at], pair(stems[at], 1)], 0.8)]
        for gap, weight in ((1, 0.7), (2, 0.5)):
            rows, at = expand(edges[:-1], edges[1:] - gap)
            bags.append(Bag(rows, pair(pair(stems[at], gap), stems[at + gap]), weight))
        rows, columns = np.nonzero(cues)
        bags.append(Bag(rows, pair(columns.astype(np.uint64) + 1, 3), 0.4))
        return cls(texts, cues, bags)


@dataclass(frozen=True, eq=False)
class Inference:
    labels: Floats
    """For each point, the probability of each of `LABELS`."""
    evidence: Floats
    """For each stretch and point, the probability that the one is evidence about the other."""


@dataclass(frozen=True, eq=False)
class NliModel:
    scorer: Linear
    """Three columns for each point: evidence at all, evidence for, and evidence against."""
    judges: Floats
    """By point, feature of `summarize` and label."""
    ranker: Floats
    """A weight for each feature of `in_context`."""

    def infer(self, texts: Sequence[str]) -> Inference:
        stretches = Stretches.of(texts)
        scores = self.scorer.score(stretches.bags, len(texts))
        logits = np.einsum("pf,pfl->pl", summarize(stretches, scores), self.judges)
        return Inference(softmax(logits, axis=1), expit(in_context(texts, scores) @ self.ranker))

    def save(self, path: Path) -> None:
        vocabulary = self.scorer.vocabulary
        scale = np.abs(self.scorer.weights).max(axis=0).clip(1e-6) / 127
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                version=FORMAT_VERSION,
                keys=vocabulary.keys,
                rarity=vocabulary.rarity.astype(np.float16),
                weights=np.round(self.scorer.weights / scale).astype(np.int8),
                scale=scale,
                bias=self.scorer.bias,
                judges=self.judges,
                ranker=self.ranker,
            )


@cache
def load_nli(path: Path = WEIGHTS) -> NliModel:
    with np.load(path) as saved:
        if saved["version"] != FORMAT_VERSION:
            raise ClauselabError(f"{path}: these weights are of another format; train them again")
        vocabulary = Vocabulary(saved["keys"], saved["rarity"].astype(np.float32))
        scorer = Linear(vocabulary, saved["weights"] * saved["scale"], saved["bias"])
        return NliModel(scorer, saved["judges"], saved["ranker"])


def summarize(stretches: Stretches, scores: Floats) -> Floats:
    """A row for each point: its best scores, which way its evidence leans, and the cues seen."""
    padded = np.vstack([scores.clip(FLOOR), np.full((2, scores.shape[1]), FLOOR)])
    evidence, supports, opposes = np.split(padded, 3, axis=1)
    first, second = np.sort(evidence, axis=0)[:-3:-1]
    leaning = (softmax(4 * evidence, axis=0) * (supports - opposes)).sum(axis=0)
    own = [first, second, first.clip(-0.6, 0.1), supports.max(0), opposes.max(0), leaning]
    relevance = expit(3 * evidence[:-2, CUE_POINTS] + 1.5)
    seen = (stretches.cues * relevance).max(axis=0, initial=0)
    cues = seen * (np.arange(len(POINTS))[:, None] == CUE_POINTS)
    return np.column_stack([*own, cues, np.ones(len(POINTS))]).astype(np.float32)


def in_context(texts: Sequence[str], scores: Floats) -> Floats:
    """Features by stretch and point. The words that open a list are evidence with its items."""
    own = scores[:, : len(POINTS)].clip(FLOOR)
    padded = np.pad(own, ((1, 1), (0, 0)), constant_values=FLOOR)
    best_item, opener = np.full_like(own, FLOOR), np.full_like(own, FLOOR)
    for row, items in _lists(texts):
        best_item[row], opener[items] = own[items].max(axis=0, initial=FLOOR), own[row]
    best = own.max(axis=0, initial=FLOOR)
    length = np.log1p([len(text) for text in texts])[:, None].clip(max=4.5)
    columns: list[Any] = [own, own.clip(max=-0.5), own - best, padded[:-2], padded[2:], opener]
    columns += [best_item, best_item.clip(-0.5), best_item > FLOOR, length, 1]
    return np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32)


def _lists(texts: Sequence[str]) -> list[tuple[int, slice]]:
    ends = [text.rstrip()[-1:] for text in texts]
    is_item = [")" in text[:6] or text[:1].islower() for text in texts]
    lists = []
    for row, end in enumerate(ends):
        if end == ":" or (end != "." and not is_item[row] and any(is_item[row + 1 : row + 2])):
            last = row + 1
            while last < min(len(texts), row + LONGEST_LIST) and (
                is_item[last] or ends[last - 1] != "."
            ):
                last += 1
            lists.append((row, slice(row + 1, last)))
    return lists


@cache
def _queries() -> list[Query]:
    return [Query.parse(cue, {}) for cues in CUES.values() for cue in cues]
