"""Replies on disk, so that nothing is paid for twice. They quote contracts, so they are private."""

import hashlib
import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from clauselab.files import write_atomically

_FORMAT = 1


def content_key(*content: object) -> str:
    """A hash that also serves as a batch's `custom_id`: 64 letters and digits."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


class Cache:
    """A folder of JSON values that only its owner can read. A damaged one counts as missing."""

    def __init__(self, name: str, root: Path | None = None) -> None:
        base = root or os.environ.get("CLAUSELAB_CACHE") or user_cache_path("clauselab")
        self._folder = Path(base).expanduser() / name

    def __iter__(self) -> Iterator[str]:
        return (path.stem for path in sorted(self._folder.glob("*.json")))

    def prepare(self) -> None:
        """Make the folder, or fail now, before a reply that cannot be kept is paid for."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder.chmod(0o700)

    def get(self, key: str) -> Any:
        try:
            entry = json.loads(self._path(key).read_bytes())
            return entry["value"] if entry["format"] == _FORMAT else None
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None

    def put(self, key: str, value: object) -> None:
        self.prepare()
        with write_atomically(self._path(key), mode=0o600) as file:
            file.write(json.dumps({"format": _FORMAT, "value": value}).encode())

    def discard(self, key: str) -> None:
        self._path(key).unlink(missing_ok=True)

    def discard_older_than(self, seconds: float) -> None:
        for path in self._folder.glob("*.json"):
            if path.stat().st_mtime < time.time() - seconds:
                path.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"
