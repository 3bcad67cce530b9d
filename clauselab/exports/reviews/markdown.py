"""A review as Markdown, in which a contract's text cannot become markup."""

from collections.abc import Iterable, Iterator
from typing import IO

from clauselab.batch.inputs import REPORT_MARK
from clauselab.exports.markup import escape
from clauselab.exports.reviews.digest import Entry, groups, headline, inventory
from clauselab.exports.terminal import one_line
from clauselab.reviews.review import NOT_ADVICE, Review


def write(reviews: Iterable[Review], file: IO[bytes], rejected: bool) -> None:
    file.write(f"<!-- {REPORT_MARK} -->\n".encode())
    for review in reviews:
        file.writelines(
            f"\n{block}\n".encode(errors="replace") for block in _blocks(review, rejected)
        )


def _blocks(review: Review, rejected: bool) -> Iterator[str]:
    yield f"# Review of {_plain(review.source)}"
    yield f"*{NOT_ADVICE}*"
    yield f"**Failed:** {_plain(review.error)}" if review.error else f"**{headline(review)}**"
    if said := [*(f"Warning: {warning}" for warning in review.warnings), *review.assumptions]:
        yield _list(map(_plain, said))
    for group in groups(review, rejected):
        yield f"## {group.heading}"
        yield from (block for entry in group.entries for block in _entry(entry))
    for name, items in inventory(review):
        yield f"## {name}"
        yield _list(
            _plain(item.label + f" ({item.span.place})" * bool(item.span.place))
            + f": {_plain(item.span.text)}" * (name == "Obligations")
            for item in items
        )
    if review.transcript:
        yield "## Transcript"
        yield _list(f"`{s.tool}` {_plain(s.asked)} → {_plain(s.result)}" for s in review.transcript)


def _entry(entry: Entry) -> Iterator[str]:
    yield f"### {_plain(entry.title)}"
    risk = f", {entry.risk} risk" if entry.risk else ""
    yield f"**{entry.status.capitalize()}{risk}.** {_plain(entry.summary)}"
    for quote in entry.quotes:
        yield f"> “{_plain(quote.text)}”" + f" ({_plain(quote.place)})" * bool(quote.place)
    yield _list(f"**{note.label}:** {_plain(note.text)}" for note in entry.notes)


def _list(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _plain(text: str) -> str:
    return escape(one_line(text))
