"""CUAD's metrics, and stricter ones. docs/evaluation.md defines each.

Every question is first reduced to a row of counts. Rows add up, so any group of questions (a
category, a contract, a bootstrap sample) is scored by summing its rows.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from clauselab.clauses.answer import PARTIES
from clauselab.clauses.clause import Clause, Status
from clauselab.documents.text import tidy
from clauselab.extraction.labels import LabelledContract

THRESHOLDS = np.array([*np.arange(0.99, 0, -0.01), 0.001, 0])
TOTALS = 6
"""A row of counts is four counts at each threshold, and then this many that need none."""
MATCH = 0.5
PUNCTUATION = str.maketrans("/", " ", ".,;:")

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Prediction:
    """What a system says to one question: one clause type in one contract."""

    candidates: Sequence[tuple[str, float]] = ()
    """Texts with their confidences, for the ranking metrics."""
    reported: Sequence[str] = ()
    """The texts that a user is shown as found, for presence and cover."""

    @classmethod
    def of(cls, clause: Clause) -> "Prediction":
        return cls(
            [(quote.text, quote.confidence) for quote in clause.candidates or clause.spans],
            [quote.text for quote in clause.spans] if clause.status is Status.FOUND else (),
        )


@dataclass(frozen=True)
class Metrics:
    aupr: float
    strict_aupr: float
    precision_at_80: float
    precision_at_90: float
    presence_f1: float
    cover_f1: float
    cover_jaccard: float


def words(text: str) -> frozenset[str]:
    """The word set of CUAD's scorer, which splits on the single space character only."""
    return frozenset(text.translate(PUNCTUATION).lower().split(" "))


def jaccard(first: frozenset[str], second: frozenset[str]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared)


@dataclass(frozen=True, eq=False)
class Scores:
    """The counts of every question, with the contract and the clause type that it belongs to."""

    numbers: NDArray[np.int64]
    names: NDArray[np.str_]
    counts: Floats

    def only(self, names: Collection[str]) -> "Scores":
        keep = np.isin(self.names, list(names))
        return Scores(self.numbers[keep], self.names[keep], self.counts[keep])

    def without(self, name: str) -> "Scores":
        return self.only(set(self.names.tolist()) - {name})

    def metrics(self) -> Metrics:
        """NaN stands for a figure that has no meaning, such as AUPR where there is no gold."""
        return Metrics(*_metrics(self.counts.sum(axis=0, keepdims=True))[0].tolist())

    def intervals(self, samples: int = 1000, seed: int = 0) -> tuple[Metrics, Metrics]:
        """The low and high ends of 95% bootstrap intervals over contracts."""
        contracts, index = np.unique(self.numbers, return_inverse=True)
        totals = np.zeros((len(contracts), self.counts.shape[1]))
        np.add.at(totals, index, self.counts)
        chances = np.full(len(contracts), 1 / len(contracts))
        draws = np.random.default_rng(seed).multinomial(len(contracts), chances, samples)
        figures = _metrics(draws @ totals)
        ends = np.full((2, len(fields(Metrics))), np.nan)
        defined = ~np.isnan(figures).all(axis=0)
        ends[:, defined] = np.nanpercentile(figures[:, defined], [2.5, 97.5], axis=0)
        return Metrics(*ends[0].tolist()), Metrics(*ends[1].tolist())


def score(results: Iterable[tuple[LabelledContract, Mapping[str, Prediction]]]) -> Scores:
    """Score each prediction that its contract has a label for."""
    questions = [
        (contract.number, name, _count(name, [s.text for s in contract.gold[name]], prediction))
        for contract, predictions in results
        for name, prediction in predictions.items()
        if name in contract.gold
    ]
    return Scores(
        np.array([number for number, _, _ in questions], dtype=np.int64),
        np.array([name for _, name, _ in questions], dtype=np.str_),
        np.array([row for _, _, row in questions]).reshape(-1, 4 * len(THRESHOLDS) + TOTALS),
    )


def match_officially(name: str, texts: Sequence[str], gold: Sequence[str]) -> NDArray[np.bool_]:
    """Which texts match which gold spans by CUAD's rule: a row for each span."""
    candidates = [(text, words(text)) for text in texts] if gold else []
    rows = [
        [
            jaccard(text_words, span_words) >= MATCH or (name == PARTIES and span in text)
            for text, text_words in candidates
        ]
        for span, span_words in zip(gold, map(words, gold), strict=True)
    ]
    return np.array(rows, dtype=bool).reshape(len(gold), len(texts))


def match_strictly(candidates: Sequence[str], gold: Sequence[str]) -> list[bool]:
    """Which candidates, given most confident first, take the closest gold span that is left."""
    left = [words(text) for text in gold]
    hits = []
    for text in candidates:
        own = words(text) if left else frozenset()
        overlaps = [jaccard(own, span) for span in left]
        hits.append(max(overlaps, default=0) >= MATCH)
        if hits[-1]:
            del left[overlaps.index(max(overlaps))]
    return hits


def _count(name: str, gold: Sequence[str], prediction: Prediction) -> Floats:
    ranked = sorted(prediction.candidates, key=lambda candidate: -candidate[1])
    best: dict[str, float] = {}
    for text, confidence in ranked:
        if text:
            best.setdefault(text, confidence)
    texts, confidences = list(best), np.array(list(best.values()))
    kept = confidences[:, None] > THRESHOLDS

    matches = match_officially(name, texts, gold)
    strict = np.array(match_strictly(texts, gold), dtype=bool)

    present, reported = bool(gold), bool(prediction.reported)
    shown = " ".join(prediction.reported)
    covered = present and all(tidy(span) in tidy(shown) for span in gold)
    # ContractEval takes CUAD's word sets as they are: only containment folds white space.
    overlap = jaccard(words(shown), words(" ".join(gold))) if present else 0
    return np.concatenate(
        [
            (matches @ kept).sum(axis=0),
            kept[~matches.any(axis=0)].sum(axis=0),
            kept[strict].sum(axis=0),
            kept[~strict].sum(axis=0),
            [len(gold), present, present and reported, reported and not present, covered, overlap],
        ],
        dtype=np.float64,
    )


def _metrics(counts: Floats) -> Floats:
    """For each row of counts, the fields of `Metrics`: NaN in a row that has no gold."""
    figures = np.full((len(counts), len(fields(Metrics))), np.nan)
    has_gold = counts[:, -TOTALS] > 0
    hits, alarms, strict_hits, strict_alarms = np.hsplit(counts[has_gold, :-TOTALS], 4)
    spans, present, found, invented, covered, overlap = counts[has_gold, -TOTALS:].T
    precision, recall = _curve(hits, alarms, spans)
    figures[has_gold] = np.column_stack(
        [
            np.trapezoid(precision, recall),
            np.trapezoid(*_curve(strict_hits, strict_alarms, spans)),
            *(precision.max(axis=1, initial=0, where=recall >= wanted) for wanted in (0.8, 0.9)),
            2 * found / (found + present + invented),
            2 * covered / (covered + present + invented),
            overlap / present,
        ]
    )
    return figures


def _curve(hits: Floats, false_alarms: Floats, spans: Floats) -> tuple[Floats, Floats]:
    """Precision and recall from (0, 1), each precision raised to the best at a higher recall."""
    precision = np.insert(hits / np.maximum(hits + false_alarms, 1), 0, 1, axis=1)
    recall = np.insert(hits / spans[:, None], 0, 0, axis=1)
    return np.maximum.accumulate(precision[:, ::-1], axis=1)[:, ::-1], recall


def share(part: float, whole: float) -> float:
    """Not a number where there is nothing to take a share of."""
    return part / whole if whole else float("nan")
