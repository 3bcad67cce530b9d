"""Hand waiting files to worker processes, a job at a time in turn, so that none waits long."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

from clauselab.errors import ClauselabError
from clauselab.extraction.folders.workers import Workers
from clauselab.web.config import Config
from clauselab.web.helpers import call_by_name
from clauselab.web.jobs import File, Job, State
from clauselab.web.schedule import Schedule
from clauselab.web.store import Store

HOSTED_AT_ONCE = 2
"""These mostly wait on the network, so they do not count against the cores."""


@dataclass(eq=False)
class _Shift:
    job: Job
    files: list[File]
    worker: Workers
    """A pool of one, since closing a pool is the way to stop its work."""
    started: float = field(default_factory=time.monotonic)


class Runner:
    def __init__(self, config: Config, store: Store) -> None:
        self._config, self._store, self._schedule = config, store, Schedule(store)
        self._lock = threading.RLock()
        self._shifts: list[_Shift] = []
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
                worker.call(call_by_name, "work:warm_up", self._config)
            with self._lock:
                self._idle.append(worker)
                self._warming = None
                self.wake()

        threading.Thread(target=load, daemon=True).start()

    def wake(self) -> None:
        with self._lock:
            while not self._closed and (shift := self._next_shift()):
                self._shifts.append(shift)
                threading.Thread(target=self._work, args=[shift], daemon=True).start()

    def stop(self, job: str, state: State = State.CANCELLED, error: str | None = None) -> None:
        """Once this returns, no process is working on the job."""
        with self._lock:
            for shift in [shift for shift in self._shifts if shift.job.id == job]:
                self._shifts.remove(shift)
                shift.worker.close()
            self._schedule.stop(job, state, error)
            self.wake()

    def close(self) -> None:
        """What is under way stays marked as running, for the next start to take up."""
        with self._lock:
            self._closed = True
            for worker in [*self._idle, *(shift.worker for shift in self._shifts), self._warming]:
                if worker:
                    worker.close()
            self._shifts.clear()

    def _next_shift(self) -> _Shift | None:
        hosted = sum(shift.job.options.hosted for shift in self._shifts)
        local = len(self._shifts) - hosted + bool(self._warming)
        for job in self._store.active_jobs():
            room = hosted < HOSTED_AT_ONCE if job.options.hosted else local < self._config.workers
            if room and (files := self._schedule.claim(job)):
                if job.options.hosted:
                    return _Shift(job, files, Workers(self._config.job_timeout + 1))
                worker = self._idle.pop() if self._idle else Workers(self._config.timeout)
                return _Shift(job, files, worker)
        return None

    def _work(self, shift: _Shift) -> None:
        limit, error = self._config.job_timeout, None
        why = f"the job reached its time limit of {limit:,g} seconds; resume it to do the rest"
        alarm = threading.Timer(limit - shift.job.seconds, self._expire, [shift, why])
        alarm.daemon = True
        alarm.start()
        try:
            shift.worker.call(call_by_name, "work:do", self._config, shift.job, shift.files)
        except (ClauselabError, OSError) as failure:
            error = str(failure)
        alarm.cancel()
        with self._lock:
            if shift in self._shifts:
                self._shifts.remove(shift)
                if shift.job.options.hosted:
                    shift.worker.close()
                else:
                    self._idle.append(shift.worker)
                self._schedule.release(shift.files, time.monotonic() - shift.started, error)
                self.wake()

    def _expire(self, shift: _Shift, why: str) -> None:
        with self._lock:
            if shift in self._shifts:
                self.stop(shift.job.id, State.FAILED, why)
