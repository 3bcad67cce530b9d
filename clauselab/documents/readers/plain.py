"""Plain text, kept as it is except that every line ends in a line feed."""

import math
import re
from pathlib import Path

from charset_normalizer import from_bytes

from clauselab.documents.document import Document
from clauselab.documents.readers.limits import CHARACTERS, UnreadableError

# Left to choose among every code page, the library takes a lone "£" or "é" for Polish or Thai.
# Offered UTF-16 without its mark, it takes a short text for Chinese; so that needs zero bytes.
UNICODE = ["utf_8", "utf_16", "utf_32"]
UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]
WIDEST_CHARACTER = 4


def read(path: Path) -> Document:
    CHARACTERS.enforce(path.stat().st_size // WIDEST_CHARACTER - 1)
    text = decode(path.read_bytes())
    breaks = tuple(match.end() for match in re.finditer("\f", text))
    return Document(text, page_starts=(0, *breaks) if breaks else ())


def decode(data: bytes, code_page: str = "cp1252") -> str:
    """Unicode text, or else text in the code page. A stray NUL becomes a space."""
    others = UNMARKED_UTF_16 if 10 * data.count(0) > len(data) else [code_page]
    match = from_bytes(
        data, cp_isolation=UNICODE + others, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is None or (text := str(match)).count("\0") > 1 + len(text) // 1000:
        raise UnreadableError("this is a binary file, or text that should be saved again as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")
