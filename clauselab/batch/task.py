"""What to do with each file, in a form that can go to another process."""

from dataclasses import dataclass, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from clauselab.documents.document import Document
from clauselab.documents.readers import read_file


class FileResult(Protocol):
    """A dataclass of plain data, which holds no `Document`. Its other fields have defaults."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init__(self, source: str, *, error: str | None = None) -> None: ...
    @property
    def source(self) -> str: ...
    @property
    def error(self) -> str | None: ...


R = TypeVar("R", bound=FileResult)


@dataclass(frozen=True)
class Task(Generic[R]):
    function: str
    """The "module:name" of a `function(document, settings, llm)`: only workers need import it."""
    settings: object
    """Plain data, whose `repr` tells one run from another."""
    outcome: type[R]
    depends_on: tuple[Path, ...] = ()
    """Folders, such as a model's, whose change makes finished results stale."""


def read_named(path: Path, source: str) -> Document:
    return replace(read_file(path), source=source)


def read_and_call(path: Path, source: str, function: str, settings: object) -> Any:
    return resolve_name(function)(read_named(path, source), settings, None)
