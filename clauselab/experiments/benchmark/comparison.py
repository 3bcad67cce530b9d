"""The arms side by side, as the two tables that the CSV files, the plot and the notebook share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from clauselab.experiments.benchmark.costs import Cost, cost_of
from clauselab.experiments.benchmark.exam import Exam
from clauselab.experiments.benchmark.scoring import Standing, accuracy
from clauselab.experiments.benchmark.settings import Settings

ENOUGH = 0.9
"""An arm is ranked if it answered this share of what the fullest arm did."""


@dataclass(frozen=True, eq=False)
class Comparison:
    exam: Exam
    settings: Settings
    standings: tuple[Standing, ...]
    not_run: Mapping[str, str]
    """Why, by arm."""

    @cached_property
    def costs(self) -> dict[str, Cost]:
        return {s.name: cost for s in self.standings if (cost := cost_of(s, self.settings))}

    def costs_of(self, standings: Iterable[Standing]) -> dict[str, Cost]:
        return {s.name: self.costs[s.name] for s in standings if s.name in self.costs}

    @cached_property
    def ranked(self) -> list[Standing]:
        """The arms that answered enough to be judged, the best F1 first."""
        enough = ENOUGH * max(standing.answered.sum() for standing in self.standings)
        judged = [s for s in self.standings if s.answered.sum() >= enough and s.tally().hits.total]
        return sorted(judged, key=lambda standing: -standing.tally().f1)

    @cached_property
    def by_clause(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"clause_type": name, "arm": standing.name, **_figures(standing, name)}
            for name in self.exam.names
            for standing in self.standings
        )

    @cached_property
    def by_arm(self) -> pd.DataFrame:
        return pd.DataFrame(map(self._arm, self.standings))

    def _arm(self, standing: Standing) -> dict[str, object]:
        seconds, nothing = pd.Series(standing.latencies, dtype=float), float("nan")
        usage = pd.DataFrame(
            [(s.usage.input_tokens, s.usage.output_tokens) for s in standing.complete],
            columns=["input_tokens", "output_tokens"],
            dtype=float,
        )
        cost = self.costs.get(standing.name)
        return {
            "arm": standing.name,
            **_figures(standing, None),
            "own_f1": standing.tally(own=True).f1,
            **{f"seconds_{how}": seconds.agg(how) for how in ("mean", "median", "min", "max")},
            **{str(side): tokens or nothing for side, tokens in usage.mean().items()},
            "cost": cost.per_contract if cost else nothing,
        }


def _figures(standing: Standing, clause: str | None) -> dict[str, object]:
    tally, (low, high) = standing.tally(clause), standing.interval(clause)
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
