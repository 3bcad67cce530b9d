"""A report as blocks of plain text. The terminal, Markdown and HTML each have one renderer."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from clauselab.extraction.result import Passage
from clauselab.reviews.comparison.row import EditPiece


class Tone(StrEnum):
    PLAIN = auto()
    STRONG = auto()
    QUIET = auto()
    WARNING = auto()
    FAILURE = auto()


class Heading(NamedTuple):
    text: str
    level: int = 2


class Remark(NamedTuple):
    """A paragraph."""

    text: str
    tone: Tone = Tone.PLAIN


class Fields(NamedTuple):
    """A list in which each line has a label."""

    rows: Sequence[tuple[str, str]]


class Point(NamedTuple):
    """A finding, a clause or a change, with what there is to say about it."""

    title: str
    status: str = ""
    risk: str | None = None
    summary: str = ""
    quotes: Sequence[Passage] = ()
    notes: Sequence[tuple[str, str]] = ()
    redline: Sequence[EditPiece] = ()
    settled: bool = False
    """True where nothing needs doing, so that a renderer may say less."""


Part = Heading | Remark | Fields | Point


def notices(error: str | None, warnings: Sequence[str]) -> list[Remark]:
    failure = [Remark(f"Failed: {error}", Tone.FAILURE)] if error else []
    return [*failure, *(Remark(f"Warning: {warning}", Tone.WARNING) for warning in warnings)]
