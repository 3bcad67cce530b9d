"""From a file to a `Document`.

Every reader but the one for plain text gives the shape that the built-in model learned from: a
paragraph is one line, with its clause number first, and a blank line separates paragraphs.
"""

import os
import stat
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from clauselab.documents.document import Document
from clauselab.documents.readers.limits import BYTES, CHARACTERS, UnreadableError
from clauselab.errors import ClauselabError

FORMATS = {
    ".txt": "plain",
    ".text": "plain",
    ".pdf": "pdf",
    ".docx": "docx",
    ".docm": "docx",
    ".dotx": "docx",
    ".htm": "html",
    ".html": "html",
    ".xhtml": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".doc": "office",
    ".rtf": "office",
    ".odt": "office",
}
"""The module that reads each extension. Only the one that is needed is imported."""
SIGNATURES = (
    (b"%PDF-", "pdf"),
    (b"PK\x03\x04", "docx"),
    (b"{\\rtf", "office"),
    (b"\xd0\xcf\x11\xe0", "office"),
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
        document = _reader_for(path)(path)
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


def _reader_for(path: Path) -> Callable[[Path], Document]:
    module = FORMATS.get(path.suffix.lower(), "plain")
    with path.open("rb") as file:
        head = file.read(30)
    if path.suffix.lower() != ".odt":
        module = next((name for start, name in SIGNATURES if head.startswith(start)), module)
    reader: Callable[[Path], Document] = import_module(f"{__name__}.{module}").read
    return reader
