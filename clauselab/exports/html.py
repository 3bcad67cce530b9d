"""One page, with no scripts and nothing to fetch, that shows each clause in its contract."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import IO, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from clauselab.batch.inputs import REPORT_MARK
from clauselab.clauses.clause import Status
from clauselab.exports.report import NOT_MEASURED, Report
from clauselab.exports.terminal import visible
from clauselab.extraction.result import Result

OVERVIEW = ("Parties", "Effective Date", "Expiration Date", "Governing Law")


class Highlight(NamedTuple):
    """A stretch of text within which no quote starts or ends."""

    start: int
    text: str
    clauses: list[str]
    opens: list[str]


def write(report: Report, file: IO[bytes]) -> None:
    labels = report.labels
    write_page(
        "page.html",
        file,
        report=report,
        labels=labels,
        columns=[name for name in OVERVIEW if name in labels] or list(labels)[: len(OVERVIEW)],
        pieces=_pieces,
        footnote="" if all(clause.measured for clause in report.clauses) else NOT_MEASURED,
    )


def write_page(template: str, file: IO[bytes], **context: object) -> None:
    """Stream a template from this package. Its `mark` keeps the page from being read as input."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["visible"] = visible
    page = environment.get_template(template).generate(mark=REPORT_MARK, **context)
    file.writelines(part.encode() for part in page)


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
