"""Find the contracts among the files and folders that a user named."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from clauselab.batch.cores import cores
from clauselab.batch.workers import Workers
from clauselab.documents.readers import list_contents
from clauselab.documents.readers.containers import split_name
from clauselab.documents.readers.contents import Listing
from clauselab.documents.readers.kinds import (
    CONTAINERS,
    FORMATS,
    READABLE,
    FileKind,
    file_kind,
    why_not_read,
)
from clauselab.errors import ClauselabError, UnreadableError

REPORT_MARK = '<meta name="generator" content="clauselab">'
SECONDS_WITHOUT_PROGRESS = 120.0
ITSELF = Listing([""], {})

AnyPath = str | os.PathLike[str]
AnyPaths = AnyPath | Iterable[AnyPath]


@dataclass(frozen=True)
class Inputs:
    files: list[str] = field(default_factory=list)
    """As the user would spell them. One that cannot be read is here too, to fail in its turn.

    One in a ZIP file or an e-mail is named through it, as in `deal.zip/msa.pdf`.
    """
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each other file was left out."""

    @property
    def on_disk(self) -> list[Path]:
        """The files that hold the contracts."""
        return list(dict.fromkeys(split_name(Path(file))[0] for file in self.files))


def find_inputs(paths: AnyPaths, timeout: float = SECONDS_WITHOUT_PROGRESS) -> Inputs:
    """A named file is always read. In a folder or a container, only what looks like a contract."""
    files: dict[str, None] = {}
    skipped: dict[str, str] = {}
    found = dict(_walk(paths, skipped))
    with ThreadPoolExecutor(cores()) as threads, closing(Workers(timeout)) as workers:
        listings = {
            path: threads.submit(_contents, path, named, workers)
            for path, named in found.items()
            if _needs_a_look(Path(path), named)
        }
        for path in found:
            contents = listings[path].result() if path in listings else ITSELF
            files |= dict.fromkeys(_through(path, name) for name in contents.contracts)
            skipped |= {_through(path, name): why for name, why in contents.skipped.items()}
    if not files:
        others = f" ({len(skipped)} other files were skipped)" if skipped else ""
        raise ClauselabError(f"found no {READABLE} files{others}")
    left_out = sorted(skipped.keys() - files.keys())
    return Inputs(list(files), {printable(path): skipped[path] for path in left_out})


def _walk(paths: AnyPaths, skipped: dict[str, str]) -> Iterator[tuple[str, bool]]:
    """Each file, and whether the user named it."""
    seen: dict[str, str] = {}
    pending = [(os.fspath(path), True) for path in _listed(paths)][::-1]
    while pending:
        path, named = pending.pop()
        real, name = os.path.realpath(path), os.path.basename(path)  # noqa: PTH119
        if not named and name.startswith("~$"):
            continue
        if real in seen:
            if seen[real] != path:
                skipped[path] = f"the same as {printable(seen[real])}"
        elif not named and (reason := _reason_to_skip(Path(path))):
            skipped[path] = reason
        else:
            seen[real] = path
            try:
                with os.scandir(path) as entries:
                    pending += sorted(((entry.path, False) for entry in entries), reverse=True)
            except OSError:
                yield path, named


def _needs_a_look(path: Path, named: bool) -> bool:
    with suppress(OSError, UnreadableError):
        kind = file_kind(split_name(path)[0])
        return kind in CONTAINERS or (kind is FileKind.PICTURE and not named)
    return False


def _contents(path: str, named: bool, workers: Workers) -> Listing:
    """A container that cannot be opened, or that is named and holds nothing, fails in its turn."""
    try:
        contents: Listing = workers.call(list_contents, Path(path).absolute(), named)
    except UnreadableError:
        return ITSELF
    if not contents.contracts and (named or not contents.skipped):
        return ITSELF
    return contents


def _through(path: str, member: str) -> str:
    return f"{path}/{member}" if member else path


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
    if reason := why_not_read(suffix):
        return reason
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
