"""`clauselab extract`"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from clauselab.cli.folders import (
    Fast,
    Jobs,
    MaxCost,
    Model,
    Paths,
    Scheduler,
    Timeout,
    Weights,
    folder_run,
)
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
    weights: Weights = None,
    fast: Fast = False,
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
    from clauselab.exports.results import ResultStream, write_results
    from clauselab.extraction.api import prepare_extraction
    from clauselab.files import open_output, refuse_to_overwrite

    format = choose_format(format, output, Format)
    run = prepare_extraction(
        paths,
        clause or (),
        clause_types=clause_types or (),
        model=model,
        max_cost=max_cost,
        agent=agent,
        labels=labels or (),
        weights=weights,
        fast=fast,
        candidates=candidates,
        jobs=jobs,
        scheduler=scheduler,
        timeout=timeout,
        keep_text=format is Format.HTML,
    )
    if output:
        refuse_to_overwrite(output, [*run.inputs.on_disk, *(clause_types or ()), *(labels or ())])
    on_screen = not output and sys.stdout.isatty()
    if on_screen and format in (Format.XLSX, Format.HTML):
        raise UsageError(f"--format {format} needs --output FILE")
    with folder_run(run, bar=not on_screen) as results, open_output(output) as file:
        write_results(ResultStream(results, run.task.clauses, run.inputs.skipped), format, file)
