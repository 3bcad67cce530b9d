"""Finished results of a run, kept in the user's private cache until the run has ended well."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Generic

from pydantic import TypeAdapter

from clauselab.batch.task import R, Task
from clauselab.documents.readers.containers import split_name
from clauselab.errors import UsageError
from clauselab.llm.cache import Cache, content_key

FORMAT_VERSION = 1
KEPT_SECONDS = 7 * 24 * 3600
PACKAGE = Path(__file__).parents[1]


class Checkpoint(Generic[R]):
    """A result is found again only while its file, the settings, the code and the weights stay.

    A cache that cannot be written costs the chance to resume, and never the run.
    """

    def __init__(self, task: Task[R], *more_settings: str) -> None:
        self._cache = Cache("checkpoints")
        self._codec = TypeAdapter(task.result_type)
        paths = (path for folder in (PACKAGE, *task.depends_on) for path in folder.rglob("*"))
        files = sorted(path for path in paths if "__pycache__" not in path.parts and path.is_file())
        self._run = content_key(
            FORMAT_VERSION,
            repr(task),
            more_settings,
            list(map(_stamp, files)),
            shutil.which("tesseract"),
        )
        self._keys: list[str] = []

    def key(self, path: Path) -> str:
        """Take it before reading, so that a file which changes meanwhile is read again."""
        file, member = split_name(path)
        self._keys.append(key := content_key(self._run, _stamp(file), member))
        return key

    def recall(self, key: str) -> R | None:
        with suppress(OSError, ValueError):
            if saved := self._cache.get(key):
                return self._codec.validate_json(saved)
        return None

    def save(self, key: str, outcome: R) -> None:
        if not outcome.error:
            with suppress(OSError, ValueError, UsageError):
                self._cache.put(key, self._codec.dump_json(outcome).decode())

    def clear(self) -> None:
        """Remove this run's results, and those of runs that nobody came back to."""
        with suppress(OSError):
            for key in self._keys:
                self._cache.discard(key)
            self._cache.discard_older_than(KEPT_SECONDS)


def _stamp(path: Path) -> tuple[object, ...]:
    with suppress(OSError):
        status = path.stat()
        return os.fspath(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return (os.fspath(path),)
