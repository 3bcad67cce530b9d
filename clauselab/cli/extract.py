"""`clauselab extract`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from clauselab.cli.folders import (
    Fast,
    Jobs,
    MaxCost,
    Model,
    Output,
    Paths,
    Scheduler,
    TableFormat,
    Timeout,
    Weights,
    table_run,
)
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
    format: TableFormat = None,
    output: Output = None,
    jobs: Jobs = None,
    timeout: Timeout = 120.0,
    scheduler: Scheduler = None,
) -> None:
    """Find the clauses in contracts, and the answers that they give."""
    from clauselab.exports.results import ResultStream, write_results
    from clauselab.extraction.api import prepare_extraction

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
    also_read = [*(clause_types or ()), *(labels or ())]
    with table_run(run, format, output, also_read) as (results, file):
        write_results(ResultStream(results, run.task.clauses, run.inputs.skipped), format, file)
