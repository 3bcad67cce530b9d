"""What kind of file this is. Mail and document systems often get an extension wrong."""

import os
import re
import stat
from enum import Enum, auto
from pathlib import Path
from typing import IO

from clauselab.documents.readers import archive
from clauselab.documents.readers.limits import BYTES
from clauselab.errors import UnreadableError


class FileKind(Enum):
    PLAIN = auto()
    PDF = auto()
    DOCX = auto()
    HTML = auto()
    MARKDOWN = auto()
    OFFICE = auto()
    PICTURE = auto()
    ZIP = auto()
    EMAIL = auto()
    OUTLOOK = auto()


CONTAINERS = (FileKind.ZIP, FileKind.EMAIL, FileKind.OUTLOOK)
FORMATS = {
    **dict.fromkeys((".txt", ".text"), FileKind.PLAIN),
    ".pdf": FileKind.PDF,
    **dict.fromkeys((".docx", ".docm", ".dotx"), FileKind.DOCX),
    **dict.fromkeys((".htm", ".html", ".xhtml"), FileKind.HTML),
    **dict.fromkeys((".md", ".markdown"), FileKind.MARKDOWN),
    **dict.fromkeys((".doc", ".rtf", ".odt"), FileKind.OFFICE),
    **dict.fromkeys((".jpg", ".jpeg", ".jfif", ".png", ".tif", ".tiff"), FileKind.PICTURE),
    ".zip": FileKind.ZIP,
    ".eml": FileKind.EMAIL,
    ".msg": FileKind.EMAIL,  # Outlook's own are told by their content.
}
READABLE = "PDF, Word, HTML, Markdown, text, picture, ZIP or e-mail"
SAVE_AS = {
    **dict.fromkeys((".heic", ".heif", ".webp", ".avif", ".gif", ".bmp"), "JPEG or PNG"),
    **dict.fromkeys((".7z", ".rar", ".tar", ".gz", ".tgz"), "ZIP"),
}
SIGNATURES = {
    b"%PDF-": FileKind.PDF,
    b"{\\rtf": FileKind.OFFICE,
    **dict.fromkeys((b"\xff\xd8\xff", b"\x89PNG\r\n", b"II*\0", b"MM\0*"), FileKind.PICTURE),
}
MAIL_HEADERS = re.compile(
    rb"""
    (?: [\w-]++ : .*+ \n (?: [ \t] .*+ \n )*+ )*?   # "Subject: Signed copy", perhaps folded
    MIME-Version:
    """,
    re.VERBOSE | re.IGNORECASE,
)
HEAD_BYTES = 32_000
OUTLOOK_STREAM, WORD_STREAM = (
    name.encode("utf-16-le") for name in ("__substg1.0_", "WordDocument")
)


def file_kind(path: Path) -> FileKind:
    """Of a file on disk. Raises an `UnreadableError` for anything that no reader should open."""
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        os.scandir(path).close()  # Where a folder may not be listed, that is the cause to name.
        raise UnreadableError("this is a folder, not a file")
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableError("this is a pipe or a device; save the contract to a file first")
    if not status.st_size:
        raise UnreadableError("the file is empty")
    BYTES.enforce(status.st_size)
    with path.open("rb") as file:
        kind = kind_of(file, path.suffix)
    if kind is FileKind.PLAIN and (wanted := SAVE_AS.get(path.suffix.lower())):
        raise UnreadableError(f"{path.suffix.lower()} files are not read; save it as {wanted}")
    return kind


def kind_of(file: IO[bytes], suffix: str) -> FileKind:
    """The content decides where it can, and otherwise the extension."""
    suffix, head = suffix.lower(), file.read(HEAD_BYTES)
    named = FORMATS.get(suffix, FileKind.PLAIN)
    if head.startswith(b"PK\x03\x04"):
        return _zipped_kind(head + file.read(), named)
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        data = head + file.read()
        is_mail = suffix == ".msg" or (OUTLOOK_STREAM in data and WORD_STREAM not in data)
        return FileKind.OUTLOOK if is_mail else FileKind.OFFICE
    if named is FileKind.PLAIN and MAIL_HEADERS.match(head):
        return FileKind.EMAIL
    return next((kind for start, kind in SIGNATURES.items() if head.startswith(start)), named)


def why_not_read(suffix: str) -> str | None:
    """Why a file with this extension is passed over, unless the user names it."""
    if suffix.lower() in FORMATS:
        return None
    return f"{suffix.lower()} files are not read" if suffix else "no extension; name it to read it"


def _zipped_kind(data: bytes, named: FileKind) -> FileKind:
    try:
        names = set(archive.open_zip(data).namelist())
    except UnreadableError:
        return FileKind.DOCX if named in (FileKind.DOCX, FileKind.OFFICE) else FileKind.ZIP
    if names & {"_rels/.rels", "word/document.xml"}:
        return FileKind.DOCX
    return FileKind.OFFICE if names >= {"mimetype", "content.xml"} else FileKind.ZIP
