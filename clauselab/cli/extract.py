"""`clauselab extract`"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from clauselab.cli.folders import Jobs, MaxCost, Model, Paths, Scheduler, Timeout, folder_run
from clauselab.errors import UsageError
from clauselab.exports.formats import Format, choose_format


def extract(
    paths: Paths,
    clause: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this clause type. Repeat for more.")
    ] = None,
    clause_types: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Add your own clause types, from TOML.")
    ] = None,
    model: Model = "builtin",
    max_cost: MaxCost = 5.0,
    agent: Annotated[
        bool, Option("--agent", help="Let --model search the contract with tools, per --clause.")
    ] = False,
    labels: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Corrections in SQuAD format, sent to --model as examples."),
    ] = None,
    weights: Annotated[
        Path | None, Option(metavar="DIR", help="A model from `clauselab train`.")
    ] = None,
    fast: Annotated[bool, Option("--fast", help="Skip the built-in model's encoder.")] = False,
    candidates: Annotated[
        bool, Option("--candidates", help="Add every span down to confidence 0.001.")
    ] = False,
    format: Annotated[
        Format | None, Option(help="By default the one that --output names, or else a table.")
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Write here instead of to standard output.")
    ] = None,
    jobs: Jobs = None,
    timeout: Timeout = 120.0,
    scheduler: Scheduler = None,
) -> None:
    """Find the clauses in contracts, and the answers that they give."""
    from clauselab.batch.inputs import find_inputs
    from clauselab.batch.run import Machines, hosted_model
    from clauselab.exports.files import open_output, refuse_to_overwrite
    from clauselab.exports.report import Report
    from clauselab.extraction.settings import Settings

    machines = Machines(jobs, scheduler, timeout)
    inputs = find_inputs(paths)
    if output:
        refuse_to_overwrite(output, [*inputs.files, *(clause_types or ()), *(labels or ())])
    format = choose_format(format, output, Format)
    on_screen = not output and sys.stdout.isatty()
    if on_screen and format in (Format.XLSX, Format.HTML):
        raise UsageError(f"--format {format} needs --output FILE")
    settings = Settings.choose(
        clause or (),
        clause_types or (),
        weights,
        fast=fast,
        candidates=candidates,
        keep_text=format is Format.HTML,
        hosted=model != "builtin",
        agent=agent,
        labels=labels or (),
    )
    llm = hosted_model(model, max_cost)
    with (
        folder_run(inputs, settings.task, machines, llm, bar=not on_screen) as results,
        open_output(output) as file,
    ):
        Report(results, settings.clauses, inputs.skipped).write(format, file)
