"""Time every feature through the command line, Python and the workbench, at two sizes.

python benchmarks/product.py

Each time runs from a Word file to the result. A command pays for its start-up; Python and the
workbench are already running. No text is used twice, so no cache can answer.
"""

import compileall
import sys
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import CLAUSELAB, ROOT, measure, publish, seconds

sys.path.append(str(ROOT))

import clauselab
from clauselab.exports.comparison import write_comparison
from clauselab.exports.formats import ComparisonFormat, Format, ReviewFormat
from clauselab.exports.redline import write_redline
from clauselab.exports.results import write_results
from clauselab.exports.results.stream import ResultStream
from clauselab.exports.reviews import write_reviews
from clauselab.extraction.settings import Settings
from tests.support.docx import docx, paragraph, run
from tests.web.support import EXAMPLES, FLAWED, Client, serving

SIZES = (20_000, 200_000)
"""Characters: about 7 and 70 pages."""
EDIT_EVERY = 10
"""Paragraphs, in the later of two versions."""
_SERIAL = count()


@dataclass(frozen=True)
class Feature:
    name: str
    command: str
    call: Callable[..., object]
    job: str
    download: str

    def by_command(self, files: list[Path]) -> float:
        verb, *options = self.command.split()
        placed = (files[0].with_name(word) if "." in word else word for word in options)
        return measure(CLAUSELAB, verb, *files, *placed).seconds

    def in_python(self, files: list[Path]) -> float:
        return seconds(self.call, *files)

    def on_the_web(self, files: list[Path], web: Client) -> float:
        return seconds(lambda: web.get(f"{web.run(files, kind=self.job)}/{self.download}"))


def _workbook(file: Path) -> None:
    stream = ResultStream(clauselab.extract(file), Settings.choose().clauses)
    write_results(stream, Format.XLSX, BytesIO())


def _report(file: Path) -> None:
    write_reviews(clauselab.review(file), ReviewFormat.MARKDOWN, BytesIO())


def _redline(file: Path) -> None:
    [review] = clauselab.review(file)
    write_redline(file, clauselab.read_document(file), review.findings, file.with_name("out.docx"))


def _page(old: Path, new: Path) -> None:
    write_comparison(clauselab.compare(old, new), ComparisonFormat.HTML, BytesIO())


FEATURES = (
    Feature("Text", "text", clauselab.read_document, "extract", "files/1/text"),
    Feature("Extract", "extract --format jsonl", clauselab.extract, "extract", "downloads/json"),
    Feature("… as XLSX", "extract --output out.xlsx", _workbook, "extract", "downloads/xlsx"),
    Feature("Review", "review --format jsonl", clauselab.review, "review", "downloads/json"),
    Feature("… as Markdown", "review --output out.md", _report, "review", "downloads/markdown"),
    Feature("… as a redline", "review --redline out.docx", _redline, "review", "downloads/redline"),
    Feature("Compare", "compare --format json", clauselab.compare, "compare", "downloads/json"),
    Feature("… as HTML", "compare --output out.html", _page, "compare", "downloads/html"),
)


def write_inputs(feature: Feature, characters: int, folder: Path) -> list[Path]:
    """The example contracts end to end, and for a comparison an edited copy too."""
    paths = dict.fromkeys([FLAWED, *sorted(EXAMPLES.glob("contracts/*.txt"))])
    once = "\n\n".join(path.read_text(encoding="utf-8") for path in paths)
    text = "\n\n".join([once] * (characters // len(once) + 1))[:characters]
    old = [*(" ".join(block.split()) for block in text.split("\n\n")), f"Copy {next(_SERIAL)}."]
    new = [p if n % EDIT_EVERY else p.replace(" the ", " any ", 1) for n, p in enumerate(old, 1)]
    versions = {folder / "old.docx": old}
    if feature.job == "compare":
        versions[folder / "new.docx"] = new
    for path, paragraphs in versions.items():
        path.write_bytes(docx("".join(paragraph(run(escape(words))) for words in paragraphs)))
    return list(versions)


def row(feature: Feature, web: Client, folder: Path) -> list[str]:
    warm = (feature.in_python, lambda files: feature.on_the_web(files, web))
    for way in warm:
        way(write_inputs(feature, SIZES[0] // 10, folder))
    ways = (feature.by_command, *warm)
    times = (way(write_inputs(feature, size, folder)) for way in ways for size in SIZES)
    return [feature.name, *(f"{time:.2f}" for time in times)]


def main() -> None:
    compileall.compile_dir(ROOT / "clauselab", quiet=1)  # As an installation does.
    with TemporaryDirectory() as scratch, serving(Path(scratch), quick=False) as web:
        rows = [row(feature, web, Path(scratch)) for feature in FEATURES]
    ways = ("Command", "Python", "Workbench")
    header = ["Seconds", *(f"{way}, {size // 1000} kB" for way in ways for size in SIZES)]
    publish("product", header, rows, characters=SIZES)


if __name__ == "__main__":
    main()
