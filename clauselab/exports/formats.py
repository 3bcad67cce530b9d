"""The formats that each command can write."""

import json
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import IO, TypeVar

from clauselab.errors import UsageError

F = TypeVar("F", bound=StrEnum)
SPELLINGS = {"htm": "html", "md": "markdown", "txt": "table"}


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    XLSX = "xlsx"
    HTML = "html"


class ReviewFormat(StrEnum):
    TABLE = "table"
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"
    JSONL = "jsonl"


class ComparisonFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    MARKDOWN = "markdown"
    HTML = "html"


def write_records(records: Iterable[object], file: IO[bytes], indent: int | None = None) -> None:
    """Each as JSON, as soon as it is ready."""
    for record in records:
        file.write(json.dumps(record, indent=indent).encode() + b"\n")
        file.flush()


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
