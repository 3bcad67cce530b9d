"""A table for each file, to be read in a terminal."""

import sys
from collections.abc import Iterator, Mapping
from typing import IO

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from clauselab.clauses.answer import Answer
from clauselab.clauses.clause import Status
from clauselab.exports.console import draw
from clauselab.exports.results.stream import NOT_MEASURED, ResultStream
from clauselab.exports.terminal import one_line
from clauselab.extraction.result import Passage, Result, Verdict

FEW_CLAUSES = 5
"""Up to this many types, every quote is shown whole."""
LONGEST_QUOTE = 220


def write(stream: ResultStream, file: IO[bytes]) -> None:
    labels, shown = stream.labels, False
    for result in stream.results:
        # A failure is on standard error already, where whoever reads standard output will see it.
        if result.clauses or file is not getattr(sys.stdout, "buffer", None):
            draw([*([""] if shown else []), *_parts(result, labels)], file)
            shown = True
    if shown and not all(clause.measured for clause in stream.clauses):
        file.write(f"\n{NOT_MEASURED}\n".encode())


def _parts(result: Result, labels: Mapping[str, str]) -> Iterator[RenderableType]:
    yield Text(one_line(result.source), "bold underline")
    if result.error:
        yield Text(f"Failed: {one_line(result.error)}", "red")
    for warning in result.warnings:
        yield Text(f"Warning: {one_line(warning)}", "yellow")
    verdicts = {one_line(labels[name]): result.clauses[name] for name in labels if result.clauses}
    table = Table(box=box.HORIZONTALS, show_lines=True, pad_edge=False, border_style="dim")
    table.add_column("Clause", max_width=20, overflow="fold")
    table.add_column("What it says", ratio=1, overflow="fold")
    table.add_column("Where", max_width=14, overflow="fold")
    table.add_column("Conf.", justify="right", no_wrap=True)
    table.expand = True
    for label, verdict in verdicts.items():
        if verdict.spans or verdict.candidates:
            _add_rows(table, label, verdict, whole=len(labels) <= FEW_CLAUSES)
    if table.rows:
        yield table
    for status, heading in ((Status.ABSENT, "Not found"), (Status.UNKNOWN, "Unknown")):
        names = [label for label, verdict in verdicts.items() if verdict.status is status]
        if names:
            listed = "every clause type" if len(names) == len(labels) > 1 else ", ".join(names)
            yield Text.assemble((f"{heading}: ", "bold"), (listed, "dim"))


def _add_rows(table: Table, label: str, verdict: Verdict, whole: bool) -> None:
    name = Text(label, "bold")
    if verdict.status is not Status.FOUND:
        name.append(f"\n({verdict.status})", "not bold yellow")
    spans = verdict.spans if whole else verdict.spans[:1]
    others = [span for span in verdict.candidates or () if span not in spans]
    for index, span in enumerate([*spans, *others]):
        lines = [_quote(span, whole)]
        if span not in verdict.spans:
            lines[0] = Text.assemble(("candidate: ", "dim"), lines[0])
        if index == 0 and (answer := verdict.answer):
            lines[0].stylize("dim")
            says_no_more = one_line(span.text) in answer.text and not whole
            lines = _answer(answer) + ([] if says_no_more else lines)
        if index == 0 and not others and (more := len(verdict.spans) - len(spans)):
            lines[-1].append(f" [+{more} more]", "not bold dim")
        cells = Text("\n").join(lines), Text(one_line(span.place)), f"{span.confidence:.0%}"
        table.add_row("" if index else name, *cells)


def _answer(answer: Answer) -> list[Text]:
    notes = [answer.working, answer.notice_by and f"give notice by {answer.notice_by}"]
    return [
        Text(one_line(answer.text), "bold cyan"),
        *(Text(one_line(note)) for note in notes if note),
        *(Text(f"check: {one_line(flag)}", "yellow") for flag in answer.flags),
    ]


def _quote(span: Passage, whole: bool) -> Text:
    text = one_line(span.text)
    if not whole and len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE].rsplit(" ", 1)[0] + " …"
    return Text(text)
