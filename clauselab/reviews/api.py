"""`clauselab.review`, and the run that the command streams."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from clauselab.batch.inputs import AnyPath, AnyPaths, find_inputs
from clauselab.batch.run import Machines, Run, run_to_end
from clauselab.documents.document import Document
from clauselab.errors import UsageError
from clauselab.extraction.settings import Settings
from clauselab.llm.interface import LLM
from clauselab.reviews.events import Emit, Event, ignore
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.review import Review, Reviews

if TYPE_CHECKING:
    from clauselab.contract.contract import Contract
    from clauselab.llm.client import Client

VERIFIER_SHARE = 0.25
"""Of `--max-cost`, which the two roles together never pass."""


class Caps(NamedTuple):
    max_requests: int | None = None
    max_input_tokens: int | None = None


UNCAPPED = Caps()


def prepare_review(
    paths: AnyPaths,
    *,
    playbook: AnyPath | None = None,
    party: str | None = None,
    document_type: str | None = None,
    weights: AnyPath | None = None,
    fast: bool = False,
    model: str = "builtin",
    verifier_model: str | None = None,
    max_cost: float = 5.0,
    caps: Caps = UNCAPPED,
    verifier_caps: Caps = UNCAPPED,
    transcript: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = Machines.timeout,
    keep_text: bool = True,
    emit: Emit = ignore,
) -> Run[Review, ReviewTask]:
    """Review files and folders. The arguments are those of `clauselab review`.

    A file that cannot be read gives a review with an `error`. A wrong call raises `UsageError`.
    """
    options = ReviewOptions.choose(
        playbook, document_type, party, transcript=transcript, keep_text=keep_text
    )
    settings = Settings.choose(weights=Path(weights) if weights else None, fast=fast)
    machines, inputs = Machines(jobs, scheduler, timeout), find_inputs(paths, timeout)
    llm, verifier = connect_roles(model, verifier_model, max_cost, caps, verifier_caps)
    in_this_process = llm or (len(inputs.files) == 1 and not scheduler)
    task = ReviewTask(options, settings, verifier, emit if in_this_process else ignore)
    return Run(inputs, task, machines, llm)


review = run_to_end(prepare_review, Reviews)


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
    settings: Settings
    """How to read each contract, as for `extract`."""
    verifier: Client | None = field(default=None, repr=False)
    emit: Emit = field(default=ignore, repr=False)
    """Told of each stage. Anything but `ignore` keeps the task from going to another process."""
    verifier_name: str | None = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "verifier_name", self.verifier and self.verifier.name)

    @property
    def result_type(self) -> type[Review]:
        return Review

    @property
    def depends_on(self) -> tuple[Path, ...]:
        return tuple(filter(None, [self.options.playbook, self.settings.weights]))

    def load(self) -> Callable[[Document, LLM | None], Review]:
        import clauselab.extraction.pipeline
        import clauselab.reviews.pipeline  # noqa: F401

        return lambda document, llm: self.examine(document, llm)[1]

    def examine(self, document: Document, llm: LLM | None = None) -> tuple[Contract, Review]:
        """The contract as `extract` reads it, and its review."""
        from clauselab.extraction.pipeline import read_contract
        from clauselab.reviews.pipeline import review_contract

        roles = None
        if llm and self.verifier:
            from clauselab.reviews.llm.second_opinion import Roles

            roles = Roles(llm, self.verifier)
        self.emit(Event("stage", document.source, {"stage": "extract"}))
        contract = read_contract(document, self.settings)
        return contract, review_contract(contract, self.options, roles, self.emit)
