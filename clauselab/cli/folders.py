"""The options, progress and exit status of every command that goes through files and folders."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from clauselab.errors import UsageError
from clauselab.exports.formats import Format
from clauselab.exports.terminal import one_line
from clauselab.files import open_output, refuse_to_overwrite

if TYPE_CHECKING:
    from clauselab.batch.run import Run
    from clauselab.batch.task import R, Task
    from clauselab.llm.client import Client

Paths = Annotated[
    list[str],
    Argument(help="Contracts, or folders, ZIP files or e-mails of them.", metavar="PATH..."),
]
Model = Annotated[
    str, Option(help="builtin, or anthropic:NAME or openai:NAME to send contract text there.")
]
MaxCost = Annotated[
    float, Option(metavar="DOLLARS", help="The most that a hosted model may cost in all.")
]
Jobs = Annotated[
    int | None, Option(metavar="N", help="Files at a time; by default one for each core.")
]
Timeout = Annotated[
    float, Option(metavar="SECONDS", help="Give up on a file after so long without progress.")
]
Weights = Annotated[Path | None, Option(metavar="DIR", help="A model from `clauselab train`.")]
Fast = Annotated[bool, Option("--fast", help="Skip the built-in model's encoder.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
TableFormat = Annotated[
    Format | None, Option(help="By default the one that --output names, or else a table.")
]
Output = Annotated[
    Path | None, Option(metavar="FILE", help="Write here instead of to standard output.")
]


@contextmanager
def table_run(
    run: "Run[R, Task[R]]", format: Format, output: Path | None, also_read: Iterable[Path]
) -> Iterator[tuple[Iterator["R"], IO[bytes]]]:
    """A `folder_run` and the file to write it to, which may be none of those that it reads."""
    if output:
        refuse_to_overwrite(output, [*run.inputs.on_disk, *also_read])
    on_screen = not output and sys.stdout.isatty()
    if on_screen and format in (Format.XLSX, Format.HTML):
        raise UsageError(f"--format {format} needs --output FILE")
    with folder_run(run, bar=not on_screen) as results, open_output(output) as file:
        yield results, file


@contextmanager
def folder_run(run: "Run[R, Task[R]]", *, bar: bool) -> Iterator[Iterator["R"]]:
    """Outcomes to write inside the block. After it, says what failed, and if any did exits with 1.

    `bar` should be false where the outcomes themselves go to the screen.
    """
    inputs, llm = run.inputs, run.llm
    total, failures = len(inputs.files), list[str]()

    def watch(outcomes: Iterator["R"]) -> Iterator["R"]:
        hidden = not (bar and total > 1 and sys.stderr.isatty())
        with typer.progressbar(outcomes, total, show_pos=True, hidden=hidden, file=sys.stderr) as b:
            for outcome in b:
                if outcome.error:
                    failures.append(f"{outcome.source}: {outcome.error}")
                yield outcome

    if llm:
        say(f"sending contract text to {llm.name} at {llm.host}")
    with run.results() as outcomes:
        yield watch(outcomes)
    for source, reason in inputs.skipped.items():
        say(f"skipped: {source}: {reason}")
    for failure in failures:
        say(f"error: {failure}")
    if llm:
        say(f"requests: {spending(llm)}")
    if total > 1:
        say(f"read {total - len(failures):,} of {total:,} files")
    if failures:
        raise typer.Exit(1)


def spending(llm: "Client") -> str:
    price = "an unknown price" if llm.spent.cost is None else f"${llm.spent.cost:.4f}"
    return f"{llm.requests:,}, at {price}"


def say(message: str) -> None:
    print(one_line(message), file=sys.stderr)
