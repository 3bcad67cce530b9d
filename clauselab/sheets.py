"""The cells of a spreadsheet that a user saved, as text."""

import csv
import io
from pathlib import Path
from zipfile import BadZipFile

from clauselab.errors import UnreadableError, UsageError
from clauselab.files import read_text

WORKBOOKS = ".xlsx", ".xlsm"
SUFFIXES = (*WORKBOOKS, ".csv", ".tsv")
MOST_CELLS = 5_000_000

Rows = list[list[str]]


def read_sheets(path: Path) -> dict[str, Rows]:
    """Each visible sheet by its name, without empty rows. A CSV file is one sheet."""
    is_workbook = path.suffix.lower() in WORKBOOKS
    sheets = _workbook(path) if is_workbook else {path.stem: _separated(path)}
    return {name: [row for row in rows if any(row)] for name, rows in sheets.items()}


def _workbook(path: Path) -> dict[str, Rows]:
    from openpyxl import load_workbook

    sheets, cells = dict[str, Rows](), 0
    try:
        book = load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()
            for row in sheet.iter_rows(values_only=True):
                if (cells := cells + len(row)) > MOST_CELLS:
                    raise UnreadableError(f"{path}: it has over {MOST_CELLS:,} cells")
                texts = ["" if cell is None else str(cell).strip() for cell in row]
                sheets.setdefault(sheet.title, []).append(texts)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror or 'it is not a workbook'}") from error
    except (BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise UsageError(f"{path}: it is not a whole, unlocked Excel workbook") from error
    return sheets


def _separated(path: Path) -> Rows:
    """Excel separates cells with a semicolon wherever a comma marks decimals."""
    text = read_text(path)
    first = next(filter(str.strip, text.splitlines()), "")
    separator = max("\t;,", key=lambda each: len(next(csv.reader([first], delimiter=each), [])))
    try:
        rows = csv.reader(io.StringIO(text), delimiter=separator)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise UsageError(f"{path}: it is not a table: {error}") from error
