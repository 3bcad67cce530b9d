"""`clauselab eval`: score a run, a predictions file or the built-in model."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from clauselab.cli.evaluate import answers, compare, drafting, nli
from clauselab.cli.evaluate.options import CrossValidate, Data, Format
from clauselab.cli.folders import Fast, Weights
from clauselab.errors import UsageError


class ScoreByDefault(TyperGroup):
    """Read `eval FILE` as `eval score FILE`, and leave the other subcommands alone."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = bool(args) and args[0] in (*self.commands, "--help")
        return super().parse_args(ctx, args if named else ["score", *args])


app = typer.Typer(
    cls=ScoreByDefault,
    help="Measure accuracy. With no subcommand, this is `score`: see `eval score --help`.",
)


@app.command()
def score(
    file: Annotated[
        Path | None,
        typer.Argument(
            help="A run log (.jsonl), or predictions in CUAD's n-best format (.json, .xz)."
        ),
    ] = None,
    data: Data = None,
    cross_validate: CrossValidate = False,
    fast: Fast = False,
    weights: Weights = None,
    threshold: Annotated[
        float,
        typer.Option(
            min=0,
            max=1,
            help="The least probability at which an n-best prediction counts as reported.",
        ),
    ] = 0,
    format: Format = "table",
) -> None:
    """Score a saved run, a predictions file or, with no file, the built-in model."""
    from clauselab.experiments.cuad import open_dataset
    from clauselab.experiments.runs.log import is_log
    from clauselab.experiments.scoring import scorecard
    from clauselab.experiments.scoring.evaluation import (
        builtin_results,
        score_predictions,
        score_results,
    )
    from clauselab.extraction.recipe import Stage

    if file and (cross_validate or fast or weights):
        raise UsageError("--cross-validate, --fast and --weights score the model: name no file")
    if threshold and (not file or is_log(file)):
        raise UsageError("--threshold is for a predictions file")
    as_json = format == "json"
    if file and is_log(file):
        print(_rescored(file, data, as_json))
        return
    if file:
        evaluation = score_predictions(file, open_dataset(data), threshold)
    else:
        stage = Stage.BOUNDARIES if fast else Stage.ENCODER
        evaluation = score_results(
            builtin_results(open_dataset(data), weights, stage, cross_validate)
        )
    if as_json:
        print(json.dumps(scorecard.scorecard_data(evaluation), indent=2))
    else:
        print(scorecard.scorecard(evaluation))


def _rescored(file: Path, data: Path | None, as_json: bool) -> str:
    from clauselab.experiments.cuad import open_dataset
    from clauselab.experiments.questions.scoring import answer_figures, answers_report
    from clauselab.experiments.runs import report
    from clauselab.experiments.runs.log import read_log

    log = read_log(file)
    if not as_json:
        results = (
            answers_report(log) if log.is_of_questions else report.results(log, open_dataset(data))
        )
        return f"{report.preface(log.header)}\n\n{results}"
    if log.is_of_questions:
        marks = [mark for sample in log.samples for mark in sample.answers.values()]
        return json.dumps(answer_figures(marks), indent=2)
    return json.dumps(report.results_data(log, open_dataset(data)), indent=2)


@app.command()
def misses(
    log: Annotated[Path | None, typer.Argument(help="A run log (.jsonl).")] = None,
    data: Data = None,
    fast: Fast = False,
    weights: Weights = None,
) -> None:
    """Say why gold spans are missed: by a saved run, or by the model on CUAD's training split."""
    from clauselab.experiments.cuad import open_dataset
    from clauselab.experiments.runs.log import read_log
    from clauselab.experiments.scoring.evaluation import builtin_results, log_results
    from clauselab.experiments.scoring.misses import miss_report
    from clauselab.extraction.recipe import Stage

    if log and (fast or weights):
        raise UsageError("--fast and --weights run the model: name no log")
    if log:
        results = log_results(read_log(log), open_dataset(data))
    else:
        dataset, stage = open_dataset(data), Stage.BOUNDARIES if fast else Stage.ENCODER
        results = builtin_results(dataset, weights, stage, cross_validate=dataset.is_cuad)
    print(miss_report(results))


app.command()(answers.answers)
app.command()(answers.nda)
app.command()(nli.contractnli)
app.command()(answers.types)
app.command()(compare.compare)
app.command()(drafting.planted)
app.command()(drafting.edited)
