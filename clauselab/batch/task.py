"""What to do with each file, in a form that can go to another process."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar, overload

from clauselab.documents.document import Document
from clauselab.documents.readers import read_file

if TYPE_CHECKING:
    import pandas

    from clauselab.llm.interface import LLM


class FileResult(Protocol):
    """A dataclass of plain data, which holds no `Document`. Its other fields have defaults."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init__(self, source: str, *, error: str | None = None) -> None: ...
    @property
    def source(self) -> str: ...
    @property
    def error(self) -> str | None: ...

    def rows(self) -> Iterator[tuple[object, ...]]: ...


R = TypeVar("R", bound=FileResult)
R_co = TypeVar("R_co", bound=FileResult, covariant=True)


class Task(Protocol[R_co]):
    """Plain data, whose `repr` tells one run from another."""

    @property
    def result_type(self) -> type[R_co]: ...

    @property
    def depends_on(self) -> tuple[Path, ...]:
        """Folders, such as a model's, whose change makes finished results stale."""

    def load(self) -> Callable[[Document, LLM | None], R_co]:
        """Import what does the work. Only the process that does it should pay for that."""


def read_named(path: Path, source: str) -> Document:
    return replace(read_file(path), source=source)


def read_and_do(path: Path, source: str, task: Task[R]) -> R:
    return task.load()(read_named(path, source), None)


@dataclass(frozen=True)
class ByFile(Sequence[R]):
    """An outcome for each file, in order."""

    columns: ClassVar[tuple[str, ...]]
    files: tuple[R, ...]
    skipped: Mapping[str, str] = field(default_factory=dict)
    """Why each other file in the folders was left out."""

    @overload
    def __getitem__(self, index: int) -> R: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[R]: ...
    def __getitem__(self, index: int | slice) -> R | Sequence[R]:
        return self.files[index]

    def __len__(self) -> int:
        return len(self.files)

    def to_frame(self) -> pandas.DataFrame:
        """The rows of every file as one table."""
        import pandas

        frame = pandas.DataFrame(
            [row for file in self for row in file.rows()], columns=self.columns
        )
        return frame.astype({"start": "Int64", "end": "Int64", "page": "Int64"})
