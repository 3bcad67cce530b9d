"""Calls into worker processes. Only the worker imports the model or the parser."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from clauselab.batch.workers import Workers
from clauselab.web.config import Config
from clauselab.web.jobs.job import File, Job


class Helpers(Workers):
    """Processes for work that someone is waiting on, about as many as there are cores."""

    def __init__(self, config: Config) -> None:
        super().__init__(config.timeout)
        self._turns = threading.Semaphore(max(2, config.workers))

    def call(self, function: Callable[..., object], *arguments: object) -> Any:
        with self._turns:
            return super().call(function, *arguments)


def warm_up(config: Config) -> None:
    from clauselab.web.jobs import work

    work.warm_up(config)


def do_files(config: Config, job: Job, files: Sequence[File]) -> None:
    from clauselab.web.jobs import work

    work.do(config, job, files)


def draw_page(upload: Path, page: int, rotation: int) -> bytes:
    from clauselab.web.pages.pictures import draw

    return draw(upload, page, rotation)
