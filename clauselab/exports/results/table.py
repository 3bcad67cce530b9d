"""A table for each file, to be read in a terminal."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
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
LONGEST_QUOTE = 100
MOST_LISTED = 45
HEADINGS = {Status.UNSURE: "Unsure", Status.ABSENT: "Not found", Status.UNKNOWN: "Unknown"}
WORTH_SHOWING = 0.1
"""A quote with less confidence is a guess, and is shown only as a candidate."""


def write(stream: ResultStream, file: IO[bytes]) -> None:
    shown = False
    for result in stream.results:
        # A failure is on standard error already, where whoever reads standard output will see it.
        if result.clauses or file is not getattr(sys.stdout, "buffer", None):
            draw([*([""] if shown else []), *_parts(result, stream)], file)
            shown = True
    if shown and not all(clause.measured for clause in stream.clauses):
        file.write(f"\n{NOT_MEASURED}\n".encode())


def _parts(result: Result, stream: ResultStream) -> Iterator[RenderableType]:
    yield Text(one_line(result.source), "bold underline")
    if result.error:
        yield Text(f"Failed: {one_line(result.error)}", "red")
    for warning in result.warnings:
        yield Text(f"Warning: {one_line(warning)}", "yellow")
    labels = {name: one_line(label) for name, label in stream.labels.items() if result.clauses}
    is_long, groups = len(labels) > FEW_CLAUSES, {c.name: c.group for c in stream.clauses}
    quoted, listed = defaultdict[str, list[str]](list), defaultdict[Status, list[str]](list)
    for name, label in labels.items():
        verdict = result.clauses[name]
        if verdict.answer or verdict.candidates or _is_worth_quoting(verdict, is_long):
            quoted[groups[name] if is_long else ""].append(name)
        else:
            listed[verdict.status].append(label)
    if quoted:
        yield _table(result, quoted, labels, whole=not is_long)
    for status, heading in HEADINGS.items():
        if names := listed[status]:
            yield Text.assemble((f"{heading}: ", "bold"), (_listing(names, len(labels)), "dim"))


def _is_worth_quoting(verdict: Verdict, is_long: bool) -> bool:
    if verdict.status is Status.FOUND:
        return True
    return not is_long and any(span.confidence >= WORTH_SHOWING for span in verdict.spans)


def _table(
    result: Result, groups: Mapping[str, Sequence[str]], labels: Mapping[str, str], whole: bool
) -> Table:
    table = Table(box=box.HORIZONTALS, pad_edge=False, border_style="dim", expand=True)
    table.add_column("Clause", max_width=24, overflow="fold")
    table.add_column("What it says", ratio=1, overflow="fold")
    table.add_column("Where", max_width=14, overflow="fold")
    table.add_column("Conf.", justify="right", no_wrap=True)
    for group, names in groups.items():
        if group:
            table.add_row(Text(group.upper(), "dim"))
        for name in names:
            _add_rows(table, labels[name], result.clauses[name], whole)
            if whole or name == names[-1]:
                table.add_section()
    return table


def _listing(names: Sequence[str], total: int) -> str:
    if len(names) == total > 1:
        return "every clause type"
    if len(names) > MOST_LISTED:
        return f"{len(names)} other clause types, which every other --format lists"
    return ", ".join(names)


def _add_rows(table: Table, label: str, verdict: Verdict, whole: bool) -> None:
    name = Text(label, "bold")
    if verdict.status is not Status.FOUND:
        name.append(f"\n({verdict.status})", "not bold yellow")
    further = [span for span in verdict.spans[1:] if whole and span.confidence >= WORTH_SHOWING]
    spans = [*verdict.spans[:1], *further]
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
