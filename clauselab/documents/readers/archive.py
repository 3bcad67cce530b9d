"""The files in a ZIP file."""

import zlib
from contextlib import suppress
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from clauselab.documents.readers.limits import MEMBERS
from clauselab.documents.readers.part import PackedFile, PackedFiles
from clauselab.errors import UnreadableError

DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)
LOCKED, UTF_8_NAME = 0x1, 0x800
DIRECTORY_ENTRY, PARTS_OF_WORD_FILE = b"PK\x01\x02", 20


def open_zip(data: bytes) -> ZipFile:
    # Refuses millions of entries before any is parsed. Those of Word files inside it count too.
    MEMBERS.enforce(data.count(DIRECTORY_ENTRY) // PARTS_OF_WORD_FILE)
    try:
        return ZipFile(BytesIO(data))
    except DAMAGE:
        raise UnreadableError("the file is damaged, or is not a ZIP file") from None


def parts(data: bytes) -> PackedFiles:
    archive = open_zip(data)
    return [
        PackedFile(_name(entry), entry.file_size, partial(_read, archive, entry))
        for entry in archive.infolist()
        if not entry.filename.endswith(("/", "\\"))
    ]


def _name(entry: ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so."""
    if not entry.flag_bits & UTF_8_NAME:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & LOCKED:
        raise UnreadableError("the file is locked; unzip it with its password first")
    # With any other method, or with no size, `zipfile` unpacks past what the header claims.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableError("the file is packed by an unusual method; unzip it first")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except DAMAGE:
        raise UnreadableError("the ZIP file is damaged there") from None
