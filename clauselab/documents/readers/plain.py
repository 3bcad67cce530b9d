"""Plain text, kept as it is except for its line ends and what a person cannot see."""

import re
from pathlib import Path

from clauselab.documents.document import Document
from clauselab.documents.readers.limits import CHARACTERS
from clauselab.documents.text import as_typed
from clauselab.files import decode

WIDEST_CHARACTER = 4


def read(path: Path) -> Document:
    CHARACTERS.enforce(path.stat().st_size // WIDEST_CHARACTER - 1)
    text = as_typed(decode(path.read_bytes())).replace("\0", " ")
    breaks = tuple(match.end() for match in re.finditer("\f", text))
    return Document(text, page_starts=(0, *breaks) if breaks else ())
