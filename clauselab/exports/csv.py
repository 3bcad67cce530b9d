"""The rows of each file as one table, in the UTF-8 that Excel recognises."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from typing import IO

from clauselab.batch.task import FileResult
from clauselab.exports.terminal import visible

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_csv(header: Sequence[str], results: Iterable[FileResult], file: IO[bytes]) -> None:
    on_screen = file.isatty()
    writer = csv.writer(codecs.getwriter("utf-8" if on_screen else "utf-8-sig")(file))
    writer.writerow(header)
    for result in results:
        for row in result.rows():
            writer.writerow(
                inert(cell, on_screen) if isinstance(cell, str) else cell for cell in row
            )
        file.flush()


def inert(cell: str, on_screen: bool = False) -> str:
    """An apostrophe stops a spreadsheet from running the cell as a formula."""
    cell = "'" + cell if cell.lstrip().startswith(FORMULA_STARTS) else cell
    return visible(cell) if on_screen else cell
