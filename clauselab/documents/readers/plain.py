"""Plain text, kept as it is except for its line ends and how its letters are composed."""

import math
import re
from pathlib import Path

from charset_normalizer import from_bytes

from clauselab.documents.document import Document
from clauselab.documents.readers.limits import CHARACTERS, UnreadableError
from clauselab.documents.readers.paragraphs import compose

WIDEST_CHARACTER = 4
WIDE = ["utf_16", "utf_32"]
UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]


def read(path: Path) -> Document:
    CHARACTERS.enforce(path.stat().st_size // WIDEST_CHARACTER - 1)
    text = compose(decode(path.read_bytes()))
    breaks = tuple(match.end() for match in re.finditer("\f", text))
    return Document(text, page_starts=(0, *breaks) if breaks else ())


def decode(data: bytes, code_page: str = "cp1252") -> str:
    """Unicode text, or else text in the code page. A stray NUL becomes a space.

    Left to choose, the library takes a lone "£" for Polish, a short text for Chinese in UTF-16, and
    UTF-8 with soft hyphens for Windows-1252. So it only says which encodings are possible.
    """
    likely = UNMARKED_UTF_16 if 10 * data.count(0) > len(data) else ["utf_8", code_page]
    possible = from_bytes(
        data, cp_isolation=WIDE + likely, threshold=math.inf, preemptive_behaviour=False
    )
    match = min(possible, key=lambda m: "utf_8" not in m.could_be_from_charset, default=None)
    if match is None or (text := str(match)).count("\0") > 1 + len(text) // 1000:
        raise UnreadableError("this is a binary file, or text that should be saved again as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")
