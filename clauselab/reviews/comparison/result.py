"""A comparison, as plain data that outlives both documents."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from clauselab import records
from clauselab.reviews.comparison.row import Change, ClausePair
from clauselab.reviews.finding import Finding

if TYPE_CHECKING:
    import pandas

FORMAT_VERSION = 1


class AnswerChange(NamedTuple):
    """Each side is an answer, or "no value read", "present", "perhaps present" or "not found"."""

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
    assumptions: tuple[str, ...] = ()
    """What the reviews took the contract's type and our side to be."""


@dataclass(frozen=True)
class Comparison:
    old: str
    new: str
    """The names of the two files."""
    rows: tuple[ClausePair, ...]
    """Both texts in full, in the new version's order."""
    effects: Effects | None = None
    """None where only the texts were compared."""
    warnings: tuple[str, ...] = ()
    complete: bool = True
    """False where part of either file went unread."""

    @property
    def changes(self) -> tuple[ClausePair, ...]:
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
        return {"format": FORMAT_VERSION, "counts": self.counts, **records.fields_of(self)}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Comparison:
        return records.from_record(cls, record, FORMAT_VERSION)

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
