"""A report as one page, with no scripts and nothing to fetch."""

from collections.abc import Iterable
from pathlib import Path
from typing import IO

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from clauselab.batch.inputs import REPORT_MARK
from clauselab.exports.report import Part
from clauselab.exports.terminal import one_line, visible


def write_html(title: str, parts: Iterable[Part], file: IO[bytes]) -> None:
    write_page("report.html", file, title=title, parts=parts)


def write_page(template: str, file: IO[bytes], **context: object) -> None:
    """Stream a template from this package. Its `mark` keeps the page from being read as input."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"visible": visible, "one_line": one_line}
    environment.tests["a"] = lambda part, kind: type(part).__name__ == kind
    page = environment.get_template(template).generate(mark=REPORT_MARK, **context)
    file.writelines(part.encode() for part in page)
