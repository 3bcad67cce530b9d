"""A comparison in Markdown: a summary to read first, and the report in full."""

import re
from collections.abc import Iterable, Mapping
from math import isnan

import numpy as np

from clauselab.experiments.benchmark.advice import advise, seconds, volume
from clauselab.experiments.benchmark.comparison import ArmTables
from clauselab.experiments.benchmark.costs import HOUR, cheapest
from clauselab.experiments.benchmark.scoring import FOLDS, ArmScores, accuracy, fixed_threshold
from clauselab.experiments.markdown import dollars, figure, join, literal, printable, table
from clauselab.experiments.scoring.hits import Rate

VOLUMES = (100, 1_000, 10_000, 100_000)


def summary(comparison: ArmTables) -> str:
    return join(
        "# Benchmark summary",
        _question(comparison),
        _overview(comparison),
        _caveats(comparison),
        "## Advice",
        _bullets(advise(comparison)),
        _not_run(comparison),
    )


def full_report(comparison: ArmTables, plot: str) -> str:
    return join(
        "# Benchmark report",
        _question(comparison),
        f"![F1, latency and cost of each arm]({plot})",
        _caveats(comparison),
        "## Advice",
        _bullets(advise(comparison)),
        _not_run(comparison),
        "## Accuracy",
        _accuracy(comparison),
        _thresholds(comparison),
        "## F1 by clause type",
        _by_clause(comparison),
        "## Latency and tokens per contract",
        _latency(comparison),
        "## Cost",
        _cost(comparison),
        "## Where the text goes",
        _bullets(
            f"{literal(s.name)}: the text {_prose(s.profile.destination)}."
            for s in comparison.arm_scores
        ),
        "## Settings",
        *map(_settings, comparison.arm_scores),
    )


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _between(low: float, high: float) -> str:
    return "–" if isnan(low) else f"{low:.3f} to {high:.3f}"


def _seconds(value: float) -> str:
    return "–" if isnan(value) else seconds(value)


def _prose(text: str) -> str:
    """Words that may be someone else's, as running text that holds no markup."""
    return re.sub(r"[\\`*\[\]<>]", r"\\\g<0>", " ".join(printable(text).split()))


def _caveats(comparison: ArmTables) -> str:
    return _bullets(
        f"{literal(scores.name)}: {_prose(' '.join(notes))}"
        for scores in comparison.arm_scores
        if (notes := scores.log.header.notes)
    )


def _question(comparison: ArmTables) -> str:
    test_set, any_arm = comparison.test_set, comparison.arm_scores[0]
    return (
        f"Does each of {test_set.selection} have each of {len(test_set.names)} clause types? "
        f"Of those {any_arm.asked.sum():,} questions, {any_arm.gold.sum():,} are labelled yes."
    )


def _overview(comparison: ArmTables) -> str:
    rows = [
        (
            literal(scores.name),
            figure(row["f1"]),
            _between(row["f1_low"], row["f1_high"]),
            figure(row["precision"]),
            figure(row["recall"]),
            _seconds(row["seconds_mean"]) + (" CPU" if scores.profile.cpu_time else ""),
            dollars(row["cost"]),
            _prose(scores.profile.destination),
        )
        for scores, row in zip(
            comparison.arm_scores, comparison.by_arm.to_dict("records"), strict=True
        )
    ]
    header = ("Arm", "F1", "95% interval", "Precision", "Recall", "Latency", "Cost", "The text")
    return join(
        table(header, rows),
        "Latency and cost are means per contract. Cost leaves out idle time and training.",
    )


def _not_run(comparison: ArmTables) -> str:
    reasons = (f"{literal(arm)}: {_prose(why)}" for arm, why in comparison.not_run.items())
    return join("## Not run", _bullets(reasons)) if comparison.not_run else ""


def _accuracy(comparison: ArmTables) -> str:
    def rate(share: Rate) -> str:
        return f"{figure(share.share)} ({_between(*share.interval)})" if share.total else "–"

    def row(scores: ArmScores) -> tuple[object, ...]:
        tally = scores.tally()
        f1 = f"{figure(tally.f1)} ({_between(*scores.interval())})"
        rates = map(rate, (tally.precision, tally.hits, accuracy(tally)))
        return literal(scores.name), f1, *rates, *tally.confusion.values(), tally.errors

    header = ("Arm", "F1", "Precision", "Recall", "Accuracy", "TP", "FP", "FN", "TN", "Unanswered")
    errors = [
        f"{literal(scores.name)}: {literal(message)}"
        for scores in comparison.arm_scores
        for message in list(dict.fromkeys(e for s in scores.log.samples for e in s.errors))[:5]
    ]
    return join(
        table(header, map(row, comparison.arm_scores)),
        "All questions are pooled. Intervals are 95%: a bootstrap over contracts for F1, and "
        "Wilson's for the rest. An unanswered question is in no other figure.",
        join("Calls that failed:", _bullets(errors)) if errors else "",
    )


def _thresholds(comparison: ArmTables) -> str:
    fixed = fixed_threshold(comparison.test_set, comparison.settings.threshold)
    rule = (
        f"the threshold {fixed:g}"
        if fixed
        else f"one threshold for all clause types, cross-fitted: each of {FOLDS} folds of "
        "contracts is judged at the threshold that has the best F1 on the other folds"
    )
    rows = [
        (
            literal(s.name),
            ", ".join(f"{threshold:g}" for threshold in s.thresholds) or "no confidences",
            figure(s.tally().f1),
            figure(s.tally(own=True).f1),
        )
        for s in comparison.arm_scores
    ]
    return join(
        f"Every arm that has confidences gets {rule}. The last column takes the arm's verdicts "
        "as they come.",
        table(("Arm", "Thresholds", "F1", "F1 of its own verdicts"), rows),
    )


def _by_clause(comparison: ArmTables) -> str:
    arm_scores, names = comparison.arm_scores, comparison.test_set.names
    f1 = comparison.by_clause.pivot(index="clause_type", columns="arm", values="f1")
    f1 = f1.loc[list(names), [scores.name for scores in arm_scores]]
    present = zip(arm_scores[0].gold.sum(axis=0), arm_scores[0].asked.sum(axis=0), strict=True)
    rows = [
        (literal(name), f"{yes} of {asked}", *map(figure, figures))
        for name, (yes, asked), figures in zip(names, present, f1.to_numpy(), strict=True)
    ]
    rows.append(("Mean", "", *map(figure, f1.mean())))
    rows.append(("Range", "", *map(_between, f1.min(), f1.max())))
    return table(("Clause type", "Present in", *map(literal, f1.columns)), rows)


def _latency(comparison: ArmTables) -> str:
    rows = [
        (
            literal(scores.name),
            len(scores.latencies),
            _clock(scores),
            *(_seconds(row[f"seconds_{how}"]) for how in ("mean", "median", "min", "max")),
            *(
                "–" if isnan(n) else f"{n:,.0f}"
                for n in (row["input_tokens"], row["output_tokens"])
            ),
        )
        for scores, row in zip(
            comparison.arm_scores, comparison.by_arm.to_dict("records"), strict=True
        )
    ]
    header = ("Arm", "Timed", "Clock", "Mean", "Median", "Least", "Most", "Tokens in", "Tokens out")
    return join(
        table(header, rows),
        "Loading a model is left out. So is a contract that had a failed call, and the time of "
        "one that was answered from a recording or a cache.",
    )


def _clock(scores: ArmScores) -> str:
    if not len(scores.latencies):
        return ""
    return "processor" if scores.profile.cpu_time else "wall"


def _cost(comparison: ArmTables) -> str:
    costs, settings = comparison.costs, comparison.settings
    ranked = comparison.costs_of(comparison.ranked)
    ranges = cheapest(ranked) if len(ranked) > 1 else []

    def row(scores: ArmScores) -> tuple[str, ...]:
        if not (cost := costs.get(scores.name)):
            return literal(scores.name), dollars(None), *"–" * (len(VOLUMES) + 1)
        months = (f"${total:,.2f}" for total in cost.monthly(np.array(VOLUMES, dtype=float)))
        wins = "; ".join(volume(a, b) for name, a, b in ranges if name == scores.name)
        otherwise = "never" if ranges and scores.name in ranked else "–"
        return literal(scores.name), dollars(cost.per_contract), *months, wins or otherwise

    if settings.hourly_rate is None:
        basis = "With no --hourly-rate, time on your own machine is unpriced: only tokens count."
    else:
        basis = (
            f"A machine is taken to cost {dollars(settings.hourly_rate)} an hour, for "
            f"{settings.hours_per_month:g} hours a month or the hours that the contracts take, "
            f"whichever is more. Fine-tuning is spread over {settings.amortise_months} months. "
            "People's time is not counted."
        )
    header = ("Arm", "Per contract", *(f"{n:,} a month" for n in VOLUMES), "Cheapest at")
    return join(table(header, map(row, comparison.arm_scores)), basis)


def _settings(scores: ArmScores) -> str:
    header, profile = scores.log.header, scores.profile
    facts: Mapping[str, object] = {
        "model": header.model,
        **profile.settings,
        "training_hours": round(profile.training_seconds / HOUR, 2) or None,
        "weights_sha256": header.weights_sha256[:12] or None,
        "data_sha256": header.data_sha256[:12],
        "commit": header.commit,
    }
    stated = ", ".join(literal(f"{k}={value}") for k, value in facts.items() if value is not None)
    return f"{literal(scores.name)}: {stated}."
