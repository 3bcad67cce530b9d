"""Calls into worker processes. Each imports this module first, so it stays light."""

import threading
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from clauselab.batch.workers import Workers
from clauselab.web.config import Config


def call_by_name(function: str, *arguments: object) -> object:
    """So that only the worker imports the model or the parser."""
    return resolve_name(f"clauselab.web.{function}")(*arguments)


class Helpers(Workers):
    """Processes for work that someone is waiting on, about as many as there are cores."""

    def __init__(self, config: Config) -> None:
        super().__init__(config.timeout)
        self._turns = threading.Semaphore(max(2, config.workers))

    def call(self, function: Callable[..., object], *arguments: object) -> Any:
        with self._turns:
            return super().call(function, *arguments)
