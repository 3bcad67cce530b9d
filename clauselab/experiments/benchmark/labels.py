"""A team's own presence labels, from CSV or Parquet. docs/benchmark.md shows both layouts."""

import csv
import hashlib
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from clauselab.clauses.catalogue import Catalogue
from clauselab.documents.document import Document
from clauselab.documents.readers import read_document
from clauselab.errors import ClauselabError, UnreadableError
from clauselab.experiments.datasets import Dataset
from clauselab.extraction.labels import LabelledContract
from clauselab.extras import require
from clauselab.files import decode

SUFFIXES = (".csv", ".tsv", ".parquet")
ROLES = {
    "text": ("text", "contracttext", "context"),
    "file": ("file", "path", "filename", "filepath"),
    "title": ("title", "id", "contractid", "contract", "name"),
    "clause": ("clause", "clausetype", "category"),
    "label": ("label", "present", "hasclause"),
}
"""What a column may be called, less letter case, spaces and punctuation."""
ANSWERS = {
    **dict.fromkeys(("1", "1.0", "yes", "y", "true", "present"), True),
    **dict.fromkeys(("0", "0.0", "no", "n", "false", "absent"), False),
}
NOT_LABELLED = ("", "na", "n/a", "nan", "null")
EXCEL_CELL = 32_767

Row = tuple[int, Sequence[str]]
"""A row's number as a spreadsheet shows it, and its cells."""


def load_table(path: Path, catalogue: Catalogue) -> Dataset:
    """A label says nothing of where a clause is, so a present one's gold span is the whole text."""
    content = path.read_bytes()
    try:
        is_parquet = path.suffix.lower() == ".parquet"
        (_, header), *rows = _parquet_rows(content) if is_parquet else _csv_rows(content)
        contracts = _contracts(header, rows, path.parent, catalogue)
    except (ValueError, csv.Error, UnreadableError) as error:
        raise ClauselabError(f"{path}: {error}") from error
    texts = "".join(contract.document.digest for contract in contracts)
    return Dataset(contracts, hashlib.sha256(content + texts.encode()).hexdigest())


def _parquet_rows(content: bytes) -> list[Row]:
    require("benchmark")
    import pandas as pd

    frame = pd.read_parquet(io.BytesIO(content))
    frame = frame.reset_index(drop=not any(frame.index.names)).astype("string").fillna("")
    return list(enumerate([list(map(str, frame.columns)), *frame.to_numpy().tolist()]))


def _csv_rows(content: bytes) -> list[Row]:
    """The rows from the header on. The separator is whichever makes a header of the first row."""
    text = decode(content)
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    for number, line in enumerate(text.split("\n", 20)[:20], 1):
        for separator in ",;\t|":
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if len(cells) > 1 and {"text", "file"} & _columns(cells).keys():
                rest = io.StringIO(text.split("\n", number - 1)[-1])
                reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
                return list(enumerate(reader, number))
    return [(1, ())]


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _columns(header: Sequence[str]) -> dict[str, int]:
    keys = list(map(_key, header))
    found = {role: [keys.index(n) for n in names if n in keys] for role, names in ROLES.items()}
    return {role: places[0] for role, places in found.items() if places}


def _contracts(
    header: Sequence[str], rows: Sequence[Row], folder: Path, catalogue: Catalogue
) -> tuple[LabelledContract, ...]:
    columns = _columns(header)
    if not {"text", "file"} & columns.keys():
        raise ValueError('no header has a "text" or a "file" column, to say what each contract is')
    rows = [(number, cells) for number, cells in rows if any(map(str.strip, cells))]
    for number, cells in rows:
        if len(cells) < len(header) or any(map(str.strip, cells[len(header) :])):
            raise ValueError(f"row {number} has {len(cells)} cells, and the header {len(header)}")
    spellings = {_key(clause.name): clause.name for clause in catalogue}
    contracts: dict[str, tuple[str, Document, dict[str, bool]]] = {}
    for number, cells, written, label in _labels(header, rows, columns, spellings):
        text, file, title = (
            cells[columns[role]] if role in columns else "" for role in ("text", "file", "title")
        )
        source = " ".join(text.split()) or file.strip()
        try:
            if source not in contracts:
                title = title.strip() or file.strip() or f"row {number}"
                contracts[source] = title, _document(text, file.strip(), folder), {}
            name = spellings.setdefault(_key(written), " ".join(written.split()))
            if not name or label not in ANSWERS:
                raise ValueError(f"{name or 'a nameless type'} is {label!r}; write yes or no")
            if contracts[source][2].setdefault(name, ANSWERS[label]) != ANSWERS[label]:
                raise ValueError(f"this contract is labelled both yes and no for {name}")
        except (ValueError, ClauselabError) as error:
            raise ValueError(f"row {number}: {error}") from error
    if not contracts:
        raise ValueError('no labels: give each clause type a column, or use "clause" and "label"')
    return tuple(
        LabelledContract(
            n, title, d, {k: (d.span(0, len(d.text)),) if yes else () for k, yes in labels.items()}
        )
        for n, (title, d, labels) in enumerate(contracts.values(), 1)
    )


def _labels(
    header: Sequence[str], rows: Sequence[Row], columns: dict[str, int], known: dict[str, str]
) -> Iterator[tuple[int, Sequence[str], str, str]]:
    """Each label with its row and its clause type. Columns of notes are passed over."""

    def folded(cell: str) -> str:
        return cell.strip().casefold()

    def holds_labels(place: int) -> bool:
        filled = [c for _, cells in rows if (c := folded(cells[place])) not in NOT_LABELLED]
        mostly = 2 * sum(cell in ANSWERS for cell in filled) > len(filled)
        return bool(_key(header[place])) and (mostly or _key(header[place]) in known)

    is_long = "clause" in columns and "label" in columns
    places = [p for p in range(len(header)) if p not in columns.values() and holds_labels(p)]
    for number, cells in rows:
        for place in [columns["label"]] if is_long else places:
            name = cells[columns["clause"]] if is_long else header[place]
            if folded(cells[place]) not in NOT_LABELLED:
                yield number, cells, name, folded(cells[place])


def _document(text: str, file: str, folder: Path) -> Document:
    if len(text) == EXCEL_CELL:
        raise ValueError('the text stops at the limit of an Excel cell; use a "file" column')
    if text.strip():
        return Document(text)
    if not file:
        raise ValueError("it has no contract")
    document = read_document(folder / file)
    if not document.complete:
        raise ValueError(f"{file} was not read in full: {'; '.join(document.warnings)}")
    return document
