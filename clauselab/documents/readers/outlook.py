"""The text and the attachments of an Outlook `.msg` file, which keeps a stream per property."""

from functools import partial
from io import BytesIO
from typing import Any

from olefile import OleFileIO

from clauselab.documents.readers.part import AttachedMessage, PackedFile, PackedFiles, body
from clauselab.errors import UnreadableError
from clauselab.files import decode

DAMAGED = "the file is damaged, or is not an Outlook message"
DAMAGE = (OSError, ValueError, LookupError, RecursionError)
ATTACHMENT, PROPERTY = "__attach_version1.0_", "__substg1.0_"
# A stream's name ends in its property and then its type.
PLAIN_BODY, HTML_BODY, RTF_BODY, CONTENT = "1000", "1013", "1009", "3701"
NAMES = ("3707", "3704", "3001")
"""An attachment's long name, its short one, and the one that is displayed."""
UNICODE, EIGHT_BIT, BINARY, MESSAGE = "001f", "001e", "0102", "000d"


def parts(data: bytes) -> PackedFiles:
    try:
        file = OleFileIO(BytesIO(data))
    except DAMAGE:
        raise UnreadableError(DAMAGED) from None
    return _Storage(file, file.root, []).parts()


class _Storage:
    """A message or an attachment."""

    def __init__(self, file: OleFileIO, entry: Any, path: list[str]) -> None:
        self._file, self._entries, self._path = file, entry.kids_dict, path

    def parts(self) -> PackedFiles:
        names = sorted(name for name in self._entries if name.startswith(ATTACHMENT))
        return [*self._body(), *(self._inner(name).attachment() for name in names)]

    def attachment(self) -> PackedFile | AttachedMessage:
        names = map(self._text, filter(None, map(self._text_stream, NAMES)))
        name = next(filter(None, names), "attachment")
        if (message := PROPERTY + CONTENT + MESSAGE) in self._entries:
            name = name.removesuffix(".msg").replace("/", " ")
            return AttachedMessage(f"{name}.msg", self._inner(message).parts)
        if (content := PROPERTY + CONTENT + BINARY) not in self._entries:
            return PackedFile(
                name, 0, partial(_refuse, "the e-mail holds only a link to this file")
            )
        return PackedFile(name, self._entries[content].size, partial(self._read, content))

    def _body(self) -> list[PackedFile]:
        for property in (HTML_BODY, PLAIN_BODY):
            if (name := self._text_stream(property)) and (size := self._entries[name].size) > 2:
                return [body(partial(self._text, name), size, is_html=property == HTML_BODY)]
        if PROPERTY + RTF_BODY + BINARY in self._entries:
            why = "the text is in Outlook's rich format alone; save the e-mail as a PDF"
            return [PackedFile("message.rtf", 0, partial(_refuse, why), is_body=True)]
        return []

    def _inner(self, name: str) -> "_Storage":
        return _Storage(self._file, self._entries[name], [*self._path, name])

    def _text_stream(self, property: str) -> str | None:
        names = (PROPERTY + property + kind for kind in (UNICODE, EIGHT_BIT, BINARY))
        return next((name for name in names if name in self._entries), None)

    def _text(self, name: str) -> str:
        if name.endswith(UNICODE):
            return self._read(name).decode("utf-16-le", errors="replace").rstrip("\0")
        return decode(data) if (data := self._read(name).rstrip(b"\0")) else ""

    def _read(self, name: str) -> bytes:
        size = self._entries[name].size
        try:
            # The library would follow a looped chain of sectors for as long as a header claims.
            if max(size, self._file.root.size) > len(self._file.fp.getvalue()):
                raise UnreadableError(DAMAGED)
            data: bytes = self._file.openstream([*self._path, name]).read()
        except DAMAGE:
            raise UnreadableError(DAMAGED) from None
        if len(data) < size:
            raise UnreadableError(DAMAGED)
        return data


def _refuse(why: str) -> bytes:
    raise UnreadableError(why)
