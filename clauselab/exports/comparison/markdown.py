"""Markdown, with deletions struck through and insertions underlined."""

from collections.abc import Iterator
from typing import IO

from clauselab.exports.comparison.digest import entries, finding_groups, finding_line
from clauselab.exports.markup import escape
from clauselab.exports.terminal import one_line
from clauselab.reviews.comparison.result import Comparison


def write(comparison: Comparison, file: IO[bytes]) -> None:
    file.write(("\n\n".join(_blocks(comparison)) + "\n").encode(errors="replace"))


def _blocks(comparison: Comparison) -> Iterator[str]:
    yield f"# {escape(one_line(f'{comparison.old} → {comparison.new}'))}"
    yield f"{comparison.summary}."
    yield from (f"**Warning:** {escape(one_line(warning))}" for warning in comparison.warnings)
    if (effects := comparison.effects) and effects.answers:
        yield "## Answers that changed"
        cells = ([escape(one_line(text)) for text in answer[:3]] for answer in effects.answers)
        rows = [("Clause", "Old", "New"), ("---",) * 3, *cells]
        yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    for heading, findings in (groups := finding_groups(comparison)):
        yield f"## {heading}"
        yield "\n".join(f"- **{f.risk}:** {escape(finding_line(f))}" for f in findings)
    if effects and groups:
        yield from (escape(one_line(note)) for note in effects.assumptions)
    if comparison.changes:
        yield "## Changes"
    for change, title, pieces in entries(comparison):
        yield f"**{change.capitalize()}** {escape(title)}".rstrip()
        if pieces:
            escaped = ((mark, escape(text)) for mark, text in pieces)
            yield "> " + "".join(f"<{m}>{text}</{m}>" if m else text for m, text in escaped)
