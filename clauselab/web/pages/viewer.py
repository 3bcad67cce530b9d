"""A contract laid out for reading. Each character shown stands for one of the text's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clauselab.exports.terminal import CONTROL
from clauselab.web.jobs.saved import Source

PARAGRAPH = re.compile(
    r"""
    \S [^\n]*+
    (?: \n [^\S\n]*+ \S [^\n]*+ ){0,40}   # lines up to a blank one, and never a whole book of them
    """,
    re.VERBOSE,
)
WRAPPED = re.compile(
    r"""
    \n (?<=[^\n|]{55}\n)                                  # a long line that is not a table's row
    (?! [^\S\n]*+ (?: \(\w{1,4}\)\s | \d[\d.]*+\s+[A-Z] | [-*•|] | [A-Z]\w*: ) )   # "(b) ", "By:"
    """,
    re.VERBOSE,
)
HEADING = re.compile(r"(?:\d+\.?\s+|(?:Article|Schedule|Exhibit|Annex)\s)[^\n.;:]{1,70}\.?\s*")
LONGEST_HEADING = 90


class Paragraph(NamedTuple):
    start: int
    text: str
    heading: bool


class PageView(NamedTuple):
    """A page of a PDF, turned as its reader turned it, so that boxes fall on their words."""

    number: int
    width: float
    height: float
    rotation: int


def shown(text: str) -> str:
    """HTML would drop or merge some control characters, and offsets must hold."""
    return CONTROL.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def blocks(text: str) -> Iterator[Paragraph]:
    for match in PARAGRAPH.finditer(shown(text)):
        words = match[0]
        heading = len(words) < LONGEST_HEADING and bool(words.isupper() or HEADING.fullmatch(words))
        yield Paragraph(match.start(), WRAPPED.sub(" ", words), heading)


def page_views(source: Source) -> list[PageView]:
    turns = {line.box.page: line.box.rotation for line in source.document.printed_lines}
    return [
        PageView(page, height, width, turns[page])
        if turns.get(page, 0) % 180
        else PageView(page, width, height, turns.get(page, 0))
        for page, (width, height) in enumerate(source.page_sizes, 1)
    ]
