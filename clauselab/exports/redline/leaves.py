"""From offsets in a document's text to the runs of Word's XML that hold those characters."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import combining

from clauselab.documents.readers.docx.xml import Element, find, name_of
from clauselab.documents.text import as_typed
from clauselab.exports.redline.markup import Pen, enclosing, parent_of, write

PIECE = re.compile(r"(?P<word>[^\s\xad\u200b]+)|(?P<space>\s+)|[\xad\u200b]+")
READERS_OWN = 40
"""The most that the reader puts between two runs, such as "Footnote: ", besides empty cells."""
EMPTY_CELLS = re.compile(r"[\s|]*")


@dataclass
class Leaf:
    """Some text, a tab or a symbol."""

    element: Element
    offsets: list[int]
    """Where each character stands in the text. White space that was folded shares one offset."""

    @property
    def paragraph(self) -> Element:
        return enclosing(self.element, "p")


class AutomaticNumber(NamedTuple):
    """A number that Word works out, and so is in no run."""

    end: int
    text: str
    paragraph: Element


class Leaves:
    """What can be edited in a document's body, in reading order."""

    def __init__(
        self, trace: Sequence[tuple[Element, str]], text: str, start: int, root: Element, pen: Pen
    ) -> None:
        """`trace` is that of a walk over `root`, whose text begins at `start`."""
        self._pen = pen
        self._leaves: list[Leaf] = []
        self.labels: list[AutomaticNumber] = []
        cursor, opening = start, False
        for element, written in trace:
            offsets, cursor = _place(written, text, cursor)
            if name_of(element) == "p":
                opening = True
                if written.strip():
                    self.labels.append(AutomaticNumber(cursor, written.strip(), element))
            elif written.strip() or not opening:  # A typed indent belongs to no offset.
                opening = False
                if offsets and _is_as_written(element, written) and _can_edit(element, root, pen):
                    self._leaves.append(Leaf(element, offsets))

    def __bool__(self) -> bool:
        return bool(self._leaves)

    @property
    def last_offset(self) -> int:
        return self._leaves[-1].offsets[-1]

    def between(self, start: int, end: int) -> list[Leaf]:
        """The leaves that hold exactly these characters, split off from their neighbours."""
        self._cut(end)
        first = self._cut(start)
        return self._leaves[first : self._cut(end)]

    def around(self, offset: int) -> tuple[Leaf | None, Leaf | None]:
        at = self._cut(offset)
        return self._leaves[at - 1] if at else None, next(iter(self._leaves[at : at + 1]), None)

    def word_near(self, offset: int) -> list[Leaf]:
        """Something to hang a comment on, for a place that is not in the body's text."""
        at = bisect_right(self._leaves, offset, key=lambda leaf: leaf.offsets[-1])
        return [self._leaves[min(at, len(self._leaves) - 1)]]

    def run_of(self, leaf: Leaf) -> Element:
        """A run that holds this leaf and nothing else."""
        run = enclosing(leaf.element, "r")
        look = find(run, "rPr")
        earlier = [e for e in leaf.element.itersiblings(preceding=True) if e is not look][::-1]
        for others, place in (
            (earlier, run.addprevious),
            ([*leaf.element.itersiblings()], run.addnext),
        ):
            if others:
                place(half := self._pen.twin(run, look))
                half.extend(others)
        return run

    def _cut(self, offset: int) -> int:
        """The position of the first leaf at or after an offset, which no leaf then straddles."""
        at = bisect_left(self._leaves, offset, key=lambda leaf: leaf.offsets[-1])
        if at == len(self._leaves) or self._leaves[at].offsets[0] >= offset:
            return at
        leaf = self._leaves[at]
        keep, text = bisect_left(leaf.offsets, offset), leaf.element.text or ""
        rest = Leaf(self._pen.twin(leaf.element), leaf.offsets[keep:])
        write(leaf.element, text[:keep])
        write(rest.element, text[keep:])
        del leaf.offsets[keep:]
        leaf.element.addnext(rest.element)
        self._leaves.insert(at + 1, rest)
        return at + 1


def _place(written: str, text: str, cursor: int) -> tuple[list[int], int]:
    """The offset of each character, or none if a word was not found; and where to go on from."""
    offsets: list[int] = []
    for piece in PIECE.finditer(written):
        if word := piece["word"]:
            read = as_typed(word)
            gap = EMPTY_CELLS.match(text, cursor)
            assert gap
            if (at := text.find(read, cursor, gap.end() + len(read) + READERS_OWN)) < 0:
                continue  # An accent in one run was joined to a letter in another.
            cursor = at + len(read)
            if read == word:
                offsets += range(at, cursor)
            else:
                for index, character in enumerate(word):
                    offsets.append(at + len(as_typed(word[:index])) - bool(combining(character)))
        elif piece["space"]:
            offsets += [cursor] * len(piece[0])
        else:
            offsets += [offsets[-1] if offsets else cursor] * len(piece[0])
    return offsets if len(offsets) == len(written) else [], cursor


def _is_as_written(element: Element, read: str) -> bool:
    """What a field shows is in no run, and a note's mark is not read character for character."""
    if name_of(element) == "t":
        return len(read) == len(element.text or "")
    return name_of(element) != "fldChar"


def _can_edit(element: Element, root: Element, pen: Pen) -> bool:
    """Word keeps a text box twice and refills a bound control, and notes are in other parts."""
    ancestors = list(element.iterancestors())
    return (
        parent_of(element).tag == pen.tag("r")
        and ancestors[-1] is root
        and not any(
            (name := name_of(ancestor)) == "txbxContent"
            or (name == "sdt" and find(ancestor, "sdtPr", "dataBinding") is not None)
            for ancestor in ancestors
        )
    )
