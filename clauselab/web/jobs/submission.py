"""What is checked before a job joins the queue, so that a wrong call is refused at once."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from clauselab.batch.run import hosted_model
from clauselab.documents.readers import MOST_LISTED
from clauselab.documents.readers.kinds import READABLE
from clauselab.errors import UsageError
from clauselab.reviews.api import connect_roles
from clauselab.web.config import Config
from clauselab.web.jobs.job import File, Options
from clauselab.web.playbooks import review_options

if TYPE_CHECKING:
    from clauselab.llm.client import Client


def check(
    config: Config, options: Options, files: Sequence[File], skipped: Mapping[str, str]
) -> None:
    if skipped and (not files or (options.kind == "compare" and len(files) < 2)):
        name, reason = next(iter(skipped.items()))
        raise UsageError(f"{name}: {reason}; use {READABLE} files")
    if not files:
        raise UsageError(f"choose at least one {READABLE} file")
    if options.kind == "compare" and len(files) != 2:
        names = ", ".join(file.name for file in files[:MOST_LISTED])
        raise UsageError(
            f"a comparison takes two files, the earlier first, and not {len(files):,}: {names}"
        )
    if options.kind == "compare" and options.hosted:
        raise UsageError("a comparison uses the built-in model only")
    if options.kind != "extract":
        review_options(config, options)
    if options.hosted:
        connect_models(options)


def connect_models(options: Options) -> "tuple[Client | None, Client | None]":
    """The model that reads and, in a review, the one that verifies. Nothing is sent yet."""
    if options.kind != "review":
        return hosted_model(options.model, options.max_cost), None
    return connect_roles(options.model, None, options.max_cost)
