"""What a report says about a comparison, whatever its format."""

import re
from collections.abc import Iterator
from itertools import chain, groupby
from typing import IO

from clauselab.exports.formats import ComparisonFormat, write_records
from clauselab.exports.markdown import write_markdown
from clauselab.exports.report import Fields, Heading, Part, Point, Remark, Tone, notices
from clauselab.exports.terminal import one_line, visible
from clauselab.reviews.comparison.result import Comparison
from clauselab.reviews.comparison.row import Change, ClausePair, EditPiece
from clauselab.reviews.finding import Finding, Kind

CONTEXT = 12
"""How many unchanged words to keep on either side of an edit."""
QUIET = (Change.UNCHANGED, Change.RENUMBERED)
SPACE = re.compile(r"\s+")


def write_comparison(comparison: Comparison, format: ComparisonFormat, file: IO[bytes]) -> None:
    parts = chain(_overview(comparison), _changes(comparison))
    match format:
        case ComparisonFormat.JSON:
            write_records([comparison.to_record()], file)
        case ComparisonFormat.MARKDOWN:
            write_markdown(parts, file)
        case ComparisonFormat.TABLE:
            from clauselab.exports.console import write_console

            write_console(parts, file)
        case ComparisonFormat.HTML:
            from clauselab.exports.html import write_page

            shown = {"overview": _overview(comparison), "runs": runs(comparison), "title_of": title}
            write_page("comparison.html", file, comparison=comparison, **shown)


def runs(comparison: Comparison) -> list[tuple[bool, list[tuple[int, ClausePair]]]]:
    """The numbered rows, in stretches whose wording is all the same or all changed."""
    stretches = groupby(enumerate(comparison.rows), key=lambda item: item[1].change in QUIET)
    return [(quiet, list(rows)) for quiet, rows in stretches]


def _overview(comparison: Comparison) -> Iterator[Part]:
    yield Heading(f"{comparison.old} → {comparison.new}", 1)
    yield Remark(comparison.summary, Tone.STRONG)
    yield from notices(None, comparison.warnings)
    if (effects := comparison.effects) and effects.answers:
        yield Heading("Answers that changed")
        yield Fields([(name, f"{old} → {new}") for name, old, new, _ in effects.answers])
    for heading, findings in (groups := finding_groups(comparison)):
        yield Heading(heading)
        yield Fields([(finding.risk, finding_line(finding)) for finding in findings])
    if effects and groups:
        yield from (Remark(note, Tone.QUIET) for note in effects.assumptions)


def _changes(comparison: Comparison) -> Iterator[Part]:
    """A point for each change, but one for a whole run of clauses that were only renumbered."""
    if comparison.changes:
        yield Heading("Changes")
    for change, rows in groupby(comparison.changes, key=lambda row: row.change):
        if change is Change.RENUMBERED:
            yield Point(f"Renumbered {', '.join(map(renumbering, rows))}")
        else:
            for row in rows:
                yield Point(f"{change.capitalize()} {title(row)}", redline=_abridged(row))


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


def _abridged(row: ClausePair) -> list[EditPiece]:
    """The clause on one line, with its long unchanged stretches cut short."""
    pieces = [EditPiece(mark, visible(SPACE.sub(" ", text))) for mark, text in row.inline()]
    for index, (mark, text) in enumerate(pieces):
        words = text.split(" ")
        head = CONTEXT if index or len(pieces) == 1 else 0
        tail = CONTEXT if index < len(pieces) - 1 else 0
        if not mark and len(words) > head + tail + CONTEXT // 2:
            pieces[index] = EditPiece(
                "", " ".join([*words[:head], "…", *words[len(words) - tail :]])
            )
    return pieces
