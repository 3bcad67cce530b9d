"""Hand waiting files to worker processes, a job at a time in turn, so that none waits long."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

from clauselab.batch.workers import Workers
from clauselab.errors import ClauselabError
from clauselab.web.config import Config
from clauselab.web.jobs.helpers import do_files, warm_up
from clauselab.web.jobs.job import File, Job, State
from clauselab.web.jobs.schedule import Schedule
from clauselab.web.jobs.store import Store

HOSTED_AT_ONCE = 2
"""These mostly wait on the network, so they do not count against the cores."""


@dataclass(eq=False)
class _Assignment:
    job: Job
    files: list[File]
    worker: Workers
    """A pool of one, since closing a pool is the way to stop its work."""
    started: float = field(default_factory=time.monotonic)


class Runner:
    def __init__(self, config: Config, store: Store) -> None:
        self._config, self._store, self._schedule = config, store, Schedule(store)
        self._lock = threading.RLock()
        self._assignments: list[_Assignment] = []
        self._idle: list[Workers] = []
        self._warming: Workers | None = None
        self._closed = False

    def start(self) -> None:
        self._schedule.recover()
        self.wake()

    def warm_up(self) -> None:
        """Load the model in one worker, ahead of the first upload."""
        self._warming = worker = Workers(self._config.timeout)

        def load() -> None:
            with suppress(ClauselabError):
                worker.call(warm_up, self._config)
            with self._lock:
                self._idle.append(worker)
                self._warming = None
                self.wake()

        threading.Thread(target=load, daemon=True).start()

    def wake(self) -> None:
        with self._lock:
            while not self._closed and (assignment := self._next_assignment()):
                self._assignments.append(assignment)
                threading.Thread(target=self._work, args=[assignment], daemon=True).start()

    def stop(self, job: str, state: State = State.CANCELLED, error: str | None = None) -> None:
        """Once this returns, no process is working on the job."""
        with self._lock:
            for assignment in [
                assignment for assignment in self._assignments if assignment.job.id == job
            ]:
                self._assignments.remove(assignment)
                assignment.worker.close()
            self._schedule.stop(job, state, error)
            self.wake()

    def close(self) -> None:
        """What is under way stays marked as running, for the next start to take up."""
        with self._lock:
            self._closed = True
            for worker in [
                *self._idle,
                *(assignment.worker for assignment in self._assignments),
                self._warming,
            ]:
                if worker:
                    worker.close()
            self._assignments.clear()

    def _next_assignment(self) -> _Assignment | None:
        hosted = sum(assignment.job.options.hosted for assignment in self._assignments)
        local = len(self._assignments) - hosted + bool(self._warming)
        for job in self._store.active_jobs():
            room = hosted < HOSTED_AT_ONCE if job.options.hosted else local < self._config.workers
            if room and (files := self._schedule.claim(job)):
                if job.options.hosted:
                    return _Assignment(job, files, Workers(self._config.job_timeout + 1))
                worker = self._idle.pop() if self._idle else Workers(self._config.timeout)
                return _Assignment(job, files, worker)
        return None

    def _work(self, assignment: _Assignment) -> None:
        limit, error = self._config.job_timeout, None
        why = f"the job reached its time limit of {limit:,g} seconds; resume it to do the rest"
        alarm = threading.Timer(limit - assignment.job.seconds, self._expire, [assignment, why])
        alarm.daemon = True
        alarm.start()
        try:
            assignment.worker.call(do_files, self._config, assignment.job, assignment.files)
        except (ClauselabError, OSError) as failure:
            error = str(failure)
        alarm.cancel()
        with self._lock:
            if assignment in self._assignments:
                self._assignments.remove(assignment)
                if assignment.job.options.hosted:
                    assignment.worker.close()
                else:
                    self._idle.append(assignment.worker)
                self._schedule.release(
                    assignment.files, time.monotonic() - assignment.started, error
                )
                self.wake()

    def _expire(self, assignment: _Assignment, why: str) -> None:
        with self._lock:
            if assignment in self._assignments:
                self.stop(assignment.job.id, State.FAILED, why)
