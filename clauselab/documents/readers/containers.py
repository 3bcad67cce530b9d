"""Name and unpack the files in a ZIP file or an e-mail, however they are nested.

A member is named through its container, as in `deal.zip/folder/msa.pdf`. That name is only ever
shown or looked up: an unpacked copy gets a name of ours.
"""

import logging
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from io import BytesIO
from pathlib import Path, PurePosixPath

from clauselab.documents.readers.kinds import CONTAINERS, FORMATS, FileKind, file_kind, kind_of
from clauselab.documents.readers.limits import BYTES, MEMBERS, NESTING, UNZIPPED_BYTES
from clauselab.documents.readers.part import AttachedMessage, PackedFile, PackedFiles
from clauselab.errors import UnreadableError

log = logging.getLogger(__name__)

LONGEST_NAME = 250


@dataclass(frozen=True)
class Member:
    name: str
    """From the outermost container, which is left out: `mail.eml/msa.pdf`."""
    parent: str
    """The name of the container that holds it; empty for the outermost."""
    part: PackedFile | None = None
    kind: FileKind | None = None
    """None where its name shows that it is no contract, or where it could not be unpacked."""
    error: str | None = None

    @property
    def suffix(self) -> str:
        """Its extension, where that is one of ours."""
        suffix = PurePosixPath(self.name).suffix.lower()
        return suffix if suffix in FORMATS else ""

    @property
    def is_hidden(self) -> bool:
        steps = self.name.split("/")
        return any(step.startswith((".", "~$")) or step == "__MACOSX" for step in steps)

    def read(self) -> bytes:
        if self.error or not self.part:
            raise UnreadableError(self.error)
        BYTES.enforce(self.part.size)
        return self.part.read()


class UniqueNames:
    """Gives `msa.pdf` and then `msa (2).pdf`, in any letter case."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def take(self, name: str) -> str:
        stem, suffix = os.path.splitext(name)  # noqa: PTH122
        unique = name
        while unique.casefold() in self._uses:
            self._uses[name.casefold()] += 1
            unique = f"{stem} ({self._uses[name.casefold()]}){suffix}"
        self._uses[unique.casefold()] = 1
        return unique


def split_name(path: Path) -> tuple[Path, str]:
    """The file on disk, and the name of the member in it that is meant, if any."""
    if not os.path.lexists(path):
        for file in filter(os.path.isfile, path.parents):
            return file, path.relative_to(file).as_posix()
    return path, ""


def members_of(path: Path) -> dict[str, Member] | None:
    """Every file at any depth, by name; None where this is no container."""
    status = path.stat()
    return _members_of(path.absolute(), (status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=1)
def _members_of(path: Path, _version: object) -> dict[str, Member] | None:
    """Reading the members in turn opens their container only once."""
    kind = file_kind(path)
    return unpack(path.read_bytes(), kind) if kind in CONTAINERS else None


def unpack(data: bytes, kind: FileKind) -> dict[str, Member]:
    walk = _Walk()
    walk.enter(_parts(data, kind), "", depth=1)
    return walk.members


class _Walk:
    """The limits on size and count hold for all levels together, and refuse the whole file."""

    def __init__(self) -> None:
        self.members: dict[str, Member] = {}
        self._names = UniqueNames()
        self._count = self._size = 0

    def enter(self, parts: PackedFiles, parent: str, depth: int) -> None:
        self._count += len(parts)
        self._size += sum(part.size for part in parts if isinstance(part, PackedFile))
        MEMBERS.enforce(self._count)
        UNZIPPED_BYTES.enforce(self._size)
        for part in parts:
            log.debug("unpacking a member")  # It counts as progress.
            name = self._names.take(str(PurePosixPath(parent, _plain(part.name))))
            if isinstance(part, AttachedMessage):
                self._descend(part.parts, name, parent, depth)
            else:
                self._add(Member(name, parent, part), depth)

    def _add(self, member: Member, depth: int) -> None:
        name, parent = member.name, member.parent
        self.members[name] = member
        if member.is_hidden or not _may_be_contract(member):
            return
        try:
            data = member.read()
        except UnreadableError as error:
            self.members[name] = Member(name, parent, member.part, error=str(error))
            return
        kind = kind_of(BytesIO(data), member.suffix)
        if kind in CONTAINERS and not (member.part and member.part.is_body):
            del self.members[name]
            self._descend(partial(_parts, data, kind), name, parent, depth)
        elif member.suffix or kind is not FileKind.PLAIN:
            self.members[name] = Member(name, parent, member.part, kind)

    def _descend(self, open: Callable[[], PackedFiles], name: str, parent: str, depth: int) -> None:
        try:
            NESTING.enforce(depth + 1)
            parts = open()
        except UnreadableError as error:
            self.members[name] = Member(name, parent, error=str(error))
        else:
            self.enter(parts, name, depth + 1)


def _may_be_contract(member: Member) -> bool:
    """Without a real extension, as in "Signed 3.1.2026" or "attachment.bin", the content tells."""
    suffix = PurePosixPath(member.name).suffix.lower()
    return bool(member.suffix) or suffix == ".bin" or not re.fullmatch(r"\.[a-z]\w{0,6}", suffix)


def _plain(name: str) -> str:
    """A name that stays the same as a `Path`: no root, no `..`, and only forward slashes."""
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    steps = re.split(r"[/\\]", name[-LONGEST_NAME:].replace("\0", ""))
    return "/".join(step for step in steps if step.strip(". ")) or "unnamed"


def _parts(data: bytes, kind: FileKind) -> PackedFiles:
    if kind is FileKind.ZIP:
        from clauselab.documents.readers.archive import parts
    elif kind is FileKind.EMAIL:
        from clauselab.documents.readers.mail import parts
    else:
        from clauselab.documents.readers.outlook import parts
    return parts(data)
