"""The formats that results come in. Each has a module of its name with a `write` function."""

from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from clauselab.errors import UsageError

F = TypeVar("F", bound=StrEnum)
SPELLINGS = {"htm": "html", "md": "markdown", "txt": "table"}


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    XLSX = "xlsx"
    HTML = "html"


def choose_format(asked: F | None, output: Path | None, formats: type[F]) -> F:
    """The format that was asked for, or else the one that the output's extension names."""
    extension = output.suffix.lower().lstrip(".") if output else ""
    extension = SPELLINGS.get(extension, extension)
    named, table = {format.value: format for format in formats}, formats("table")
    if asked and named.get(extension, asked) not in (asked, table):
        raise UsageError(f"--format {asked} does not fit the name {output}")
    if not asked and extension and extension not in named:
        raise UsageError(f"cannot tell a format from the name {output}; add --format")
    return asked or named.get(extension, table)
