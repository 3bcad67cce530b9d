"""Do one task on many files side by side, and give the outcomes in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar

from clauselab.batch.checkpoint import Checkpoint
from clauselab.batch.cluster import Cluster
from clauselab.batch.cores import cores
from clauselab.batch.deadline import deadline
from clauselab.batch.inputs import SECONDS_WITHOUT_PROGRESS, Inputs, printable
from clauselab.batch.task import ByFile, R, Task, read_and_do, read_named
from clauselab.batch.workers import Workers, guarded
from clauselab.documents.document import Document
from clauselab.errors import UnreadableError, UsageError

if TYPE_CHECKING:
    from clauselab.llm.client import Client

T = TypeVar("T")
Work = TypeVar("Work", bound=Task[Any], covariant=True)
P = ParamSpec("P")
All = TypeVar("All", bound=ByFile[Any])

MOST_AHEAD = 500
"""How many files may finish behind one slow scan before the other cores wait for it."""


@dataclass(frozen=True)
class Machines:
    jobs: int | None = None
    scheduler: str | None = None
    timeout: float = SECONDS_WITHOUT_PROGRESS

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise UsageError("--jobs must be at least 1")
        if not 0 < self.timeout <= 86_400:
            raise UsageError("--timeout must be more than 0 and at most 86400 seconds")


def hosted_model(model: str, max_cost: float) -> Client | None:
    """Only a model's name is consent to send it a contract. A key is not."""
    if model == "builtin":
        return None
    from clauselab.llm.connect import LLMOptions, connect

    return connect(model, LLMOptions(max_cost=max_cost))


@dataclass(frozen=True)
class Run(Generic[R, Work]):
    """A call that has been checked. No file has been read yet, and nothing sent."""

    inputs: Inputs
    task: Work
    machines: Machines
    llm: Client | None = None

    def results(self) -> AbstractContextManager[Iterator[R]]:
        return process_files(self.inputs.files, self.task, self.machines, self.llm)


def run_to_end(prepare: Callable[P, Run[Any, Any]], gather: type[All]) -> Callable[P, All]:
    """A function that takes the same arguments as `prepare`, and gives every result at once."""

    @wraps(prepare)
    def complete(*arguments: P.args, **options: P.kwargs) -> All:
        run = prepare(*arguments, **options)
        with run.results() as results:
            return gather(tuple(results), run.inputs.skipped)

    return complete


@contextmanager
def process_files(
    files: Sequence[str], task: Task[R], machines: Machines, llm: Client | None = None
) -> Iterator[Iterator[R]]:
    """A stream of outcomes. Until the block ends without error, the same call would resume it.

    Parsers always run in worker processes. The task runs there too, except for a lone file, where
    this process may have the model loaded already, and with a hosted model, whose cap is the run's.
    """
    alone = len(files) == 1 and not machines.scheduler
    checkpoint = None if alone else Checkpoint(task, *((llm.name, llm.host) if llm else ()))
    with ExitStack() as stack:
        pool: Cluster | Workers
        if machines.scheduler:
            pool = Cluster(machines.scheduler, machines.timeout)
            jobs = machines.jobs or 2 * pool.size
        else:
            pool, jobs = Workers(machines.timeout), machines.jobs or cores()
        threads = stack.enter_context(ThreadPoolExecutor(jobs))
        stack.callback(pool.close)
        stack.callback(threads.shutdown, wait=False, cancel_futures=True)
        steps = _Steps(task, checkpoint, pool.call, llm, machines.timeout)
        if llm or alone:
            documents = _in_order(threads, steps.read, files, ahead=2 * jobs)
            task.load()  # Now, while a worker reads the first file.
            outcomes = (llm.map if llm else map)(steps.finish, documents)
        else:
            outcomes = _in_order(threads, steps.read_and_finish, files, ahead=MOST_AHEAD + jobs)
        named = zip(files, outcomes, strict=True)
        yield (replace(outcome, source=printable(file)) for file, outcome in named)
    if checkpoint:
        checkpoint.clear()


@dataclass(frozen=True)
class _Steps(Generic[R]):
    task: Task[R]
    checkpoint: Checkpoint[R] | None
    in_worker: Callable[..., Any]
    llm: Client | None
    timeout: float

    def read_and_finish(self, file: str) -> R:
        path, key, saved = self._look_up(file)
        return saved or self._settle(
            key, self.in_worker, read_and_do, path, printable(file), self.task
        )

    def read(self, file: str) -> tuple[str, Document | R]:
        path, key, saved = self._look_up(file)
        try:
            return key, saved or self.in_worker(read_named, path, printable(file))
        except UnreadableError as error:
            return key, self.task.result_type("", error=str(error))

    def finish(self, read: tuple[str, Document | R]) -> R:
        key, document = read
        if not isinstance(document, Document):
            return document
        return self._settle(key, self._analyse, document)

    def _analyse(self, document: Document) -> R:
        """A hosted model's requests have time limits of their own."""
        with nullcontext() if self.llm else deadline(self.timeout):
            return guarded(self.task.load(), document, self.llm)

    def _look_up(self, file: str) -> tuple[Path, str, R | None]:
        path = Path(file).absolute()
        if not self.checkpoint:
            return path, "", None
        key = self.checkpoint.key(path)
        return path, key, self.checkpoint.recall(key)

    def _settle(self, key: str, call: Callable[..., R], *arguments: object) -> R:
        try:
            outcome = call(*arguments)
        except UnreadableError as error:
            return self.task.result_type("", error=str(error))
        if self.checkpoint:
            self.checkpoint.save(key, outcome)
        return outcome


def _in_order(
    threads: ThreadPoolExecutor, work: Callable[[str], T], files: Sequence[str], ahead: int
) -> Iterator[T]:
    """Like `threads.map`, which also starts at once, but holding only so many results."""
    started = deque(threads.submit(work, file) for file in files[:ahead])

    def results() -> Iterator[T]:
        for file in files[ahead:]:
            yield started.popleft().result()
            started.append(threads.submit(work, file))
        while started:
            yield started.popleft().result()

    return results()
