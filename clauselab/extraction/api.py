"""`clauselab.extract`"""

import os
from collections.abc import Iterable
from pathlib import Path

from clauselab.batch.inputs import find_inputs
from clauselab.batch.run import Machines, hosted_model, process_files
from clauselab.extraction.result import Results
from clauselab.extraction.settings import Settings

AnyPath = str | os.PathLike[str]


def extract(
    paths: AnyPath | Iterable[AnyPath],
    clauses: str | Iterable[str] = (),
    *,
    clause_types: AnyPath | Iterable[AnyPath] = (),
    model: str = "builtin",
    max_cost: float = 5.0,
    agent: bool = False,
    labels: AnyPath | Iterable[AnyPath] = (),
    weights: AnyPath | None = None,
    fast: bool = False,
    candidates: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float = Machines.timeout,
) -> Results:
    """Find the clauses in files and folders. The arguments are those of `clauselab extract`.

    A file that cannot be read gives a result with an `error`. A wrong call raises `UsageError`.
    """
    settings = Settings.choose(
        [clauses] if isinstance(clauses, str) else list(clauses),
        as_paths(clause_types),
        Path(weights) if weights else None,
        fast=fast,
        candidates=candidates,
        keep_text=True,
        hosted=model != "builtin",
        agent=agent,
        labels=as_paths(labels),
    )
    machines = Machines(jobs, scheduler, timeout)
    llm = hosted_model(model, max_cost)
    inputs = find_inputs(as_paths(paths))
    with process_files(inputs.files, settings.task, machines, llm) as results:
        return Results(tuple(results), inputs.skipped)


def as_paths(given: AnyPath | Iterable[AnyPath]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | os.PathLike) else list(map(Path, given))
