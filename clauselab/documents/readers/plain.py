"""Plain text, kept as it is except that every line ends in a line feed."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from clauselab.documents.document import Document
from clauselab.documents.readers.limits import CHARACTERS, UnreadableError

# Left to choose among every code page, the library takes a lone "£" or "é" for Polish or Thai.
ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
WIDEST_CHARACTER = 4


def read(path: Path) -> Document:
    CHARACTERS.enforce(path.stat().st_size // WIDEST_CHARACTER - 1)
    text = decode(path.read_bytes())
    breaks = tuple(match.end() for match in re.finditer("\f", text))
    return Document(text, page_starts=(0, *breaks) if breaks else ())


def decode(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()
    if match is None or "\0" in str(match):
        raise UnreadableError("this is a binary file, not text in UTF-8, UTF-16 or Windows-1252")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
