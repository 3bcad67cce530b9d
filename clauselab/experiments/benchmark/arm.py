"""An arm is one way to answer the test set. Its answers become an ordinary run log."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter, ValidationError

from clauselab.clauses.clause import Clause, Status
from clauselab.errors import ClauselabError
from clauselab.experiments import project
from clauselab.experiments.benchmark.testset import TestSet
from clauselab.experiments.runs.log import FORMAT, Header, LoggedClause, RunLog, Sample
from clauselab.experiments.runs.progress import tracked
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.recipe import Reading
from clauselab.llm.client import Client
from clauselab.llm.interface import Usage

HERE = "stays on the machine"
UNTIMED = 0.0
"""The `seconds` of an answer that was looked up, and so says nothing of latency."""


@dataclass(frozen=True)
class Profile:
    """What a comparison must know of an arm besides its answers. Its log holds this as `recipe`."""

    name: str
    destination: str
    """Where the text goes: a phrase that follows "the text"."""
    machine: bool = True
    """Whether it keeps a machine of yours busy."""
    billed: bool = False
    """Whether a provider charges for it."""
    cpu_time: bool = False
    training_seconds: float = 0
    settings: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, log: RunLog) -> "Profile":
        """A phase's log has no profile, but its header says enough."""
        header = log.header
        if "destination" in header.recipe:
            try:
                return TypeAdapter(cls).validate_python(header.recipe)
            except ValidationError as error:
                raise ClauselabError(f"the log is damaged: {error.errors()[0]['msg']}") from error
        hosted = bool(log.usage.input_tokens)
        destination = f"goes to the server of {header.model}" if hosted else HERE
        return cls(header.phase, destination, machine=not hosted, billed=hosted)


@dataclass(frozen=True)
class Arm:
    kind: str
    profile: Profile
    model: str
    read: Callable[[LabelledContract], tuple[Reading, bool]]
    """A contract's verdicts, and whether they were worked out just now and not looked up."""
    weights_sha256: str = ""
    notes: tuple[str, ...] = ()
    llm: Client | None = None


def run_arm(arm: Arm, test_set: TestSet) -> RunLog:
    started = datetime.now(UTC).replace(microsecond=0)
    clock = time.process_time if arm.profile.cpu_time else time.perf_counter
    before = arm.llm.spent if arm.llm else Usage()

    def answer(contract: LabelledContract) -> Sample:
        # A document remembers its sentences, which would spare every arm but the first.
        fresh = replace(contract, document=replace(contract.document))
        began = clock()
        reading, worked = arm.read(fresh)
        seconds = max(round(clock() - began, 4), 1e-4) if worked else UNTIMED
        verdicts = _verdicts(reading, test_set.names)
        return Sample(
            contract.number, contract.title, seconds, (), verdicts, reading.usage, reading.errors
        )

    answers = (arm.llm.map if arm.llm else map)(answer, test_set.contracts)
    samples = tuple(tracked(answers, len(test_set.contracts)))
    header = Header(
        format=FORMAT,
        phase=arm.kind,
        hypothesis="One arm of `clauselab benchmark`: does each contract have each clause type?",
        started=started,
        commit=project.commit(),
        data_sha256=test_set.dataset.digest,
        contracts=len(samples),
        selection=test_set.selection,
        model=arm.model,
        weights_sha256=arm.weights_sha256,
        clauses=test_set.names,
        recipe=asdict(arm.profile),
        notes=arm.notes,
        paid=_since(before, arm.llm.spent) if arm.llm else Usage(),
    )
    return RunLog(header, samples)


def _verdicts(reading: Reading, names: Sequence[str]) -> dict[str, LoggedClause]:
    clauses = {name: reading.clauses.get(name, Clause(Status.UNKNOWN)) for name in names}
    return {
        name: LoggedClause.of(replace(clause, candidates=())) for name, clause in clauses.items()
    }


def _since(before: Usage, now: Usage) -> Usage:
    return now + Usage(-before.input_tokens, -before.output_tokens, -(before.cost or 0))
