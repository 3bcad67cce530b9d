"""Put the contracts in each uploaded ZIP file or e-mail in its place, and leave out the logos."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from clauselab.documents.readers import list_contents
from clauselab.documents.readers.containers import unpack
from clauselab.documents.readers.contents import sort_out
from clauselab.documents.readers.kinds import CONTAINERS, FileKind, file_kind
from clauselab.errors import UnreadableError
from clauselab.files import naming_full_disk
from clauselab.web.config import MOST_FILES, MOST_UPLOAD_BYTES
from clauselab.web.errors import TooLargeError
from clauselab.web.jobs.job import File, Options
from clauselab.web.jobs.uploads import Upload

UNREAD = ".unread"
"""Stands for a member that is locked or damaged, and holds the reason."""


class Unpacked(NamedTuple):
    """Each name is what follows the upload's own: `/msa.pdf`, or nothing for the upload itself."""

    contracts: dict[str, Path]
    skipped: dict[str, str]


def unpack_uploads(
    upload: Upload, options: Options, in_helper: Callable[..., Any]
) -> tuple[list[File], dict[str, str]]:
    """The job's files, numbered afresh, and why each other was left out."""
    found: list[tuple[File, Path]] = []
    skipped, size = dict(upload.skipped), 0
    chosen = len(upload.files) == 1 or options.kind == "compare"
    for file in upload.files:
        path = upload.folder / file.stored_name
        path = path.rename(path.with_stem(f"upload-{file.number}"))
        unpacked = Unpacked({"": path}, {})
        with suppress(UnreadableError):  # It then fails in its turn.
            kind = file_kind(path)
            if kind in CONTAINERS or (kind is FileKind.PICTURE and not chosen):
                unpacked = in_helper(_unpack, path, kind)
        if "" not in unpacked.contracts:
            path.unlink()
        skipped |= {file.name + name: why for name, why in unpacked.skipped.items()}
        for name, stored in unpacked.contracts.items():
            named = replace(
                file, number=len(found) + 1, name=file.name + name, suffix=stored.suffix
            )
            found.append((named, stored))
            size += stored.stat().st_size
        if len(found) > MOST_FILES or size > MOST_UPLOAD_BYTES:
            limits = f"{MOST_FILES:,} files and {MOST_UPLOAD_BYTES / 1e9:g} GB"
            raise TooLargeError(f"a job takes at most {limits} once unpacked; split them up")
    for file, stored in found:
        stored.rename(upload.folder / file.stored_name)
    return [file for file, _ in found], skipped


def _unpack(path: Path, kind: FileKind) -> Unpacked:
    if kind is FileKind.PICTURE:
        contracts, skipped = list_contents(path, named=False)
        return Unpacked(dict.fromkeys(contracts, path), skipped)
    members = unpack(path.read_bytes(), kind)
    contracts, skipped = sort_out(members.values())
    copies = {}
    for number, member in enumerate(members[name] for name in contracts):
        suffix = UNREAD if member.error else member.suffix
        copies[f"/{member.name}"] = copy = path.with_name(f"{path.stem}-{number}{suffix}")
        with naming_full_disk(copy):
            copy.write_bytes(member.error.encode() if member.error else member.read())
    reasons = {f"/{name}": why for name, why in skipped.items()}
    return Unpacked(copies, reasons) if members else Unpacked({}, {"": "it is empty"})
