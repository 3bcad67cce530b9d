"""The arms side by side, as the two tables that the CSV files, the plot and the notebook share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from clauselab.experiments.benchmark.costs import Cost, cost_of
from clauselab.experiments.benchmark.scoring import ArmScores, accuracy
from clauselab.experiments.benchmark.settings import BenchmarkSettings
from clauselab.experiments.benchmark.testset import TestSet

ENOUGH = 0.9
"""An arm is ranked if it answered this share of what the fullest arm did."""


@dataclass(frozen=True, eq=False)
class ArmTables:
    test_set: TestSet
    settings: BenchmarkSettings
    arm_scores: tuple[ArmScores, ...]
    not_run: Mapping[str, str]
    """Why, by arm."""

    @cached_property
    def costs(self) -> dict[str, Cost]:
        return {s.name: cost for s in self.arm_scores if (cost := cost_of(s, self.settings))}

    def costs_of(self, arm_scores: Iterable[ArmScores]) -> dict[str, Cost]:
        return {s.name: self.costs[s.name] for s in arm_scores if s.name in self.costs}

    @cached_property
    def ranked(self) -> list[ArmScores]:
        """The arms that answered enough to be judged, the best F1 first."""
        enough = ENOUGH * max(scores.answered.sum() for scores in self.arm_scores)
        judged = [s for s in self.arm_scores if s.answered.sum() >= enough and s.tally().hits.total]
        return sorted(judged, key=lambda scores: -scores.tally().f1)

    @cached_property
    def by_clause(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"clause_type": name, "arm": scores.name, **_figures(scores, name)}
            for name in self.test_set.names
            for scores in self.arm_scores
        )

    @cached_property
    def by_arm(self) -> pd.DataFrame:
        return pd.DataFrame(map(self._arm, self.arm_scores))

    def _arm(self, scores: ArmScores) -> dict[str, object]:
        seconds, nothing = pd.Series(scores.latencies, dtype=float), float("nan")
        usage = pd.DataFrame(
            [(s.usage.input_tokens, s.usage.output_tokens) for s in scores.complete],
            columns=["input_tokens", "output_tokens"],
            dtype=float,
        )
        cost = self.costs.get(scores.name)
        return {
            "arm": scores.name,
            **_figures(scores, None),
            "own_f1": scores.tally(own=True).f1,
            **{f"seconds_{how}": seconds.agg(how) for how in ("mean", "median", "min", "max")},
            **{str(side): tokens or nothing for side, tokens in usage.mean().items()},
            "cost": cost.per_contract if cost else nothing,
        }


def _figures(scores: ArmScores, clause: str | None) -> dict[str, object]:
    tally, (low, high) = scores.tally(clause), scores.interval(clause)
    return {
        "precision": tally.precision.share,
        "recall": tally.hits.share,
        "f1": tally.f1,
        "accuracy": accuracy(tally).share,
        **{name.lower(): count for name, count in tally.confusion.items()},
        "unanswered": tally.errors,
        "f1_low": low,
        "f1_high": high,
    }
