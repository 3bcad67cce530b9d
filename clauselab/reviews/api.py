"""`clauselab.review`, and the task that it shares with the command."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from clauselab.batch.inputs import find_inputs
from clauselab.batch.run import Machines, process_files
from clauselab.batch.task import Task
from clauselab.errors import UsageError
from clauselab.extraction.api import AnyPath, as_paths
from clauselab.reviews.events import Emit, ignore
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.playbooks import load_playbook
from clauselab.reviews.review import Review, Reviews

if TYPE_CHECKING:
    from clauselab.llm.client import Client

VERIFIER_SHARE = 0.25
"""Of `--max-cost`, which the two roles together never pass."""


class Caps(NamedTuple):
    max_requests: int | None = None
    max_input_tokens: int | None = None


UNCAPPED = Caps()


def review(
    paths: AnyPath | Iterable[AnyPath],
    *,
    playbook: AnyPath | None = None,
    party: str | None = None,
    document_type: str | None = None,
    model: str = "builtin",
    verifier_model: str | None = None,
    max_cost: float = 5.0,
    transcript: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = Machines.timeout,
) -> Reviews:
    """Review files and folders. The arguments are those of `clauselab review`.

    A file that cannot be read gives a review with an `error`. A wrong call raises `UsageError`.
    """
    folder = Path(playbook) if playbook else None
    options = checked(ReviewOptions(folder, document_type, party, transcript, keep_text=True))
    machines = Machines(jobs, scheduler, timeout)
    llm, verifier = connect_roles(model, verifier_model, max_cost)
    inputs = find_inputs(as_paths(paths))
    with process_files(inputs.files, ReviewTask(options, verifier).task, machines, llm) as reviews:
        return Reviews(tuple(reviews), inputs.skipped)


def checked(options: ReviewOptions) -> ReviewOptions:
    """Refuse a faulty playbook, or a type that it lacks, before any file is read."""
    playbook = load_playbook(options.playbook)
    if options.document_type:
        playbook.check_type(options.document_type)
    return replace(options, playbook=options.playbook and options.playbook.absolute())


def connect_roles(
    model: str,
    verifier_model: str | None,
    max_cost: float,
    caps: Caps = UNCAPPED,
    verifier_caps: Caps = UNCAPPED,
) -> tuple[Client, Client] | tuple[None, None]:
    """The model that leads the review and the one that verifies, each with its own caps."""
    if model == "builtin":
        if verifier_model or (caps, verifier_caps) != (UNCAPPED, UNCAPPED):
            raise UsageError("--verifier-model and the caps on requests and tokens need --model")
        return None, None
    from clauselab.llm.connect import LLMOptions, connect

    share = max_cost * VERIFIER_SHARE
    return (
        connect(model, LLMOptions(max_cost - share, *caps)),
        connect(verifier_model or model, LLMOptions(share, *verifier_caps)),
    )


@dataclass(frozen=True)
class ReviewTask:
    options: ReviewOptions
    verifier: Client | None = field(default=None, repr=False)
    emit: Emit = field(default=ignore, repr=False)
    """Told of each stage. Anything but `ignore` keeps the job from going to another process."""
    verifier_name: str | None = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "verifier_name", self.verifier and self.verifier.name)

    @property
    def task(self) -> Task[Review]:
        folders = (self.options.playbook,) if self.options.playbook else ()
        return Task("clauselab.reviews.pipeline:do_job", self, Review, folders)
