"""What a worker leaves beside each upload: its text, and what was found in it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from clauselab.documents.document import Document
from clauselab.extraction.result import Result
from clauselab.files import write_atomically
from clauselab.reviews.comparison.result import Comparison
from clauselab.reviews.review import Review
from clauselab.web.errors import ConflictError

T = TypeVar("T")

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Source:
    document: Document
    page_sizes: tuple[tuple[float, float], ...] = ()
    """In points, as a viewer shows them. Empty for anything but a PDF or a scan."""


@dataclass(frozen=True)
class Analysis:
    result: Result
    review: Review | None = None
    standpoint: str = ""
    """The playbook, type and side from which the review was made."""


class SavedJson(Generic[T]):
    """One kind of value, kept as JSON beside the upload that it is about."""

    def __init__(self, name: str, kind: type[T]) -> None:
        self._name, self._codec = name, TypeAdapter(kind)

    def path(self, upload: Path) -> Path:
        return upload.with_suffix(f".{self._name}.json")

    def save(self, upload: Path, value: T) -> None:
        with write_atomically(self.path(upload)) as file:
            file.write(
                b'{"format": %d, "value": %s}' % (FORMAT_VERSION, self._codec.dump_json(value))
            )

    def load(self, upload: Path) -> T:
        path = self.path(upload)
        try:
            value: T = _load(path, self._codec.validate_python, path.stat().st_mtime_ns)
        except (FileNotFoundError, ValueError) as error:
            raise ConflictError("the saved results are missing or damaged; run again") from error
        return value


@lru_cache(maxsize=8)
def _load(path: Path, parse: Callable[[object], object], _written: int) -> Any:
    """Every page of a long PDF asks for the same text."""
    saved = json.loads(path.read_bytes())
    if saved["format"] != FORMAT_VERSION:
        raise ConflictError("another version of clauselab saved these results; run again")
    return parse(saved["value"])


forget = _load.cache_clear

SOURCES = SavedJson("text", Source)
ANALYSES = SavedJson("results", Analysis)
COMPARISONS = SavedJson("comparison", Comparison)
