"""A row for each quote, in the UTF-8 that Excel recognises."""

import codecs
import csv
from typing import IO

from clauselab.exports.results.stream import ResultStream
from clauselab.exports.terminal import visible
from clauselab.extraction.result import QuoteRow

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write(stream: ResultStream, file: IO[bytes]) -> None:
    on_screen = file.isatty()
    writer = csv.writer(codecs.getwriter("utf-8" if on_screen else "utf-8-sig")(file))
    writer.writerow(QuoteRow._fields)
    for result in stream.results:
        for row in result.rows():
            writer.writerow(
                inert(cell, on_screen) if isinstance(cell, str) else cell for cell in row
            )
        file.flush()


def inert(cell: str, on_screen: bool = False) -> str:
    """An apostrophe stops a spreadsheet from running the cell as a formula."""
    cell = "'" + cell if cell.lstrip().startswith(FORMULA_STARTS) else cell
    return visible(cell) if on_screen else cell
