"""Finished results of a run, kept in the user's private cache until the run has ended well."""

import os
import shutil
import time
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from clauselab.clauses.answer import Answer, Party
from clauselab.extraction.clause import Status
from clauselab.extraction.result import Passage, Result, Verdict
from clauselab.extraction.settings import Settings
from clauselab.llm.cache import Cache, content_key

FORMAT_VERSION = 1
KEPT_SECONDS = 7 * 24 * 3600
PACKAGE = Path(__file__).parents[2]


class Checkpoint:
    """A result is found again only while its file, the settings, the code and the weights stay.

    A cache that cannot be written costs the chance to resume, and never the run.
    """

    def __init__(self, settings: Settings, *more_settings: str) -> None:
        self._cache = Cache("checkpoints")
        folders = [PACKAGE, *filter(None, [settings.weights])]
        files = sorted(f for d in folders for f in d.rglob("*") if "__pycache__" not in f.parts)
        self._run = content_key(
            FORMAT_VERSION,
            repr(settings),
            more_settings,
            [_stamp(file) for file in files if file.is_file()],
            shutil.which("tesseract"),
        )
        self._keys: list[str] = []

    def key(self, path: Path) -> str:
        """Take it before reading, so that a file which changes meanwhile is read again."""
        self._keys.append(key := content_key(self._run, _stamp(path)))
        return key

    def recall(self, key: str) -> Result | None:
        with suppress(OSError):
            return (saved := self._cache.get(key)) and _unpack(saved)
        return None

    def save(self, key: str, result: Result) -> None:
        if not result.error:
            with suppress(OSError):
                self._cache.put(key, _pack(result))

    def clear(self) -> None:
        """Remove this run's results, and those of runs that nobody came back to."""
        with suppress(OSError):
            for key in self._keys:
                self._cache.discard(key)
            for path in self._cache._folder.iterdir():
                if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                    path.unlink()


def _stamp(path: Path) -> tuple[object, ...]:
    with suppress(OSError):
        status = path.stat()
        return os.fspath(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return (os.fspath(path),)


def _pack(result: Result) -> list[object]:
    verdicts = {
        name: [verdict.status, _pack_answer(verdict.answer), verdict.spans, verdict.candidates]
        for name, verdict in result.clauses.items()
    }
    return [verdicts, result.warnings, result.text]


def _pack_answer(answer: Answer | None) -> dict[str, object] | None:
    return answer and vars(answer) | {
        "day": answer.day and answer.day.isoformat(),
        "notice_by": answer.notice_by and answer.notice_by.isoformat(),
        "parties": [vars(party) for party in answer.parties],
    }


def _unpack(saved: list[Any]) -> Result:
    verdicts, warnings, text = saved
    clauses = {
        name: Verdict(
            Status(status),
            answer and _unpack_answer(answer),
            tuple(map(Passage._make, spans)),
            None if candidates is None else tuple(map(Passage._make, candidates)),
        )
        for name, (status, answer, spans, candidates) in verdicts.items()
    }
    return Result("", clauses, tuple(warnings), text=text)


def _unpack_answer(saved: dict[str, Any]) -> Answer:
    fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in saved.items()}
    fields |= {
        name: date.fromisoformat(saved[name]) for name in ("day", "notice_by") if saved[name]
    }
    fields["parties"] = tuple(Party(**party) for party in saved["parties"])
    return Answer(**fields)
