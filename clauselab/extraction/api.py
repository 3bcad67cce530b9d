"""`clauselab.extract`, and the run that the command streams."""

from collections.abc import Iterable
from pathlib import Path

from clauselab.batch.inputs import AnyPath, AnyPaths, as_paths, find_inputs
from clauselab.batch.run import Machines, Run, hosted_model, run_to_end
from clauselab.extraction.result import Result, Results
from clauselab.extraction.settings import Settings


def prepare_extraction(
    paths: AnyPaths,
    clauses: str | Iterable[str] = (),
    *,
    clause_types: AnyPaths = (),
    model: str = "builtin",
    max_cost: float = 5.0,
    agent: bool = False,
    labels: AnyPaths = (),
    weights: AnyPath | None = None,
    fast: bool = False,
    candidates: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = Machines.timeout,
    keep_text: bool = True,
) -> Run[Result, Settings]:
    """Find the clauses in files and folders. The arguments are those of `clauselab extract`.

    A file that cannot be read gives a result with an `error`. A wrong call raises `UsageError`.
    """
    settings = Settings.choose(
        [clauses] if isinstance(clauses, str) else list(clauses),
        as_paths(clause_types),
        Path(weights) if weights else None,
        fast=fast,
        candidates=candidates,
        keep_text=keep_text,
        hosted=model != "builtin",
        agent=agent,
        labels=as_paths(labels),
    )
    machines = Machines(jobs, scheduler, timeout)
    return Run(find_inputs(paths, timeout), settings, machines, hosted_model(model, max_cost))


extract = run_to_end(prepare_extraction, Results)
