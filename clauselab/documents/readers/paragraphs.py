"""The one shape that every format with paragraphs is brought to."""

import re
from collections.abc import Iterable

from clauselab.documents.numbering import LABEL
from clauselab.documents.readers.limits import CHARACTERS
from clauselab.documents.text import as_typed, tidy

ENDING = re.compile(
    r"""
    (?: [.:;!?] ["”’')\]]*       # the "Term".)
      | ; \s (?: and | or )      # ; and
    ) $
    """,
    re.VERBOSE,
)
DANGLING = re.compile(r" (?:a|an|and|any|by|for|in|of|on|or|such|that|the|this|to|with)$")


STRUCK = "struck-through text was left out"
HIDDEN = "hidden text was left out"
SIGNED_ELECTRONICALLY = "/s/ signed electronically on"
"""Opens the one line that is kept of an e-signature certificate, with its dates."""


def mend(lines: Iterable[str]) -> list[str]:
    """Paragraphs, from lines that a line break or a page break may have cut in mid-sentence."""
    paragraphs: list[list[str]] = []
    for line in filter(None, map(str.strip, lines)):
        if paragraphs and _runs_on(paragraphs[-1][-1], line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [" ".join(paragraph) for paragraph in paragraphs]


def _runs_on(line: str, following: str) -> bool:
    if LABEL.match(following) or " | " in following:
        return False
    if LABEL.fullmatch(line) and not line[0].isalpha():
        return True
    if ENDING.search(line[-8:]):
        return False
    return following[0].islower() or (len(line) > 60 and (line[-1].islower() or line[-1] == ","))


def join_paragraphs(paragraphs: Iterable[str]) -> str:
    """A line for each paragraph, with a blank line between."""
    lines, length = [], 0
    for paragraph in paragraphs:
        CHARACTERS.enforce(length + len(paragraph))
        if line := tidy(paragraph):
            lines.append(line)
            length += len(line)
    return as_typed("\n\n".join(lines) + "\n")


def join_cells(cells: Iterable[Iterable[str]]) -> list[str]:
    """A table's row, from the paragraphs of its cells.

    Cells of one paragraph each make one line. A row that is used for layout, with several
    paragraphs in a cell, keeps them, and a lone label in the cell before still leads the first.
    An empty cell keeps its place, as in "Duties | | X", unless nothing follows it.
    """
    paragraphs: list[list[str]] = []
    open_line, empty = False, 0
    for cell in cells:
        own = [text for paragraph in cell if (text := paragraph.strip())]
        if not own:
            empty += 1
            continue
        if open_line:
            line = paragraphs[-1]
            line.append(" | " + "| " * empty if empty else _separator(line, own[0]))
        else:
            # A clause's number must open its paragraph.
            paragraphs.append(["| " * empty] if empty and not is_numbered(own[0]) else [])
        paragraphs[-1].append(own[0])
        paragraphs += ([text] for text in own[1:])
        open_line, empty = len(own) == 1, 0
    return ["".join(pieces) for pieces in paragraphs]


def is_numbered(paragraph: str) -> bool:
    return bool(LABEL.match(paragraph)) and paragraph[0] not in "☐☒"


def _separator(line: list[str], cell: str) -> str:
    """Filings set a clause's number, a "$" or a ")" in a cell of its own."""
    if line[-1][-1] in "$£€" or cell in (")", "%"):
        return ""
    is_label = len(line) == 1 and LABEL.fullmatch(line[0])
    return " " if is_label or line[-1][-1] == ":" else " | "
