"""`clauselab review`"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
    say,
    spending,
)
from clauselab.errors import UnreadableError, UsageError
from clauselab.exports.formats import ReviewFormat, choose_format

if TYPE_CHECKING:
    from clauselab.batch.inputs import Inputs
    from clauselab.reviews.events import Emit
    from clauselab.reviews.review import Review

HERE = Path("playbook")
LONGEST_MEMBER = 60
MODELS = "With a language model"
Cap = Annotated[
    int | None, Option(metavar="N", min=0, rich_help_panel=MODELS, help="A cap for the run.")
]
PlaybookFolder = Annotated[
    Path | None, Option(metavar="DIR", help="Your own playbook, from `clauselab playbook init`.")
]


def review(
    paths: Paths,
    playbook: PlaybookFolder = None,
    party: Annotated[
        str | None,
        Option(metavar="NAME", help='Our name, our role, or both, as in "Acme as vendor".'),
    ] = None,
    document_type: Annotated[
        str | None, Option("--type", help="nda, vendor, dpa or other; by default worked out.")
    ] = None,
    format: Annotated[
        ReviewFormat | None, Option(help="By default the one that --output names, or else a table.")
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="PATH", help="A file, or a folder for a report per contract.")
    ] = None,
    redline: Annotated[
        Path | None, Option(metavar="OUT.docx", help="Write the rewrites for the other side.")
    ] = None,
    transcript: Annotated[bool, Option("--transcript", help="Show each step taken.")] = False,
    show_rejected: Annotated[
        bool, Option("--show-rejected", help="Show scores, and the candidates that fell short.")
    ] = False,
    events: Annotated[
        bool, Option("--events", help="Stream progress as JSON lines to standard error.")
    ] = False,
    weights: Weights = None,
    fast: Fast = False,
    model: Model = "builtin",
    verifier_model: Annotated[
        str | None, Option(rich_help_panel=MODELS, help="Checks each finding; by default --model.")
    ] = None,
    max_cost: MaxCost = 5.0,
    max_requests: Cap = None,
    max_input_tokens: Cap = None,
    verifier_max_requests: Cap = None,
    verifier_max_input_tokens: Cap = None,
    jobs: Jobs = None,
    timeout: Timeout = 120.0,
    scheduler: Scheduler = None,
) -> None:
    """Review contracts against a playbook, and find defects in their drafting."""
    from clauselab.reviews.api import Caps, prepare_review
    from clauselab.reviews.events import ignore, jsonl

    if not playbook and HERE.is_dir():
        say(f"using the shipped playbook; add --playbook {HERE} to use the one in this folder")
    emit = jsonl(sys.stderr) if events else ignore
    run = prepare_review(
        paths,
        playbook=playbook,
        party=party,
        document_type=document_type,
        weights=weights,
        fast=fast,
        model=model,
        verifier_model=verifier_model,
        max_cost=max_cost,
        caps=Caps(max_requests, max_input_tokens),
        verifier_caps=Caps(verifier_max_requests, verifier_max_input_tokens),
        transcript=transcript,
        jobs=jobs,
        scheduler=scheduler,
        timeout=timeout,
        keep_text=False,
        emit=emit,
    )
    files, verifier = run.inputs.files, run.task.verifier
    format, reports = _destinations(format, output, paths, run.inputs)
    if redline:
        _check_redline(run.inputs, redline, output)
    if verifier and verifier_model:
        say(f"sending findings and their passages to {verifier.name} at {verifier.host}")
    bar = not events and bool(output or not sys.stdout.isatty())
    with folder_run(run, bar=bar) as outcomes:
        reviews = _followed(files, outcomes, emit)
        if redline:
            reviews = _redlined(reviews, Path(files[0]), redline)
        _write(reviews, format, output, reports, show_rejected)
        if verifier:
            say(f"the verifier's requests: {spending(verifier)}")


def _destinations(
    asked: ReviewFormat | None, output: Path | None, paths: list[str], inputs: "Inputs"
) -> tuple[ReviewFormat, list[Path]]:
    """The format, and a path for each contract's report where they go to a folder."""
    from clauselab.exports.reviews import report_paths
    from clauselab.files import refuse_to_overwrite

    files = inputs.files
    several = len(files) > 1 or Path(paths[0]).is_dir() or files[0] != paths[0]
    if output and (output.is_dir() or (several and not output.suffix)):
        format = asked or ReviewFormat.MARKDOWN
        reports = report_paths(_report_names(files), output, format)
        if clash := set(map(Path.resolve, inputs.on_disk)) & {path.resolve() for path in reports}:
            raise UsageError(f"a report would replace {min(clash)}; choose another --output")
        return format, reports
    format = choose_format(asked, output, ReviewFormat)
    if format is ReviewFormat.JSON and len(files) > 1:
        raise UsageError("JSON holds one review: use --format jsonl, or name a folder as --output")
    if format is ReviewFormat.HTML and not output and sys.stdout.isatty():
        raise UsageError("--format html needs --output")
    if output:
        refuse_to_overwrite(output, inputs.on_disk)
    return format, []


def _report_names(files: list[str]) -> list[str]:
    """A member's name is never a path: `deal.zip/a/b.pdf` reports as `deal.zip_a_b.pdf`."""
    from clauselab.documents.readers.containers import UniqueNames, split_name
    from clauselab.files import safe_name

    places = [split_name(Path(file)) for file in files]
    names = UniqueNames()
    for file in (file for file, member in places if not member):
        names.take(str(file))
    return [
        names.take(f"{file}_{safe_name(member[-LONGEST_MEMBER:])}") if member else str(file)
        for file, member in places
    ]


def _check_redline(inputs: "Inputs", redline: Path, output: Path | None) -> None:
    from clauselab.documents.readers import on_disk
    from clauselab.exports.redline import check_redline_path
    from clauselab.files import refuse_to_overwrite

    first, *others = inputs.files
    if others:
        raise UsageError(f"--redline takes one contract at a time, such as {first}")
    if output and output.resolve() == redline.resolve():
        raise UsageError("--redline and --output name the same file")
    refuse_to_overwrite(redline, inputs.on_disk)
    # A file that cannot be read fails in its turn.
    with suppress(UnreadableError), on_disk(Path(first)) as source:
        check_redline_path(source, redline)


def _followed(files: list[str], reviews: Iterator["Review"], emit: "Emit") -> Iterator["Review"]:
    from clauselab.batch.inputs import printable
    from clauselab.reviews.events import Event

    for file in files:
        emit(Event("started", printable(file)))
    for review in reviews:
        review.announce(emit)
        yield review


def _redlined(reviews: Iterable["Review"], source: Path, output: Path) -> Iterator["Review"]:
    from clauselab.documents.readers import on_disk, read_document
    from clauselab.exports.redline import write_redline

    for review in reviews:
        yield review
        if not review.error:
            with on_disk(source) as file:
                outcome = write_redline(file, read_document(source), review.findings, output)
            say(f"{output}: {outcome.summary}")


def _write(
    reviews: Iterable["Review"],
    format: ReviewFormat,
    output: Path | None,
    reports: list[Path],
    rejected: bool,
) -> None:
    from clauselab.exports.reviews import write_reviews
    from clauselab.files import open_output

    batches = (
        zip(([review] for review in reviews), reports, strict=True)
        if reports
        else [(reviews, output)]
    )
    for batch, path in batches:
        with open_output(path) as file:
            write_reviews(batch, format, file, rejected)
