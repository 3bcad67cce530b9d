"""Advice, each sentence of which follows from the run's own figures."""

from collections.abc import Iterator, Mapping, Sequence

from clauselab.experiments.benchmark.arm import HERE
from clauselab.experiments.benchmark.comparison import ArmTables
from clauselab.experiments.benchmark.costs import MOST_VOLUME, Cost, cheapest
from clauselab.experiments.benchmark.scoring import FEWEST_TO_FIT, ArmScores
from clauselab.experiments.markdown import literal

WEAK = 0.7
FEWEST_POSITIVES = 10


def advise(comparison: ArmTables) -> list[str]:
    ranked, count = comparison.ranked, len(comparison.test_set.contracts)
    lines = [
        f"{_name(s)} left {s.tally().errors:,} of {s.asked.sum():,} questions unanswered, "
        + ("which are left out of its figures." if s in ranked else "so it is not ranked.")
        for s in comparison.arm_scores
        if s.tally().errors
    ]
    if count < FEWEST_TO_FIT:
        return [f"This is too few contracts to choose by: use {FEWEST_TO_FIT} or more.", *lines]
    if not ranked:
        return ["No arm was scored on a clause that is present, so none is ranked.", *lines]
    level = [s for s in ranked if not ranked[0].lead_over(s)[1] > 0]
    return [
        *_accuracy(ranked, level),
        *_costs(comparison, level),
        *_speed(ranked),
        *_privacy(ranked),
        *_weak_types(comparison),
        *lines,
    ]


def seconds(value: float) -> str:
    return f"{value:.3g} s" if value < 100 else f"{value:,.0f} s"


def volume(first: int, last: int) -> str:
    return f"{first:,} or more" if last == MOST_VOLUME else f"{first:,} to {last:,}"


def _name(scores: ArmScores) -> str:
    return literal(scores.name)


def _accuracy(ranked: Sequence[ArmScores], level: Sequence[ArmScores]) -> Iterator[str]:
    best, *others = ranked
    if not others:
        yield f"{_name(best)}, with F1 {best.tally().f1:.3f}, has no other arm to be compared with."
        return
    yield f"{_name(best)} has the highest F1, {best.tally().f1:.3f}."
    for other in others:
        lead, low, high = best.lead_over(other)
        verdict = (
            "this run cannot tell them apart" if other in level else "more than chance explains"
        )
        yield (
            f"Its lead over {_name(other)} is {lead:+.3f} "
            f"(95% interval {low:+.3f} to {high:+.3f}): {verdict}."
        )


def _costs(comparison: ArmTables, level: Sequence[ArmScores]) -> Iterator[str]:
    if len(level) > 1 and len(costs := comparison.costs_of(level)) == len(level):
        yield f"Of the arms that are level with the best, the cheapest is {_cheapest(costs)}."
    costs = comparison.costs_of(comparison.ranked)
    if len(costs) > 1 and len(level) < len(comparison.ranked):
        yield f"Accuracy aside, the cheapest priced arm is {_cheapest(costs)}."
    unpriced = [scores for scores in comparison.ranked if scores.name not in costs]
    if comparison.settings.hourly_rate is None and any(s.profile.machine for s in unpriced):
        yield "Local arms are unpriced, not free: give --hourly-rate to compare their cost."


def _cheapest(costs: Mapping[str, Cost]) -> str:
    ranges = (f"{literal(name)} at {volume(first, last)}" for name, first, last in cheapest(costs))
    return f"{', and '.join(ranges)} contracts a month"


def _speed(ranked: Sequence[ArmScores]) -> Iterator[str]:
    timed = sorted((s for s in ranked if len(s.latencies)), key=lambda s: s.latencies.mean())
    if len(timed) > 1:
        first, second = (seconds(scores.latencies.mean()) for scores in timed[:2])
        yield (
            f"{_name(timed[0])} is the fastest of the timed arms, at {first} a contract; "
            f"{_name(timed[1])} takes {second}."
        )


def _privacy(ranked: Sequence[ArmScores]) -> Iterator[str]:
    local = [scores for scores in ranked if scores.profile.destination.startswith(HERE)]
    if local and len(local) < len(ranked):
        gap = ranked[0].tally().f1 - local[0].tally().f1
        price = f"{gap:.3f} below the best" if local[0] is not ranked[0] else "the best of all"
        yield f"If no text may leave the machine, choose {_name(local[0])}: its F1 is {price}."


def _weak_types(comparison: ArmTables) -> Iterator[str]:
    weak = []
    for name in comparison.test_set.names:
        tallies = [scores.tally(name) for scores in comparison.ranked]
        best = max((t.f1 for t in tallies if t.hits.total >= FEWEST_POSITIVES), default=1)
        if best < WEAK:
            weak.append(f"{literal(name)} (at best {best:.3f})")
    if weak:
        yield f"No ranked arm reaches F1 {WEAK} on {', '.join(weak)}: have a person check these."
