"""Answers that were given earlier: a saved run, or predictions in CUAD's n-best format."""

from dataclasses import replace
from pathlib import Path

from clauselab.clauses.clause import Clause, Status
from clauselab.errors import ClauselabError, UsageError
from clauselab.experiments.benchmark.arm import Arm, Profile
from clauselab.experiments.benchmark.settings import BenchmarkSettings
from clauselab.experiments.benchmark.testset import TestSet
from clauselab.experiments.markdown import dollars
from clauselab.experiments.runs.log import RunLog, read_log
from clauselab.experiments.scoring.evaluation import pair, read_predictions
from clauselab.experiments.scoring.metrics import Prediction
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.recipe import Reading
from clauselab.llm.interface import Usage


def is_log(path: Path) -> bool:
    return path.suffix.lower() == ".jsonl"


def name_of(path: Path) -> str:
    """Such as gpt-5.2, for gpt-5.2.json.xz."""
    return path.name.removesuffix(".xz").removesuffix(".json")


def check_names(settings: BenchmarkSettings) -> None:
    names = [name_of(path) for path in settings.recorded if not is_log(path)]
    for name, _ in (*settings.recorded_cost, *settings.recorded_host):
        if name not in names:
            known = f"; the names are {', '.join(names)}" if names else ""
            raise UsageError(f"no --recorded predictions are called {name!r}{known}")


def saved_run(path: Path, test_set: TestSet) -> RunLog:
    """The part of a log that answers this test set."""
    log = read_log(path)
    samples = tuple(
        s for s, contract in pair(log, test_set.dataset) if contract in test_set.contracts
    )
    if not any(name in sample.clauses for sample in samples for name in test_set.names):
        raise ClauselabError("it answers none of these questions")
    notes = (*log.header.notes, f"A saved run of {log.header.started:%Y-%m-%d}.")
    if more := set(log.header.clauses) - set(test_set.names):
        notes += (f"Its time and cost also cover {len(more)} clause types that are not scored.",)
    return RunLog(replace(log.header, notes=notes), samples)


def predictions(path: Path, test_set: TestSet, settings: BenchmarkSettings) -> Arm:
    name, given = name_of(path), read_predictions(path, test_set.dataset)
    if not any(clause in given.get(c, ()) for c in test_set.contracts for clause in test_set.names):
        raise ClauselabError("it answers none of these questions")
    by_number = {contract.number: said for contract, said in given.items()}
    cost, host = dict(settings.recorded_cost).get(name), dict(settings.recorded_host).get(name)

    def read(contract: LabelledContract) -> tuple[Reading, bool]:
        said = by_number.get(contract.number, {})
        return Reading({n: _verdict(p) for n, p in said.items()}, Usage(cost=cost)), False

    destination = f"goes to {host}" if host else "goes where the recording does not say"
    types = len(next(iter(given.values())))
    note = f"Recorded elsewhere, for {types} clause types."
    if cost is not None:
        note += f" Its cost, {dollars(cost)} a contract, was stated and not measured."
    profile = Profile(f"recorded {name}", destination, machine=False, billed=True)
    return Arm(f"recorded-{name}", profile, name, read, notes=(note,))


def _verdict(prediction: Prediction) -> Clause:
    presence = max((chance for text, chance in prediction.candidates if text.strip()), default=0)
    return Clause(Status.FOUND if prediction.reported else Status.ABSENT, presence=presence)
