"""A user's list of questions: a text file with one on each line, or a column of a sheet."""

import re
from pathlib import Path

from clauselab.documents.text import as_typed, tidy
from clauselab.errors import UnreadableError, UsageError
from clauselab.files import read_text
from clauselab.sheets import SUFFIXES, Rows, read_sheets

_HEADER = re.compile(r"(?i)(?:(?:our|the|my) )?questions?(?: text| to ask)?:?")
_LIST_MARK = re.compile(r"^(?:[-*•·▪◦–]|\(?(?:Q\s?)?\d{1,3}[.):]|\(?[a-z]\))\s+")
_DOCUMENTS = ".docx", ".doc", ".odt", ".rtf", ".pdf", ".html"


def read_questions(path: Path) -> list[str]:
    """Bullets and numbers are dropped, and so are lines that begin with "#"."""
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise UsageError(f"{path}: save it as .xlsx or .csv")
    if path.suffix.lower() in SUFFIXES:
        lines = _from_sheet(path)
    elif path.suffix.lower() in _DOCUMENTS:
        lines = _from_document(path)
    else:
        lines = read_text(path).splitlines()
    typed = (_LIST_MARK.sub("", tidy(as_typed(line))) for line in lines)
    questions = [q for q in typed if q and not q.startswith("#") and not _HEADER.fullmatch(q)]
    if not questions:
        raise UsageError(f"{path} lists no question: put one on each line")
    return questions


def _from_document(path: Path) -> list[str]:
    from clauselab.documents.readers import read_document

    try:
        return read_document(path).text.splitlines()
    except UnreadableError as error:
        raise UsageError(f"{path}: {error}") from error


def _from_sheet(path: Path) -> list[str]:
    """The column headed "Question" in any sheet, or else the first sheet's wordiest."""
    sheets = [rows for rows in read_sheets(path).values() if rows]
    if not sheets:
        return []
    rows = sheets[0]
    if path.suffix.lower() == ".csv" and _is_one_column(rows):
        return [line.strip('"') for line in read_text(path).splitlines()]
    for sheet in sheets:
        for at, row in enumerate(sheet[:10]):
            for column in (column for column, cell in enumerate(row) if _HEADER.fullmatch(cell)):
                return _column(sheet[at + 1 :], column)
    if len(rows) == 1:
        return [cell for cell in rows[0] if cell.endswith("?")] or rows[0]
    columns = (_column(rows, column) for column in range(max(map(len, rows))))
    return max(columns, key=lambda cells: (sum("?" in c for c in cells), len("".join(cells))))


def _is_one_column(rows: Rows) -> bool:
    """Typed by hand, a list has no quotes round its commas: each line is then one sentence."""
    is_sentence = (len(row[0].split()) > 2 and "?" not in "".join(row[:-1]) for row in rows)
    return max(map(len, rows)) > 1 and (len(rows[0]) == 1 or all(is_sentence))


def _column(rows: Rows, column: int) -> list[str]:
    return [row[column] for row in rows if column < len(row)]
