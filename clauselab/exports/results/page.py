"""One page, with no scripts and nothing to fetch, that shows each clause in its contract."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import IO, NamedTuple

from clauselab.clauses.clause import Status
from clauselab.exports.html import write_page
from clauselab.exports.results.stream import NOT_MEASURED, ResultStream
from clauselab.extraction.result import Result

OVERVIEW = ("Parties", "Effective Date", "Expiration Date", "Governing Law")


class Highlight(NamedTuple):
    """A stretch of text within which no quote starts or ends."""

    start: int
    text: str
    clauses: list[str]
    opens: list[str]


def write(stream: ResultStream, file: IO[bytes]) -> None:
    labels = stream.labels
    write_page(
        "results/page.html",
        file,
        stream=stream,
        labels=labels,
        columns=[name for name in OVERVIEW if name in labels] or list(labels)[: len(OVERVIEW)],
        pieces=_pieces,
        footnote="" if all(clause.measured for clause in stream.clauses) else NOT_MEASURED,
    )


def _pieces(result: Result, labels: Mapping[str, str]) -> Iterator[Highlight]:
    """Quotes of different types overlap, and HTML's elements cannot."""
    text = (result.text or "").replace("\f", "\n")
    starting: dict[int, list[str]] = defaultdict(list)
    ending: dict[int, list[str]] = defaultdict(list)
    for name, verdict in result.clauses.items():
        label = labels[name] + (" (unsure)" if verdict.status is Status.UNSURE else "")
        for span in verdict.spans:
            starting[span.start].append(label)
            ending[span.end].append(label)
    inside: list[str] = []
    for start, end in pairwise(sorted({0, *starting, *ending, len(text)})):
        inside = [label for label in inside if label not in ending[start]] + starting[start]
        yield Highlight(start, text[start:end], inside, starting[start])
