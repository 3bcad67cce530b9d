"""A report as Markdown, in which a contract's text cannot become markup."""

import re
from collections.abc import Iterable, Iterator
from typing import IO

from clauselab.batch.inputs import REPORT_MARK
from clauselab.exports.report import Fields, Heading, Part, Point, Remark, Tone
from clauselab.exports.terminal import one_line

SPECIAL = re.compile(
    r"""
      [\\`*_\[\]<>|~&$#!]             # emphasis, links, tags, tables, formulas and headings
    | ^[-+=]                          # what would start a list
    | :(?=//) | (?<=www)\. | @        # what would be linked automatically
    """,
    re.VERBOSE,
)
LIST_NUMBER = re.compile(r"^\s*+\d++(?=[.)](?: |$))")


def escape(text: str) -> str:
    return LIST_NUMBER.sub(r"\g<0>\\", SPECIAL.sub(r"\\\g<0>", text))


def write_markdown(parts: Iterable[Part], file: IO[bytes]) -> None:
    file.write(f"<!-- {REPORT_MARK} -->\n".encode())
    for part in parts:
        file.writelines(f"\n{block}\n".encode(errors="replace") for block in _blocks(part) if block)


def _blocks(part: Part) -> Iterator[str]:
    match part:
        case Heading(text, level):
            yield f"{'#' * level} {_plain(text)}"
        case Remark(text, tone):
            yield f"**{_plain(text)}**" if tone in (Tone.STRONG, Tone.FAILURE) else _plain(text)
        case Fields(rows):
            yield "\n".join(f"- **{_plain(label)}:** {_plain(text)}" for label, text in rows)
        case Point():
            yield f"### {_plain(part.title)}"
            status = part.status.capitalize() + (f", {part.risk} risk" if part.risk else "")
            yield f"{f'**{status}.**' if status else ''} {_plain(part.summary)}".strip()
            for quote in part.quotes:
                yield f"> “{_plain(quote.text)}”" + (quote.place and f" ({_plain(quote.place)})")
            if pieces := [(mark, escape(text)) for mark, text in part.redline]:
                yield "> " + "".join(f"<{m}>{text}</{m}>" if m else text for m, text in pieces)
            yield from _blocks(Fields(part.notes))


def _plain(text: str) -> str:
    return escape(one_line(text))
