"""`clauselab review`"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from clauselab.cli.folders import Jobs, MaxCost, Model, Paths, Scheduler, Timeout, folder_run, say
from clauselab.errors import UsageError
from clauselab.exports.formats import choose_format
from clauselab.exports.reviews import ReviewFormat, report_paths, write_reviews

if TYPE_CHECKING:
    from clauselab.reviews.events import Emit
    from clauselab.reviews.review import Review

HERE = Path("playbook")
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
    from clauselab.batch.inputs import find_inputs
    from clauselab.batch.run import Machines
    from clauselab.reviews.api import Caps, ReviewTask, checked, connect_roles
    from clauselab.reviews.events import ignore, jsonl
    from clauselab.reviews.options import ReviewOptions

    if not playbook and HERE.is_dir():
        say(f"using the shipped playbook; add --playbook {HERE} to use the one in this folder")
    options = checked(ReviewOptions(playbook, document_type, party, transcript))
    machines, inputs = Machines(jobs, scheduler, timeout), find_inputs(paths)
    format, reports = _destinations(format, output, paths, inputs.files)
    if redline:
        _check_redline(inputs.files, redline, output)
    caps = (
        Caps(max_requests, max_input_tokens),
        Caps(verifier_max_requests, verifier_max_input_tokens),
    )
    llm, verifier = connect_roles(model, verifier_model, max_cost, *caps)
    if verifier and verifier_model:
        say(f"sending findings and their passages to {verifier.name} at {verifier.host}")
    emit = jsonl(sys.stderr) if events else ignore
    in_this_process = llm or (len(inputs.files) == 1 and not scheduler)
    task = ReviewTask(options, verifier, emit if in_this_process else ignore).task
    bar = not events and bool(output or not sys.stdout.isatty())
    with folder_run(inputs, task, machines, llm, bar=bar) as outcomes:
        reviews = _followed(inputs.files, outcomes, emit)
        if redline:
            reviews = _redlined(reviews, Path(inputs.files[0]), redline)
        _write(reviews, format, output, reports, show_rejected)
        if verifier:
            cost = (
                "an unknown price" if verifier.spent.cost is None else f"${verifier.spent.cost:.4f}"
            )
            say(f"the verifier's requests: {verifier.requests:,}, at {cost}")


def _destinations(
    asked: ReviewFormat | None, output: Path | None, paths: list[str], files: list[str]
) -> tuple[ReviewFormat, list[Path]]:
    """The format, and a path for each contract's report where they go to a folder."""
    from clauselab.exports.files import refuse_to_overwrite

    several = len(files) > 1 or Path(paths[0]).is_dir()
    if output and (output.is_dir() or (several and not output.suffix)):
        format = asked or ReviewFormat.MARKDOWN
        reports = report_paths(files, output, format)
        if clash := {Path(file).resolve() for file in files} & {path.resolve() for path in reports}:
            raise UsageError(f"a report would replace {min(clash)}; choose another --output")
        return format, reports
    format = choose_format(asked, output, ReviewFormat)
    if format is ReviewFormat.JSON and len(files) > 1:
        raise UsageError("JSON holds one review: use --format jsonl, or name a folder as --output")
    if format is ReviewFormat.HTML and not output and sys.stdout.isatty():
        raise UsageError("--format html needs --output")
    if output:
        refuse_to_overwrite(output, files)
    return format, []


def _check_redline(files: list[str], redline: Path, output: Path | None) -> None:
    from clauselab.exports.redline import check_redline_path

    if len(files) > 1:
        raise UsageError("--redline takes one contract at a time")
    if output and output.resolve() == redline.resolve():
        raise UsageError("--redline and --output name the same file")
    check_redline_path(Path(files[0]), redline)


def _followed(files: list[str], reviews: Iterator["Review"], emit: "Emit") -> Iterator["Review"]:
    from clauselab.batch.inputs import printable
    from clauselab.reviews.events import Event

    for file in files:
        emit(Event("started", printable(file)))
    for review in reviews:
        review.announce(emit)
        yield review


def _redlined(reviews: Iterable["Review"], source: Path, output: Path) -> Iterator["Review"]:
    from clauselab.documents.readers import read_document
    from clauselab.exports.redline import write_redline

    for review in reviews:
        yield review
        if not review.error:
            outcome = write_redline(source, read_document(source), review.findings, output)
            say(f"{output}: {outcome.summary}")


def _write(
    reviews: Iterable["Review"],
    format: ReviewFormat,
    output: Path | None,
    reports: list[Path],
    rejected: bool,
) -> None:
    from clauselab.exports.files import open_output

    batches = (
        zip(([review] for review in reviews), reports, strict=True)
        if reports
        else [(reviews, output)]
    )
    for batch, path in batches:
        with open_output(path) as file:
            write_reviews(batch, format, file, rejected)
