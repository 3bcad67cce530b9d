"""For a terminal: in colour on a screen, and with [-old-]{+new+} marks anywhere else."""

from collections.abc import Iterator
from typing import IO

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from clauselab.exports.comparison.digest import entries, finding_groups, finding_line
from clauselab.exports.console import console_for, write_parts
from clauselab.exports.terminal import one_line
from clauselab.reviews.comparison.result import Comparison

STYLES = {"": "", "del": "red strike", "ins": "green underline"}
MARKS = {"": "{}", "del": "[-{}-]", "ins": "{{+{}+}}"}
COLOURS = {"added": "green", "removed": "red", "changed": "yellow", "moved": "cyan"}


def write(comparison: Comparison, file: IO[bytes]) -> None:
    console = console_for(file)
    write_parts(_parts(comparison, bool(console.color_system) and not console.no_color), file)


def _parts(comparison: Comparison, coloured: bool) -> Iterator[RenderableType]:
    yield Text(one_line(f"{comparison.old} → {comparison.new}"), "bold underline")
    yield Text(comparison.summary)
    for warning in comparison.warnings:
        yield Text(f"Warning: {one_line(warning)}", "yellow")
    if (effects := comparison.effects) and effects.answers:
        yield Text("\nAnswers that changed", "bold")
        for name, old, new, _ in effects.answers:
            yield _indented(f"{name}: {one_line(old)} → ", (one_line(new), "bold cyan"))
    for heading, findings in (groups := finding_groups(comparison)):
        yield Text(f"\n{heading}", "bold")
        yield from (_indented((f"{f.risk}: ", "bold"), finding_line(f)) for f in findings)
    if effects and groups:
        yield from (_indented((one_line(note), "dim")) for note in effects.assumptions)
    for change, title, pieces in entries(comparison):
        colour = COLOURS.get(change, "")
        yield Text.assemble("\n", (change.capitalize(), f"bold {colour}"), " ", title)
        if coloured and pieces:
            yield _indented(*((text, STYLES[mark]) for mark, text in pieces))
        elif pieces:
            yield _indented(*(MARKS[mark].format(text) for mark, text in pieces))


def _indented(*parts: str | tuple[str, str]) -> Padding:
    return Padding.indent(Text.assemble(*parts), 2)
