"""What a request may do to jobs, whether it comes from a page or from a program."""

import shutil
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Annotated, Any

from fastapi import Depends, Path, Request

from clauselab.web.config import MOST_FILES, Config
from clauselab.web.errors import ConflictError, QueueFullError
from clauselab.web.jobs.helpers import Helpers
from clauselab.web.jobs.job import File, Job, Options
from clauselab.web.jobs.runner import Runner
from clauselab.web.jobs.saved import SOURCES, forget
from clauselab.web.jobs.schedule import Schedule
from clauselab.web.jobs.store import Store
from clauselab.web.jobs.submission import check
from clauselab.web.stored_file import StoredFile


class Workbench:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.store = Store(config.home)
        self.runner = Runner(config, self.store)
        self.closing = threading.Event()
        self._helpers = Helpers(config)
        self._changing = threading.Lock()

    @contextmanager
    def running(self) -> Iterator["Workbench"]:
        with self.store.owned(), closing(self._helpers), closing(self.runner):
            self.runner.start()
            yield self

    def in_helper(self, function: Callable[..., object], *arguments: object) -> Any:
        """Parsers and long exports stay out of the process that serves pages."""
        return self._helpers.call(function, *arguments)

    def check_room(self) -> None:
        if len(self.store.active_jobs()) >= (most := self.config.most_waiting_jobs):
            raise QueueFullError(
                f"the queue is full, with {most} jobs; try again when one has ended"
            )

    def submit(self, options: Options, files: Sequence[File], skipped: Mapping[str, str]) -> Job:
        """Queue files that are already in their job's folder."""
        check(self.config, options, files, skipped)
        with self._changing:
            self.check_room()
            self.store.add(options, files, skipped)
            job = self.store.job(files[0].job)
        self.runner.wake()
        return job

    def rerun(self, old: Job, options: Options) -> Job:
        """A new job on the same files, so that the old results stay until they are deleted."""
        files, skipped = self.store.files(old.id), self.store.skipped(old.id)
        check(self.config, options, files, skipped)
        with self.store.new_folder() as id:
            for upload in map(self.store.source, files):
                for path in (upload, SOURCES.path(upload)):
                    if path.exists():
                        shutil.copy(path, self.store.folder(id))
            if (replies := self.store.folder(old.id) / "replies").exists():
                shutil.copytree(replies, self.store.folder(id) / replies.name)
            return self.submit(options, [replace(file, job=id) for file in files], skipped)

    def resume(self, id: str) -> None:
        with self._changing:
            job = self.store.job(id)
            if job.state.active or job.done == job.total:
                raise ConflictError(f"this job is {job.state}, with nothing to resume")
            self.check_room()
            Schedule(self.store).resume(id)
        self.runner.wake()

    def delete(self, id: str) -> None:
        with self._changing:
            self.runner.stop(self.store.job(id).id)
            self.store.delete(id)
        forget()


async def _workbench(request: Request) -> Workbench:
    bench: Workbench = request.app.state.workbench
    return bench


Bench = Annotated[Workbench, Depends(_workbench)]
Number = Annotated[int, Path(ge=1, le=MOST_FILES, description="Counted from 1.")]


def _job(bench: Bench, job: Annotated[str, Path(description="The job's id.")]) -> Job:
    return bench.store.job(job)


TheJob = Annotated[Job, Depends(_job)]


def _contract(bench: Bench, job: TheJob, number: Number) -> StoredFile:
    return StoredFile.open(bench.store, job.id, number)


TheFile = Annotated[StoredFile, Depends(_contract)]
