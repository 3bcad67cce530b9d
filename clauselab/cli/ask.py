"""`clauselab ask`"""

import os
from pathlib import Path
from typing import Annotated, Any

from typer import Option
from typer.core import TyperCommand

from clauselab.cli import folders
from clauselab.exports.formats import Format, choose_format


class ManyQuestions(TyperCommand):
    """Let one `--question` take several: whatever follows it with a space and names no file."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelled: list[str] = []
        for argument in args:
            follows = spelled[-2:-1] in (["--question"], ["-q"])
            if follows and _is_question(argument):
                spelled.append("--question")
            spelled.append(argument)
        return super().parse_args(ctx, spelled)


def _is_question(argument: str) -> bool:
    is_worded = argument.endswith("?") or (" " in argument and not Path(argument).suffix[1:])
    return is_worded and not argument.startswith("-") and not os.path.exists(argument)  # noqa: PTH110


def ask(
    paths: folders.Paths,
    question: Annotated[
        list[str] | None,
        Option("--question", "-q", metavar="TEXT...", help="One or more, in plain English."),
    ] = None,
    questions: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A text file with one on each line, or a sheet's column."),
    ] = None,
    party: Annotated[
        str | None,
        Option(metavar="NAME", help='Who "we" are; by default the customer or recipient.'),
    ] = None,
    model: folders.Model = "builtin",
    max_cost: folders.MaxCost = 5.0,
    weights: folders.Weights = None,
    fast: folders.Fast = False,
    format: folders.TableFormat = None,
    output: folders.Output = None,
    jobs: folders.Jobs = None,
    timeout: folders.Timeout = 120.0,
    scheduler: folders.Scheduler = None,
) -> None:
    """Answer your own questions about contracts, with the words that settle each."""
    from clauselab.exports.answers import write_answers
    from clauselab.extraction.questions.api import prepare_asking

    format = choose_format(format, output, Format)
    run = prepare_asking(
        paths,
        [*(question or ()), *(questions or ())],
        party=party,
        model=model,
        max_cost=max_cost,
        weights=weights,
        fast=fast,
        jobs=jobs,
        scheduler=scheduler,
        timeout=timeout,
    )
    with folders.table_run(run, format, output, questions or ()) as (results, file):
        write_answers(results, run.task.questions, run.inputs.skipped, format, file)
