"""Every change in the state of a job. The queue is the database, so it outlives the server."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from clauselab.web.jobs.job import File, Job, State
from clauselab.web.jobs.store import ACTIVE, Store

INTERRUPTED = "the workbench stopped while a hosted model was in use; resume to send the rest"


@dataclass(frozen=True)
class Schedule:
    store: Store

    def claim(self, job: Job) -> list[File]:
        """One waiting file; or all, where they are compared or share a hosted model's cap."""
        together = job.options.hosted or job.options.kind == "compare"
        with self.store.database.transaction():
            files = self.store.files_where(
                "job = ? AND state = 'queued' ORDER BY number LIMIT ?",
                *(job.id, -1 if together else 1),
            )
            for file in files:
                self.store.update(file, state=State.RUNNING, stage=None)
            if files:
                self._set(job.id, "state = 'running', served = ?", time.time())
        return files

    def release(self, files: Sequence[File], seconds: float, error: str | None) -> None:
        """The worker has let go of these files. Those that it did not finish have failed."""
        id = files[0].job
        with self.store.database.transaction():
            for file in files:
                if self.store.file(id, file.number).state is State.RUNNING:
                    self.store.update(file, state=State.FAILED, error=error, summary=None)
            self._set(id, "seconds = seconds + ?", seconds)
            self._settle(id)

    def stop(self, job: str, state: State, error: str | None = None) -> None:
        """End a job early. The files that it has finished stay."""
        with self.store.database.transaction():
            self._settle(job)
            self._move(job, ACTIVE, State.CANCELLED)
            self.store.database.execute(
                f"UPDATE jobs SET state = ?, error = ? WHERE id = ? AND {ACTIVE}", state, error, job
            )

    def resume(self, job: str) -> None:
        """Queue what was cancelled or failed, with a fresh time limit."""
        with self.store.database.transaction():
            self._move(job, "state IN ('cancelled', 'failed')", State.QUEUED)
            self._set(job, "state = 'queued', error = NULL, seconds = 0")

    def recover(self) -> None:
        """Carry on after a crash, but send nothing anywhere without being asked again."""
        for job in self.store.active_jobs():
            self._settle(job.id)
            if job.options.hosted:
                self.stop(job.id, State.FAILED, INTERRUPTED)
            else:
                self._move(job.id, "state = 'running'", State.QUEUED)

    def charge(self, job: Job, dollars: float) -> None:
        """`dollars` is all that has been spent since `job` was read."""
        self._set(job.id, "cost = max(cost, ?)", job.cost + dollars)

    def _settle(self, id: str) -> None:
        """A job is done once no file is left, unless every one of them failed."""
        job = self.store.job(id)
        if job.done + job.failed < job.total:
            return
        why = None if job.done else self.store.file(id, 1).error
        if why and job.total > 1 and job.options.kind != "compare":
            why = f"every file failed, the first because {why}"
        self._set(id, "state = ?, error = ?", State.DONE if job.done else State.FAILED, why)

    def _move(self, job: str, condition: str, state: State) -> None:
        self.store.database.execute(
            f"UPDATE files SET state = ?, error = NULL WHERE job = ? AND {condition}", state, job
        )

    def _set(self, job: str, settings: str, *values: object) -> None:
        self.store.database.execute(f"UPDATE jobs SET {settings} WHERE id = ?", *values, job)
