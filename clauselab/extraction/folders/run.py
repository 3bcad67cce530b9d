"""Extract from many files side by side, and give the results in order."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from clauselab.documents.document import Document
from clauselab.documents.readers.limits import UnreadableError
from clauselab.errors import UsageError
from clauselab.extraction.folders.checkpoint import Checkpoint
from clauselab.extraction.folders.cluster import Cluster
from clauselab.extraction.folders.inputs import printable
from clauselab.extraction.folders.workers import Workers, guarded
from clauselab.extraction.recipe import Reader, Stage
from clauselab.extraction.result import Result
from clauselab.extraction.settings import Settings

if TYPE_CHECKING:
    from clauselab.llm.client import Client

T = TypeVar("T")

READ = "clauselab.documents.readers:read_file"
READ_AND_EXTRACT = "clauselab.extraction.pipeline:extract_file"
TIMEOUT = 120.0
MOST_AHEAD = 500
"""How many files may finish behind one slow scan before the other cores wait for it."""


@dataclass(frozen=True)
class Machines:
    jobs: int | None = None
    scheduler: str | None = None
    timeout: float = TIMEOUT

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise UsageError("--jobs must be at least 1")
        if not 0 < self.timeout <= 86_400:
            raise UsageError("--timeout must be more than 0 and at most 86400 seconds")


@dataclass(frozen=True)
class Hosted:
    llm: Client
    reader: Reader

    @classmethod
    def connect(cls, model: str, max_cost: float, stage: Stage) -> Hosted | None:
        """Only a model's name is consent to send it a contract. A key is not."""
        if model == "builtin":
            return None
        from clauselab.extraction.cascade import CascadeReader
        from clauselab.llm.connect import LLMOptions, connect

        return cls(connect(model, LLMOptions(max_cost=max_cost)), CascadeReader())


@contextmanager
def extract_files(
    files: Sequence[str], settings: Settings, machines: Machines, hosted: Hosted | None = None
) -> Iterator[Iterator[Result]]:
    """A stream of results. Until the block ends without error, the same call would resume it.

    Parsers always run in worker processes. The model runs there too, except for a lone file, where
    this process may have it loaded already, and with a hosted model, whose cap is one for the run.
    """
    about_llm = (hosted.llm.name, hosted.llm.host, repr(hosted.reader)) if hosted else ()
    checkpoint = Checkpoint(settings, *about_llm)
    with ExitStack() as stack:
        pool: Cluster | Workers
        if machines.scheduler:
            pool = Cluster(machines.scheduler, machines.timeout)
            jobs = machines.jobs or 2 * pool.size
        else:
            pool, jobs = Workers(machines.timeout), machines.jobs or _cores()
        threads = stack.enter_context(ThreadPoolExecutor(jobs))
        stack.callback(pool.close)
        stack.callback(threads.shutdown, wait=False, cancel_futures=True)
        steps = _Steps(settings, checkpoint, pool.call, hosted)
        if hosted or (len(files) == 1 and not machines.scheduler):
            documents = _in_order(threads, steps.read, files, ahead=2 * jobs)
            results = (hosted.llm.map if hosted else map)(steps.extractor(), documents)
        else:
            results = _in_order(threads, steps.read_and_extract, files, ahead=MOST_AHEAD + jobs)
        yield (replace(r, source=printable(file)) for file, r in zip(files, results, strict=True))
    checkpoint.clear()


@dataclass(frozen=True)
class _Steps:
    settings: Settings
    checkpoint: Checkpoint
    call: Callable[..., Any]
    hosted: Hosted | None

    def read_and_extract(self, file: str) -> Result:
        _, outcome = self._in_worker(READ_AND_EXTRACT, file, self.settings)
        assert isinstance(outcome, Result)
        return outcome

    def read(self, file: str) -> tuple[str, Document | Result]:
        return self._in_worker(READ, file)

    def extractor(self) -> Callable[[tuple[str, Document | Result]], Result]:
        """Load the model now, while a worker reads the first file."""
        from clauselab.extraction.pipeline import extract_document, model_for

        model_for(self.settings)
        hosted = (self.hosted.reader, self.hosted.llm) if self.hosted else ()

        def extract(read: tuple[str, Document | Result]) -> Result:
            key, document = read
            if isinstance(document, Result):
                return document
            try:
                result = guarded(extract_document, document, self.settings, *hosted)
            except UnreadableError as error:
                return Result("", error=str(error))
            self.checkpoint.save(key, result)
            return result

        return extract

    def _in_worker(self, function: str, file: str, *more: object) -> tuple[str, Document | Result]:
        path = Path(file).absolute()
        key = self.checkpoint.key(path)
        if saved := self.checkpoint.recall(key):
            return key, saved
        try:
            outcome = self.call(function, path, *more)
        except UnreadableError as error:
            return key, Result("", error=str(error))
        if isinstance(outcome, Result):
            self.checkpoint.save(key, outcome)
        return key, outcome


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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
