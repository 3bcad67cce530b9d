"""From a file to a `Document`.

Every reader but the one for plain text gives the shape that the built-in model learned from: a
paragraph is one line, with its clause number first, and a blank line separates paragraphs.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from clauselab.documents.document import Document
from clauselab.documents.readers.containers import Member, members_of, split_name
from clauselab.documents.readers.contents import LOGO, Listing, sort_out
from clauselab.documents.readers.kinds import FileKind, file_kind
from clauselab.documents.readers.limits import CHARACTERS
from clauselab.documents.readers.tools import scratch_file
from clauselab.errors import ClauselabError, UnreadableError

MOST_LISTED = 20


def read_document(path: str | os.PathLike[str]) -> Document:
    """Read a contract, or raise a `ClauselabError` that names the file and the cause.

    The path may lead into a ZIP file or an e-mail, or to one that holds a single contract.
    """
    try:
        document = read_file(Path(path))
    except UnreadableError as error:
        raise ClauselabError(f"{os.fspath(path)}: {error}") from error
    return replace(document, source=os.fspath(path))


def read_file(path: Path) -> Document:
    """Read a contract, or raise an `UnreadableError` that names the cause alone."""
    with on_disk(path) as file, _naming_the_cause():
        document = _reader(file_kind(file))(file)
    CHARACTERS.enforce(len(document.text))
    if not document.text or document.text.isspace():
        if document.complete:
            raise UnreadableError("the file holds no text")
        raise UnreadableError("; ".join(document.warnings))
    return document


@contextmanager
def on_disk(path: Path) -> Iterator[Path]:
    """The contract as a file of its own: the path itself, or a copy that lasts for the block."""
    with _naming_the_cause():
        member = None if (members := _members(path)) is None else _only_contract(path, members)
    if not member:
        yield path
        return
    with scratch_file(member.read(), member.suffix) as copy:
        yield copy


def list_contents(path: Path, named: bool) -> Listing:
    """The contracts at a path, by their names from there. The empty name is the path itself."""
    with _naming_the_cause():
        if (members := _members(path)) is not None:
            inner = split_name(path)[1]
            if members and members[0].name == inner:
                return Listing([""], {})
            contracts, skipped = sort_out(members)
            start = len(inner) + 1 if inner else 0
            skipped = {name[start:]: why for name, why in skipped.items()}
            return Listing([name[start:] for name in contracts], skipped)
        if not named and file_kind(path) is FileKind.PICTURE:
            from clauselab.documents.readers.picture import may_be_scan

            with path.open("rb") as file:
                if not may_be_scan(file):
                    return Listing([], {"": LOGO})
    return Listing([""], {})


@contextmanager
def _naming_the_cause() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnreadableError((error.strerror or str(error)).lower()) from error


def _members(path: Path) -> list[Member] | None:
    """The member that a path names, or all those beneath it. None for an ordinary file."""
    file, inner = split_name(path)
    if (members := members_of(file)) is None:
        return None
    if inner in members:
        return [members[inner]]
    beneath = [m for name, m in members.items() if not inner or name.startswith(f"{inner}/")]
    if inner and not beneath:
        raise UnreadableError(f"no such file in {file.name}, which holds {_some(list(members))}")
    return beneath


def _only_contract(path: Path, members: list[Member]) -> Member:
    inner = split_name(path)[1]
    if members and members[0].name == inner:
        return members[0]
    contracts, skipped = sort_out(members)
    if len(contracts) == 1:
        return next(member for member in members if member.name == contracts[0])
    if not contracts:
        others = _some([f"{name} ({why})" for name, why in skipped.items()])
        raise UnreadableError(f"it holds no contract, only {others}" if skipped else "it is empty")
    names = _some([f"{split_name(path)[0].name}/{name}" for name in contracts])
    raise UnreadableError(f"it holds {len(contracts):,} contracts; name one of {names}")


def _some(names: list[str]) -> str:
    more = f" and {len(names) - MOST_LISTED:,} more" if len(names) > MOST_LISTED else ""
    return ", ".join(names[:MOST_LISTED]) + more or "nothing"


def _reader(kind: FileKind) -> Callable[[Path], Document]:
    """Only the parser that is needed is imported."""
    match kind:
        case FileKind.PDF:
            from clauselab.documents.readers.pdf import read
        case FileKind.DOCX:
            from clauselab.documents.readers.docx import read
        case FileKind.HTML:
            from clauselab.documents.readers.html import read
        case FileKind.MARKDOWN:
            from clauselab.documents.readers.markdown import read
        case FileKind.OFFICE:
            from clauselab.documents.readers.office import read
        case FileKind.PICTURE:
            from clauselab.documents.readers.picture import read
        case _:
            from clauselab.documents.readers.plain import read
    return read
