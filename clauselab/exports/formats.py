"""The formats that results come in. Each has a module of its name with a `write` function."""

from enum import StrEnum
from pathlib import Path

from clauselab.errors import UsageError


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    XLSX = "xlsx"
    HTML = "html"


def choose_format(asked: Format | None, output: Path | None) -> Format:
    """The format that was asked for, or else the one that the output's extension names."""
    extension = output.suffix.lower().lstrip(".") if output else ""
    named = {format.value: format for format in Format} | {"htm": Format.HTML, "txt": Format.TABLE}
    if asked and named.get(extension, asked) not in (asked, Format.TABLE):
        raise UsageError(f"--format {asked} does not fit the name {output}")
    if not asked and extension and extension not in named:
        raise UsageError(f"cannot tell a format from the name {output}; add --format")
    return asked or named.get(extension, Format.TABLE)
