"""Markdown that reads as well in a terminal as it does rendered."""

from collections.abc import Iterable, Sequence
from math import floor, isnan, log10


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table with its columns lined up."""
    cells = [[str(cell).replace("|", r"\|") for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def literal(text: str, longest: int = 200) -> str:
    """Someone else's text, on one line, where it can be neither markup nor a terminal's command."""
    line = " ".join(printable(text).replace("`", "'").split())
    return f"`{line if len(line) <= longest else line[: longest - 1] + '…'}`" if line else ""


def printable(text: str) -> str:
    return "".join(c if c.isprintable() or c in "\n\t" else " " for c in text)


def figure(value: float | None) -> str:
    return "–" if value is None or isnan(value) else f"{value:.3f}"


def dollars(cost: float | None) -> str:
    if cost is None or isnan(cost):
        return "unpriced"
    if cost == 0 or cost >= 0.1:
        return f"${cost:.2f}"
    return f"${cost:.{max(6, 1 - floor(log10(cost)))}f}".rstrip("0")


def join(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))
