"""What an arm costs: per contract, and per month at any volume."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from clauselab.experiments.benchmark.scoring import ArmScores
from clauselab.experiments.benchmark.settings import BenchmarkSettings
from clauselab.experiments.scoring.metrics import Floats

MOST_VOLUME = 1_000_000
HOUR = 3600


@dataclass(frozen=True)
class Cost:
    """In dollars."""

    provider: float
    """For a contract's tokens."""
    machine: float = 0
    """For the time that a contract takes."""
    rent: float = 0
    """The least that the machine costs in a month. It pays for contracts until they outrun it."""
    training: float = 0
    """A month's share."""

    @property
    def per_contract(self) -> float:
        return self.provider + self.machine

    def monthly(self, volume: Floats) -> Floats:
        return self.training + self.provider * volume + np.maximum(self.rent, self.machine * volume)


def cost_of(scores: ArmScores, settings: BenchmarkSettings) -> Cost | None:
    """None where an arm is unpriced. With no hourly rate, a billed arm pays for tokens alone."""
    profile, rate = scores.profile, settings.hourly_rate
    bills = [sample.usage.cost if profile.billed else 0 for sample in scores.complete]
    if not bills or None in bills:
        return None
    provider = fmean(bill or 0 for bill in bills)
    if not profile.machine or rate is None:
        return Cost(provider) if profile.billed else None
    if not len(scores.latencies):
        return None
    return Cost(
        provider,
        machine=rate * float(scores.latencies.mean()) / HOUR,
        rent=rate * settings.hours_per_month,
        training=rate * profile.training_seconds / HOUR / settings.amortise_months,
    )


def cheapest(costs: Mapping[str, Cost]) -> list[tuple[str, int, int]]:
    """Which arm costs least, from which monthly volume to which. A tie goes to the lower rate."""
    names = sorted(costs, key=lambda name: costs[name].per_contract)
    volumes = np.arange(1, MOST_VOLUME + 1, dtype=np.float64)
    winners = np.argmin([costs[name].monthly(volumes) for name in names], axis=0)
    starts = [0, *(np.flatnonzero(np.diff(winners)) + 1).tolist()]
    ends = [*starts[1:], MOST_VOLUME]
    return [(names[winners[a]], a + 1, b) for a, b in zip(starts, ends, strict=True)]
