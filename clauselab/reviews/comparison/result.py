"""A comparison, as plain data that outlives both documents."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from clauselab.errors import ClauselabError
from clauselab.extraction.result import Passage
from clauselab.reviews.finding import Finding

if TYPE_CHECKING:
    import pandas

FORMAT_VERSION = 1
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


class Excerpt(NamedTuple):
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
        item = self.label.strip("().*- ")
        section = self.section
        if section and item.isalpha() and item != section:
            section += f"({item})"
        return Passage("", self.start, self.end, 1, self.page, section).place


class Edit(NamedTuple):
    """Words replaced. An insertion has no old words, and a deletion no new ones."""

    old_text: str
    old_start: int
    old_end: int
    new_text: str
    new_start: int
    new_end: int


class Piece(NamedTuple):
    mark: Literal["", "del", "ins"]
    text: str


@dataclass(frozen=True)
class Row:
    change: Change
    old: Excerpt | None
    new: Excerpt | None
    edits: tuple[Edit, ...] = ()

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

    def pieces(self, side: Side) -> Iterator[Piece]:
        """One version's text, cut where its edits begin and end."""
        if excerpt := self.old if side == "old" else self.new:
            at = 0
            for offsets in self.stretches(side):
                start, end = (offset - excerpt.start for offset in offsets)
                yield Piece("", excerpt.text[at:start])
                yield Piece("del" if side == "old" else "ins", excerpt.text[start:end])
                at = end
            yield Piece("", excerpt.text[at:])

    def inline(self) -> list[Piece]:
        """The new text with the old words struck through in their places."""
        if not (self.old and self.new):
            return [piece for piece in self.pieces("old" if self.old else "new") if piece.text]
        pieces, edits = [], iter(self.edits)
        for piece in self.pieces("new"):
            if piece.mark and (edit := next(edits)).old_text:
                start, end = edit.old_start - self.old.start, edit.old_end - self.old.start
                if piece.text:
                    pieces.append(Piece("del", edit.old_text))
                else:
                    lead = " " if self.old.text[start - 1 : start].isspace() else ""
                    trail = " " if self.old.text[end : end + 1].isspace() else ""
                    lead = "" if pieces and pieces[-1].text[-1:].isspace() else lead
                    pieces += [Piece("", lead), Piece("del", edit.old_text), Piece("", trail)]
            pieces.append(piece)
        return [piece for piece in pieces if piece.text]

    def to_record(self) -> dict[str, Any]:
        return {
            "change": self.change.value,
            "old": self.old and self.old._asdict(),
            "new": self.new and self.new._asdict(),
            "edits": [edit._asdict() for edit in self.edits],
        }

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Row:
        old, new = (record[side] and Excerpt(**record[side]) for side in ("old", "new"))
        return cls(Change(record["change"]), old, new, tuple(Edit(**e) for e in record["edits"]))


class AnswerChange(NamedTuple):
    """Each side is the typed answer, or else "present", "not found" or "not stated"."""

    clause: str
    old: str
    new: str
    rows: tuple[int, ...]
    """The positions in `Comparison.rows` of the changes behind it."""


@dataclass(frozen=True)
class Effects:
    """What the changes do to the contract's terms and to its review."""

    answers: tuple[AnswerChange, ...] = ()
    appeared: tuple[Finding, ...] = ()
    """Findings in the new version only. Their spans are offsets into it."""
    went: tuple[Finding, ...] = ()

    def to_record(self) -> dict[str, Any]:
        return {
            "answers": [answer._asdict() | {"rows": list(answer.rows)} for answer in self.answers],
            "appeared": [finding.to_record() for finding in self.appeared],
            "went": [finding.to_record() for finding in self.went],
        }

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Effects:
        return cls(
            tuple(AnswerChange(**a | {"rows": tuple(a["rows"])}) for a in record["answers"]),
            tuple(map(Finding.from_record, record["appeared"])),
            tuple(map(Finding.from_record, record["went"])),
        )


@dataclass(frozen=True)
class Comparison:
    old: str
    new: str
    """The names of the two files."""
    rows: tuple[Row, ...]
    """Both texts in full, in the new version's order."""
    effects: Effects | None = None
    """None where only the texts were compared."""
    warnings: tuple[str, ...] = ()
    complete: bool = True
    """False where part of either file went unread."""

    @property
    def changes(self) -> tuple[Row, ...]:
        return tuple(row for row in self.rows if row.change is not Change.UNCHANGED)

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(row.change for row in self.rows)
        return {change.value: counts[change] for change in Change}

    @property
    def summary(self) -> str:
        """Such as "3 changed, 1 added, 52 unchanged"."""
        caveat = "" if self.complete else " in the parts that could be read"
        if not self.changes:
            return f"No change in wording{caveat}"
        return ", ".join(f"{n:,} {name}" for name, n in self.counts.items() if n) + caveat

    def to_record(self) -> dict[str, Any]:
        """What `--format json` writes."""
        return {
            "format": FORMAT_VERSION,
            "old": self.old,
            "new": self.new,
            "warnings": list(self.warnings),
            "complete": self.complete,
            "counts": self.counts,
            "effects": self.effects and self.effects.to_record(),
            "rows": [row.to_record() for row in self.rows],
        }

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Comparison:
        if record.get("format") != FORMAT_VERSION:
            raise ClauselabError("this comparison was saved by another version of clauselab")
        return cls(
            record["old"],
            record["new"],
            tuple(map(Row.from_record, record["rows"])),
            record["effects"] and Effects.from_record(record["effects"]),
            tuple(record["warnings"]),
            record["complete"],
        )

    def to_frame(self) -> pandas.DataFrame:
        """A line for each clause that differs."""
        import pandas

        fields = ("section", "page", "start", "end", "text")
        columns = [f"{side}_{field}" for side in ("old", "new") for field in fields]
        lines = [
            [
                row.change.value,
                *(getattr(side, field, None) for side in (row.old, row.new) for field in fields),
                [(edit.old_text, edit.new_text) for edit in row.edits],
            ]
            for row in self.changes
        ]
        frame = pandas.DataFrame(lines, columns=["change", *columns, "edits"])
        return frame.astype({c: "Int64" for c in columns if c.endswith(fields[1:4])})
