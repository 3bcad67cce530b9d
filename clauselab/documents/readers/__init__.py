"""From a file to a `Document`.

Every reader but the one for plain text gives the shape that the built-in model learned from: a
paragraph is one line, with its clause number first, and a blank line separates paragraphs.
"""

import os
import stat
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from clauselab.documents.document import Document
from clauselab.documents.readers.limits import BYTES, CHARACTERS
from clauselab.errors import ClauselabError, UnreadableError


class FileKind(Enum):
    PLAIN = auto()
    PDF = auto()
    DOCX = auto()
    HTML = auto()
    MARKDOWN = auto()
    OFFICE = auto()


FORMATS = {
    ".txt": FileKind.PLAIN,
    ".text": FileKind.PLAIN,
    ".pdf": FileKind.PDF,
    ".docx": FileKind.DOCX,
    ".docm": FileKind.DOCX,
    ".dotx": FileKind.DOCX,
    ".htm": FileKind.HTML,
    ".html": FileKind.HTML,
    ".xhtml": FileKind.HTML,
    ".md": FileKind.MARKDOWN,
    ".markdown": FileKind.MARKDOWN,
    ".doc": FileKind.OFFICE,
    ".rtf": FileKind.OFFICE,
    ".odt": FileKind.OFFICE,
}
SIGNATURES = (
    (b"%PDF-", FileKind.PDF),
    (b"PK\x03\x04", FileKind.DOCX),
    (b"{\\rtf", FileKind.OFFICE),
    (b"\xd0\xcf\x11\xe0", FileKind.OFFICE),
)
"""Mail and document systems often get an extension wrong, so these first bytes overrule it."""


def read_document(path: str | os.PathLike[str]) -> Document:
    """Read a contract, or raise a `ClauselabError` that names the file and the cause."""
    try:
        return replace(read_file(Path(path)), source=os.fspath(path))
    except UnreadableError as error:
        raise ClauselabError(f"{os.fspath(path)}: {error}") from error


def read_file(path: Path) -> Document:
    """Read a contract, or raise an `UnreadableError` that names the cause alone."""
    try:
        _check(path)
        document = _reader(_kind_of(path))(path)
    except OSError as error:
        raise UnreadableError((error.strerror or str(error)).lower()) from error
    CHARACTERS.enforce(len(document.text))
    if not document.text or document.text.isspace():
        if document.complete:
            raise UnreadableError("the file holds no text")
        raise UnreadableError("; ".join(document.warnings))
    return document


def _check(path: Path) -> None:
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        os.scandir(path).close()  # Where a folder may not be listed, that is the cause to name.
        raise UnreadableError("this is a folder, not a file")
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableError("this is a pipe or a device; save the contract to a file first")
    if not status.st_size:
        raise UnreadableError("the file is empty")
    BYTES.enforce(status.st_size)


def _kind_of(path: Path) -> FileKind:
    named = FORMATS.get(path.suffix.lower(), FileKind.PLAIN)
    if path.suffix.lower() == ".odt":
        return named
    with path.open("rb") as file:
        head = file.read(30)
    return next((kind for start, kind in SIGNATURES if head.startswith(start)), named)


def _reader(kind: FileKind) -> Callable[[Path], Document]:
    """Only the parser that is needed is imported."""
    match kind:
        case FileKind.PLAIN:
            from clauselab.documents.readers.plain import read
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
    return read
