"""`clauselab extract`"""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from clauselab.errors import UsageError
from clauselab.exports.formats import Format, choose_format
from clauselab.exports.terminal import one_line

if TYPE_CHECKING:
    from clauselab.extraction.folders.run import Hosted
    from clauselab.extraction.result import Result


def extract(
    paths: Annotated[list[str], Argument(help="Contracts, or folders of them.", metavar="PATH...")],
    clause: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this clause type. Repeat for more.")
    ] = None,
    clause_types: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Add your own clause types, from TOML.")
    ] = None,
    model: Annotated[
        str, Option(help="builtin, or anthropic:NAME or openai:NAME to send excerpts there.")
    ] = "builtin",
    max_cost: Annotated[
        float, Option(metavar="DOLLARS", help="The most that a hosted model may cost in all.")
    ] = 5.0,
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
    jobs: Annotated[
        int | None, Option(metavar="N", help="Files at a time; by default one for each core.")
    ] = None,
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="Give up on a file after so long without progress.")
    ] = 120.0,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
) -> None:
    """Find the clauses in contracts, and the answers that they give."""
    from clauselab.exports.files import refuse_to_overwrite, write_atomically
    from clauselab.exports.report import Report
    from clauselab.extraction.folders.inputs import find_inputs
    from clauselab.extraction.folders.run import Hosted, Machines, extract_files
    from clauselab.extraction.settings import Settings

    machines = Machines(jobs, scheduler, timeout)
    inputs = find_inputs(paths)
    if output:
        refuse_to_overwrite(output, [*inputs.files, *(clause_types or ())])
    format = choose_format(format, output)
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
    )
    hosted = Hosted.connect(model, max_cost, settings.stage)
    if hosted:
        _say(f"sending excerpts to {hosted.llm.name} at {hosted.llm.host}")
    failures: list[str] = []
    with (
        extract_files(inputs.files, settings, machines, hosted) as results,
        write_atomically(output) if output else nullcontext(sys.stdout.buffer) as file,
    ):
        watched = _watch(results, len(inputs.files), failures, show_bar=not on_screen)
        Report(watched, settings.clauses, inputs.skipped).write(format, file)
        file.flush()
    for source, reason in inputs.skipped.items():
        _say(f"skipped: {source}: {reason}")
    for failure in failures:
        _say(f"error: {failure}")
    _sum_up(len(inputs.files), len(failures), output, hosted)
    raise typer.Exit(1 if failures else 0)


def _watch(
    results: Iterator["Result"], total: int, failures: list[str], show_bar: bool
) -> Iterator["Result"]:
    hidden = not (show_bar and total > 1 and sys.stderr.isatty())
    with typer.progressbar(results, total, show_pos=True, hidden=hidden, file=sys.stderr) as bar:
        for result in bar:
            if result.error:
                failures.append(f"{result.source}: {result.error}")
            yield result


def _sum_up(total: int, failed: int, output: Path | None, hosted: "Hosted | None") -> None:
    if hosted:
        cost = hosted.llm.spent.cost
        price = "an unknown price" if cost is None else f"${cost:.4f}"
        _say(f"requests: {hosted.llm.requests:,}, at {price}")
    if total > 1:
        _say(f"read {total - failed:,} of {total:,} files" + (f" into {output}" if output else ""))


def _say(message: str) -> None:
    print(one_line(message), file=sys.stderr)
