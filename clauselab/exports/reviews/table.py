"""A review to be read in a terminal."""

from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import IO

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from clauselab.exports.console import write_parts
from clauselab.exports.reviews.digest import Entry, groups, headline, inventory
from clauselab.exports.terminal import one_line
from clauselab.reviews.finding import Risk
from clauselab.reviews.review import NOT_ADVICE, Review

COLOURS = {Risk.CRITICAL: "bold red", Risk.HIGH: "red", Risk.MEDIUM: "yellow", Risk.LOW: "cyan"}
LONGEST_QUOTE, LONGEST_LINE, LONGEST_STEP = 420, 150, 300
MOST_QUOTES = 5
FULL_REPORT_ONLY = ("Fallback", "Score")


def write(reviews: Iterable[Review], file: IO[bytes], rejected: bool) -> None:
    shown = False
    for review in reviews:
        # A failure is on standard error already.
        if not review.error or review.transcript:
            write_parts(_parts(review, rejected), file)
            shown = True
    if shown:
        write_parts([Text(NOT_ADVICE, "dim")], file)


def _parts(review: Review, rejected: bool) -> Iterator[RenderableType]:
    yield Text(one_line(review.source), "bold underline")
    if not review.error:
        yield Text(headline(review), "bold")
    yield from (Text(f"Warning: {one_line(warning)}", "yellow") for warning in review.warnings)
    yield from (Text(one_line(assumption), "dim") for assumption in review.assumptions)
    for group in groups(review, rejected):
        yield Text(f"\n{group.heading}", "bold underline")
        if group.settled:
            yield _lines((e.title, _in_brief(e)) for e in group.entries)
        else:
            yield from (part for entry in group.entries for part in _entry(entry, rejected))
    if listed := inventory(review):
        yield Text("\nIn the contract", "bold underline")
        yield _lines(
            (
                f"{name} ({len(items)})",
                _cut("; ".join(dict.fromkeys(i.label for i in items)), LONGEST_LINE),
            )
            for name, items in listed
        )
    if review.transcript:
        yield Text("\nTranscript", "bold underline")
        yield _lines(
            (step.tool, " → ".join(_cut(part, LONGEST_STEP) for part in step[1:] if part))
            for step in review.transcript
        )
    yield ""


def _entry(entry: Entry, scores: bool) -> Iterator[RenderableType]:
    risk = (f"{entry.risk.upper()} ", COLOURS[entry.risk]) if entry.risk else ""
    yield Text.assemble("\n", risk, (one_line(entry.title), "bold"), f" ({entry.status})")
    yield Padding(Text(one_line(entry.summary)), (0, 0, 0, 2))
    quotes = [(q.place or "Quote", f"“{_cut(q.text, LONGEST_QUOTE)}”") for q in entry.quotes]
    if more := len(quotes[MOST_QUOTES:]):
        quotes[MOST_QUOTES:] = [("", f"… and {more} more, which --output lists")]
    yield _lines([*quotes, *(n for n in entry.notes if scores or n.label not in FULL_REPORT_ONLY)])


def _in_brief(entry: Entry) -> str:
    if not entry.quotes:
        return entry.summary
    quote = entry.quotes[0]
    return f"{entry.summary} {quote.place} “{_cut(quote.text, LONGEST_LINE)}”"


def _lines(rows: Iterable[tuple[str, str]]) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", min_width=16, max_width=34, overflow="fold")
    grid.add_column(overflow="fold")
    for label, text in rows:
        grid.add_row(Text(one_line(label)), Text(one_line(text)))
    return Padding(grid, (0, 0, 0, 2))


def _cut(text: str, longest: int) -> str:
    return shorten(text, longest, placeholder=" …")
