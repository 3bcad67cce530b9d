"""A report for a terminal: in colour and to its width on a screen, and plain anywhere else."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import IO

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from clauselab.exports.report import Fields, Heading, Part, Point, Remark
from clauselab.exports.terminal import cut, one_line

WIDEST, PLAIN_WIDTH = 120, 100
LONGEST_QUOTE, LONGEST_LINE, MOST_QUOTES = 420, 150, 5
STYLES = {
    **{"plain": "", "strong": "bold", "quiet": "dim", "warning": "yellow", "failure": "red"},
    **{"critical": "bold red", "high": "red", "medium": "yellow", "low": "cyan"},
    **{"": "", "del": "red strike", "ins": "green underline"},
}
"""By tone, by risk, and by the mark on a piece of a redline."""
MARKS = {"": "{}", "del": "[-{}-]", "ins": "{{+{}+}}"}


def console_for(file: IO[bytes]) -> Console:
    on_screen = file.isatty()
    console = Console(force_terminal=on_screen, width=None if on_screen else PLAIN_WIDTH)
    console.width = min(console.width, WIDEST)
    return console


def draw(parts: Iterable[RenderableType], file: IO[bytes]) -> None:
    console = console_for(file)
    with console.capture() as capture:
        for part in parts:
            console.print(part)
    lines = "".join(f"{line.rstrip()}\n" for line in capture.get().splitlines())
    file.write(lines.encode(sys.stdout.encoding if file.isatty() else "utf-8", "replace"))
    file.flush()


def write_console(parts: Iterable[Part], file: IO[bytes]) -> None:
    console = console_for(file)
    coloured = bool(console.color_system) and not console.no_color
    drawn: list[RenderableType] = []
    for settled, run in groupby(parts, key=lambda part: isinstance(part, Point) and part.settled):
        if settled:
            drawn.append(_lines([(p.title, _in_brief(p)) for p in run if isinstance(p, Point)]))
        else:
            drawn += (each for part in run for each in _drawn(part, coloured))
    draw(drawn, file)


def _drawn(part: Part, coloured: bool) -> Iterator[RenderableType]:
    match part:
        case Heading(text, level):
            yield Text(("" if level == 1 else "\n") + one_line(text), "bold underline")
        case Remark(text, tone):
            yield Text(one_line(text), STYLES[tone])
        case Fields(rows):
            yield _lines(rows)
        case Point():
            risk = (f"{part.risk.upper()} ", STYLES[part.risk]) if part.risk else ""
            status = part.status and f" ({part.status})"
            yield Text.assemble("\n", risk, (one_line(part.title), "bold"), status)
            pieces = [
                (text, STYLES[mark]) if coloured else MARKS[mark].format(text)
                for mark, text in part.redline
            ]
            if part.summary or pieces:
                yield Padding.indent(Text.assemble(one_line(part.summary), *pieces), 2)
            quotes = [(q.place or "Quote", f"“{cut(q.text, LONGEST_QUOTE)}”") for q in part.quotes]
            if more := len(quotes[MOST_QUOTES:]):
                quotes[MOST_QUOTES:] = [("", f"… and {more} more, which --output lists")]
            if rows := [*quotes, *part.notes]:
                yield _lines(rows)


def _in_brief(point: Point) -> str:
    quotes = (f" {quote.place} “{cut(quote.text, LONGEST_LINE)}”" for quote in point.quotes[:1])
    return point.summary + "".join(quotes)


def _lines(rows: Sequence[tuple[str, str]]) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", min_width=16, max_width=34, overflow="fold")
    grid.add_column(overflow="fold")
    for label, text in rows:
        grid.add_row(Text(one_line(label)), Text(one_line(text)))
    return Padding(grid, (0, 0, 0, 2))
