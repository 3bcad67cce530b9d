"""Mark an arm's log: a table of contracts by clause types, with one rule for every threshold."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from clauselab.clauses.clause import Status
from clauselab.experiments.benchmark.arm import UNTIMED, Profile
from clauselab.experiments.benchmark.testset import TestSet
from clauselab.experiments.runs.log import RunLog, Sample
from clauselab.experiments.scoring.hits import Rate, Tally
from clauselab.experiments.scoring.metrics import Floats

FOLDS = 5
FEWEST_TO_FIT = 20
"""With fewer contracts than this, a fitted threshold is noise."""
FIXED = 0.5
GRID = np.arange(1, 100) / 100
DRAWS = 2000

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class ArmScores:
    """How one arm did. Each mask has a row for a contract and a column for a clause type."""

    log: RunLog
    names: tuple[str, ...]
    asked: Mask
    answered: Mask
    gold: Mask
    own: Mask
    """The arm's own verdicts."""
    said: Mask
    """Its verdicts at the benchmark's thresholds, if it has confidences; else its own."""
    thresholds: tuple[float, ...]
    complete: tuple[Sample, ...]
    """The contracts that it read to the end. Only they say what a contract costs."""

    @cached_property
    def profile(self) -> Profile:
        return Profile.of(self.log)

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def latencies(self) -> Floats:
        return np.array([s.seconds for s in self.complete if s.seconds != UNTIMED])

    def tally(self, clause: str | None = None, own: bool = False) -> Tally:
        wanted = np.array([clause in (None, name) for name in self.names])
        counted, said = self.answered & wanted, self.own if own else self.said
        return Tally(
            hits=Rate.of(said[counted & self.gold].tolist()),
            hallucinations=Rate.of(said[counted & ~self.gold].tolist()),
            evidence=Rate(0, 0),
            wrong_quotes=0,
            errors=int((self.asked & wanted & ~self.answered).sum()),
        )

    def interval(self, clause: str | None = None) -> tuple[float, float]:
        """F1's 95% interval. Pooled questions share contracts, so those are resampled."""
        if clause is None:
            return _ends(self._resampled(self.answered)[1:])
        # For one type, F1 is 2J / (1 + J), where J is a plain share of independent contracts.
        counts = self.tally(clause).confusion
        jaccard = Rate(counts["TP"], counts["TP"] + counts["FP"] + counts["FN"])
        low, high = (2 * end / (1 + end) for end in jaccard.interval)
        return low, high

    def lead_over(self, other: "ArmScores") -> tuple[float, float, float]:
        """The difference in F1 on the questions that both answered, and its paired interval."""
        shared = self.answered & other.answered
        differences = self._resampled(shared) - other._resampled(shared)
        return float(differences[0]), *_ends(differences[1:])

    def _resampled(self, counted: Mask) -> Floats:
        """F1 on the contracts as they are, and then on each draw. Every arm gets the same draws."""
        size = len(counted)
        draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), DRAWS)
        weights = np.vstack([np.ones(size), draws])
        said, gold = self.said & counted, self.gold & counted
        with np.errstate(invalid="ignore"):
            f1 = 2 * (weights @ (said & gold).sum(1)) / (weights @ (said.sum(1) + gold.sum(1)))
        return np.asarray(f1)


def accuracy(tally: Tally) -> Rate:
    counts = tally.confusion
    return Rate(counts["TP"] + counts["TN"], sum(counts.values()))


def fixed_threshold(test_set: TestSet, stated: float | None) -> float | None:
    """The one threshold for all, or None where they are cross-fitted."""
    return stated or (FIXED if len(test_set.contracts) < FEWEST_TO_FIT else None)


def mark(log: RunLog, test_set: TestSet, threshold: float | None = None) -> ArmScores:
    shape = len(test_set.contracts), len(test_set.names)
    asked, answered, gold, own = np.zeros((4, *shape), dtype=bool)
    chances = np.full(shape, np.nan)
    samples = {sample.number: sample for sample in log.samples}
    for row, contract in enumerate(test_set.contracts):
        verdicts = samples[contract.number].clauses if contract.number in samples else {}
        for column, name in enumerate(test_set.names):
            cell, verdict = (row, column), verdicts.get(name)
            asked[cell], gold[cell] = name in contract.gold, bool(contract.gold.get(name))
            if asked[cell] and verdict and verdict.status is not Status.UNKNOWN:
                answered[cell], own[cell] = True, verdict.status is Status.FOUND
                chances[cell] = np.nan if verdict.presence is None else verdict.presence
    said, thresholds = own, list[float]()
    if (scored := ~np.isnan(chances)).any():
        # A verdict without a confidence, such as an LLM's in the cascade, stands at any threshold.
        chances = np.where(scored, chances, own)
        if fixed := fixed_threshold(test_set, threshold):
            thresholds = [fixed]
        else:
            thresholds = cross_fit(chances, gold, answered)
        said = chances >= np.resize(thresholds, len(chances))[:, None]
    rows = zip(test_set.contracts, map(any, answered), strict=True)
    complete = tuple(samples[c.number] for c, read in rows if read and not samples[c.number].errors)
    return ArmScores(
        log, test_set.names, asked, answered, gold, own, said, tuple(thresholds), complete
    )


def cross_fit(chances: Floats, gold: Mask, answered: Mask) -> list[float]:
    """For each fold (every fifth contract), the threshold with the best F1 on the other folds."""
    thresholds = []
    for fold in range(FOLDS):
        others = answered & (np.arange(len(chances)) % FOLDS != fold)[:, None]
        said, truth = chances[others] >= GRID[:, None], gold[others]
        f1 = 2 * (said & truth).sum(1) / np.maximum(said.sum(1) + truth.sum(), 1)
        best = GRID[f1 == f1.max()]
        thresholds.append(float(best[len(best) // 2]))
    return thresholds


def _ends(figures: Floats) -> tuple[float, float]:
    defined = figures[~np.isnan(figures)]
    low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
    return float(low), float(high)
