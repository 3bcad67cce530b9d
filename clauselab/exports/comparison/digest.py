"""What every report of a comparison says, whatever its markup."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from clauselab.exports.terminal import one_line, visible
from clauselab.reviews.comparison.result import Comparison
from clauselab.reviews.comparison.row import Change, ClausePair, Piece
from clauselab.reviews.finding import Finding, Kind

CONTEXT = 12
"""How many unchanged words to keep on either side of an edit."""
SPACE = re.compile(r"\s+")


class Entry(NamedTuple):
    change: Change
    title: str
    pieces: list[Piece]


def entries(comparison: Comparison) -> Iterator[Entry]:
    """One for each change, but one for a whole run of clauses that were only renumbered."""
    for change, rows in groupby(comparison.changes, key=lambda row: row.change):
        if change is Change.RENUMBERED:
            yield Entry(change, ", ".join(map(renumbering, rows)), [])
        else:
            yield from (Entry(change, one_line(title(row)), _abridged(row)) for row in rows)


def title(row: ClausePair) -> str:
    if row.change is Change.UNKNOWN:
        side, other = ("old", "new") if row.old else ("new", "old")
        return f"{row.title} (in the {side} version; part of the {other} one went unread)"
    if row.old and row.new and row.old.label != row.new.label and "→" not in row.title:
        return f"{row.title} ({renumbering(row)})"
    return row.title


def renumbering(row: ClausePair) -> str:
    labels = (one_line(side.label).rstrip(".") for side in (row.old, row.new) if side)
    return " → ".join(label or "no number" for label in labels)


def finding_line(finding: Finding) -> str:
    place = finding.spans[0].place if finding.spans else ""
    line = f"{finding.summary} ({place})" if place else finding.summary
    # A policy finding's summary names the rule, and only its rationale gives the terms.
    return one_line(
        f"{line}. {finding.rationale}" if finding.kind is Kind.POLICY_VIOLATION else line
    )


def finding_groups(comparison: Comparison) -> list[tuple[str, tuple[Finding, ...]]]:
    effects = comparison.effects
    groups = effects and {
        "Findings that appeared": effects.appeared,
        "Findings that went": effects.went,
    }
    return [(heading, findings) for heading, findings in (groups or {}).items() if findings]


def _abridged(row: ClausePair) -> list[Piece]:
    """The clause on one line, with its long unchanged stretches cut short."""
    pieces = [Piece(mark, visible(SPACE.sub(" ", text))) for mark, text in row.inline()]
    for index, (mark, text) in enumerate(pieces):
        words = text.split(" ")
        head = CONTEXT if index or len(pieces) == 1 else 0
        tail = CONTEXT if index < len(pieces) - 1 else 0
        if not mark and len(words) > head + tail + CONTEXT // 2:
            pieces[index] = Piece("", " ".join([*words[:head], "…", *words[len(words) - tail :]]))
    return pieces
