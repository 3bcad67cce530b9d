"""One clause as it stands in both versions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from clauselab.extraction.result import Passage

Side = Literal["old", "new"]


class Change(StrEnum):
    CHANGED = "changed"
    ADDED = "added"
    REMOVED = "removed"
    MOVED = "moved"
    """It may have edits too."""
    RENUMBERED = "renumbered"
    UNKNOWN = "unknown"
    """In one version only, but part of the other went unread."""
    UNCHANGED = "unchanged"


class ClauseText(NamedTuple):
    """A clause of one version. Its `text` is that document's text from `start` to `end`."""

    text: str
    start: int
    end: int
    label: str
    """The number that the text begins with, such as "(b)"; it may be empty."""
    section: str | None
    heading: str | None
    page: int | None

    @property
    def place(self) -> str:
        """Such as "p. 12, § 14.2(b)"; it may be empty."""
        return Passage("", self.start, self.end, 1, self.page, self._citation).place

    @property
    def _citation(self) -> str | None:
        item, section = self.label.strip("().*- "), self.section
        endings = (f" {item}", f".{item}", f"({item})")
        if section == item or (section and section.endswith(endings) and "(" not in self.label):
            return section
        if item.isalnum():
            numeral = item.isdigit() and ")" not in self.label
            return f"{section}({item})" if section and not numeral else item
        return item if item[:1].isdigit() else section


class WordEdit(NamedTuple):
    """Words replaced. An insertion has no old words, and a deletion no new ones."""

    old_text: str
    old_start: int
    old_end: int
    new_text: str
    new_start: int
    new_end: int


class EditPiece(NamedTuple):
    mark: Literal["", "del", "ins"]
    text: str


@dataclass(frozen=True)
class ClausePair:
    change: Change
    old: ClauseText | None
    new: ClauseText | None
    edits: tuple[WordEdit, ...] = ()

    @property
    def title(self) -> str:
        """Such as "§ 9.1 → § 10.1 Liability"."""
        sides = [side for side in (self.old, self.new) if side]
        places = [side.place for side in sides]
        if len({side._replace(page=None).place for side in sides}) == 1:
            places = places[-1:]
        return " ".join(filter(None, [" → ".join(filter(None, places)), sides[-1].heading]))

    def stretches(self, side: Side) -> list[tuple[int, int]]:
        """The offsets of the words that differ in one version; an empty pair marks a place."""
        if self.old and self.new:
            return [edit[1:3] if side == "old" else edit[4:6] for edit in self.edits]
        excerpt = self.old if side == "old" else self.new
        return [(excerpt.start, excerpt.end)] if excerpt else []

    def pieces(self, side: Side) -> Iterator[EditPiece]:
        """One version's text, cut where its edits begin and end."""
        if excerpt := self.old if side == "old" else self.new:
            at = 0
            for offsets in self.stretches(side):
                start, end = (offset - excerpt.start for offset in offsets)
                yield EditPiece("", excerpt.text[at:start])
                yield EditPiece("del" if side == "old" else "ins", excerpt.text[start:end])
                at = end
            yield EditPiece("", excerpt.text[at:])

    def inline(self) -> list[EditPiece]:
        """The new text with the old words struck through in their places."""
        if not (self.old and self.new):
            return [piece for piece in self.pieces("old" if self.old else "new") if piece.text]
        pieces: list[EditPiece] = []
        edits, old = iter(self.edits), self.old
        for piece in self.pieces("new"):
            if piece.mark and (edit := next(edits)).old_text:
                # The space that set the old words off may have gone with them.
                before = old.text[: edit.old_start - old.start][-1:].isspace()
                after = old.text[edit.old_end - old.start :][:1].isspace()
                lead = " " * (before and not pieces[-1].text[-1:].isspace())
                trail = " " * (after and not piece.text)
                pieces.append(EditPiece("del", lead + edit.old_text + trail))
            pieces.append(piece)
        return [piece for piece in pieces if piece.text]
