"""An evaluation as Markdown tables, or as JSON data."""

from dataclasses import asdict, astuple
from math import isnan
from typing import Any

from clauselab.clauses.answer import PARTIES
from clauselab.experiments.markdown import figure, join, printable, table
from clauselab.experiments.scoring.calibration import Calibration, calibration_report
from clauselab.experiments.scoring.evaluation import Evaluation
from clauselab.experiments.scoring.metrics import Metrics, Scores

COLUMNS = ("AUPR", "Strict AUPR", "P@80R", "P@90R", "Presence F1", "Cover F1", "Jaccard")
"""The fields of `Metrics`, in order."""


def scorecard(evaluation: Evaluation) -> str:
    scores = evaluation.scores
    summary = f"{len(set(scores.numbers)):,} contracts, {len(scores.numbers):,} questions."
    if evaluation.unanswered:
        summary += f" {evaluation.unanswered:,} more went unanswered, and are left out."
    if not len(scores.numbers):
        return summary
    categories = [
        (printable(name), *map(figure, astuple(part.metrics())), _ranges(part)[0])
        for name, part in _categories(scores).items()
    ]
    groups = _groups(scores)
    columns = [
        column
        for part in groups.values()
        for column in (map(figure, astuple(part.metrics())), _ranges(part))
    ]
    header = [label for name in groups for label in (name, "95% interval")]
    return join(
        table(("Category", *COLUMNS, "AUPR's 95% interval"), categories),
        calibration_report(evaluation.calibration) if evaluation.calibration else "",
        table(("Metric", *header), zip(COLUMNS, *columns, strict=True)),
        summary,
    )


def scorecard_data(evaluation: Evaluation) -> dict[str, Any]:
    scores = evaluation.scores
    return {
        "contracts": len(set(scores.numbers)),
        "questions": len(scores.numbers),
        "unanswered": evaluation.unanswered,
        **{name.lower().replace(" ", "_"): _data(part) for name, part in _groups(scores).items()},
        "categories": {name: _data(part) for name, part in _categories(scores).items()},
        "calibration": evaluation.calibration and figures(evaluation.calibration),
    }


def figures(measures: Metrics | Calibration) -> dict[str, Any]:
    """Figures as JSON can hold them, with null for one that has no meaning."""
    return {
        name: None if isinstance(value, float) and isnan(value) else value
        for name, value in asdict(measures).items()
    }


def _groups(scores: Scores) -> dict[str, Scores]:
    groups = {"Overall": scores, f"Without {PARTIES}": scores.without(PARTIES)}
    return {name: part for name, part in groups.items() if len(part.numbers)}


def _categories(scores: Scores) -> dict[str, Scores]:
    return {name: scores.only([name]) for name in dict.fromkeys(scores.names.tolist())}


def _ranges(scores: Scores) -> list[str]:
    low, high = map(astuple, scores.intervals())
    return ["–" if isnan(a) else f"{a:.3f} to {b:.3f}" for a, b in zip(low, high, strict=True)]


def _data(scores: Scores) -> dict[str, Any]:
    low, high = map(figures, scores.intervals())
    return {**figures(scores.metrics()), "intervals": {n: [low[n], high[n]] for n in low}}
