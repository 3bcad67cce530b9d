"""A job's contracts as one table: filtered, sorted, and cut into pages."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from clauselab.clauses.answer import AGREED, ANSWERED, CAP, NOTICE, PERPETUAL, RENEWAL, TERM, TITLE
from clauselab.clauses.values.dates import Date
from clauselab.clauses.values.durations import find_durations
from clauselab.clauses.values.money import find_money
from clauselab.documents.text import fold
from clauselab.reviews.finding import Risk
from clauselab.web.jobs.store import Store

PAGE = 100
FILE, FINDINGS = "File", "Findings"
USUAL = [name for name in ANSWERED if name not in (TITLE, AGREED)]
DIGITS = re.compile(r"\d+")
STATUSES = ("found", "unsure", "absent", "unknown")

Key = tuple[int, str]


class TableCell(NamedTuple):
    status: str = "unknown"
    answer: str = ""
    doubtful: bool = False
    decided: bool = False


@dataclass(frozen=True)
class TableRow:
    number: int
    name: str
    state: str
    error: str | None
    cells: dict[str, list[object]]
    risks: dict[str, int] | None = None
    doubts: int = 0
    """Playbook clauses that need review."""
    warnings: Sequence[str] = ()

    def cell(self, name: str) -> TableCell:
        return TableCell._make(self.cells[name]) if name in self.cells else TableCell()


class View(BaseModel):
    """The address of a table's page holds all of this, so that it can be kept and shared."""

    q: str = ""
    show: Literal["", "doubt", "failed", "decided"] = ""
    has: str = ""
    lacks: str = ""
    column: list[str] = Field(default_factory=list)
    sort: str = ""
    descending: bool = False
    page: int = Field(1, ge=1)

    def link(self, **changes: object) -> str:
        values = self.model_copy(update={"page": 1} | changes).model_dump(exclude_defaults=True)
        return f"?{urlencode(values, doseq=True)}"


@dataclass(frozen=True)
class JobTable:
    names: list[str]
    """Every clause type that could be a column."""
    columns: list[str]
    rows: list[TableRow]
    first: int
    matching: int

    @classmethod
    def of(cls, rows: Sequence[TableRow], view: View) -> "JobTable":
        names = clause_names(rows)
        wanted = {*(view.column or USUAL), view.has, view.lacks}
        columns = [name for name in names if name in wanted]
        words = fold(view.q).split()
        kept = [row for row in rows if _passes(row, view, columns) and _holds(row, words)]
        if view.sort:
            keyed = [(_key(row, view.sort), row) for row in kept]
            keyed.sort(key=lambda pair: pair[0][1], reverse=view.descending)
            keyed.sort(key=lambda pair: pair[0][0])  # Blanks go last either way.
            kept = [row for _, row in keyed]
        first = min(view.page - 1, max(len(kept) - 1, 0) // PAGE) * PAGE
        return cls(names, columns, kept[first : first + PAGE], first, len(kept))


def load_rows(store: Store, job: str) -> list[TableRow]:
    sql = "SELECT number, name, state, error, summary FROM files WHERE job = ? ORDER BY number"
    return [
        TableRow(number, name, state, error, **json.loads(summary) if summary else {"cells": {}})
        for number, name, state, error, summary in store.database.execute(sql, job)
    ]


def clause_names(rows: Iterable[TableRow]) -> list[str]:
    """Those with typed answers first."""
    present: dict[str, object] = {}
    for row in rows:
        present |= row.cells
    return [name for name in dict.fromkeys([*ANSWERED, *present]) if name in present]


def _passes(row: TableRow, view: View, columns: Sequence[str]) -> bool:
    if view.has and row.cell(view.has).status not in ("found", "unsure"):
        return False
    if view.lacks and row.cell(view.lacks).status != "absent":
        return False
    match view.show:
        case "doubt":
            return any([row.warnings, row.doubts, *(row.cell(name).doubtful for name in columns)])
        case "failed":
            return row.state in ("failed", "cancelled")
        case "decided":
            return any(row.cell(name).decided for name in row.cells)
    return True


def _holds(row: TableRow, words: Sequence[str]) -> bool:
    if not words:
        return True
    text = fold(" ".join([row.name, *(row.cell(name).answer for name in ANSWERED)]))
    return all(word in text for word in words)


def _key(row: TableRow, column: str) -> Key:
    """The group, with blanks last, and the place within it."""
    if column == FILE:
        return 0, _natural(row.name)
    if column == FINDINGS:
        counts = [*((row.risks or {}).get(risk, 0) for risk in Risk), row.doubts]
        return row.risks is None, _natural(str(counts))
    cell = row.cell(column)
    if cell.answer:
        return _answer_key(column, cell.answer)
    if column in ANSWERED or cell.status == "unknown":
        return 2 + STATUSES.index(cell.status), ""
    return 0, str(STATUSES.index(cell.status))


@lru_cache(maxsize=4096)
def _answer_key(column: str, answer: str) -> Key:
    """A period sorts by its length, and a sum by its currency and size."""
    if column in (TERM, RENEWAL, NOTICE) and answer != PERPETUAL:
        periods = find_durations(answer)
        end = periods[0].value.after(Date(2000, 1, 1)) if periods else None
        return (0, _natural(str(end))) if end else (1, _natural(answer))
    if column == CAP:
        for mention in find_money(answer):
            return 0, _natural(f"{mention.value.currency} {mention.value.amount:.0f}")
        return 1, _natural(answer)
    return 0, _natural(answer)


def _natural(text: str) -> str:
    """So that "lease 9" comes before "Lease 10"."""
    return DIGITS.sub(lambda digits: digits[0].zfill(15), fold(text))
