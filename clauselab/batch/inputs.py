"""Find the contracts among the files and folders that a user named."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from clauselab.documents.readers import FORMATS, FileKind
from clauselab.errors import ClauselabError

REPORT_MARK = '<meta name="generator" content="clauselab">'

AnyPath = str | os.PathLike[str]
AnyPaths = AnyPath | Iterable[AnyPath]


@dataclass(frozen=True)
class Inputs:
    files: list[str] = field(default_factory=list)
    """As the user would spell them. One that cannot be read is here too, to fail in its turn."""
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each other file was left out."""


def find_inputs(paths: AnyPaths) -> Inputs:
    """A named file is always read. In a folder, only the files that look like contracts are."""
    inputs = Inputs()
    seen: dict[str, str] = {}
    pending = [(os.fspath(path), True) for path in _listed(paths)][::-1]
    while pending:
        path, named = pending.pop()
        real, name = os.path.realpath(path), os.path.basename(path)  # noqa: PTH119
        if not named and name.startswith("~$"):
            continue
        if real in seen:
            if seen[real] != path:
                inputs.skipped[printable(path)] = f"the same as {printable(seen[real])}"
        elif not named and (reason := _reason_to_skip(Path(path))):
            inputs.skipped[printable(path)] = reason
        else:
            seen[real] = path
            try:
                with os.scandir(path) as entries:
                    pending += sorted(((entry.path, False) for entry in entries), reverse=True)
            except OSError:
                inputs.files.append(path)
    if not inputs.files:
        skipped = f" ({len(inputs.skipped)} other files were skipped)" if inputs.skipped else ""
        raise ClauselabError(f"found no PDF, Word, HTML, Markdown or text files{skipped}")
    return inputs


def as_paths(given: AnyPaths) -> list[Path]:
    return list(map(Path, _listed(given)))


def _listed(given: AnyPaths) -> Iterable[AnyPath]:
    return [given] if isinstance(given, str | os.PathLike) else given


def printable(path: str) -> str:
    """A name with bytes that are not UTF-8, as old archives have, shows them as escapes."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _reason_to_skip(path: Path) -> str | None:
    if path.name.startswith(".") or path.name == "__MACOSX":
        return "hidden"
    suffix = path.suffix.lower()
    if os.path.isdir(path):  # noqa: PTH112, because Path.is_dir raises where this says no
        return None
    if suffix not in FORMATS:
        return f"{suffix} files are not read" if suffix else "no extension; name it to read it"
    marked = FORMATS[suffix] in (FileKind.HTML, FileKind.MARKDOWN) and _is_report(path)
    return "a report that clauselab wrote" if marked else None


def _is_report(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return REPORT_MARK.encode() in file.read(200)
    except OSError:
        return False
