"""The folder of third-party documents that the files in labels/ point into."""

import csv
import html
import io
import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from clauselab.documents.document import Document
from clauselab.documents.readers import read_document
from clauselab.documents.readers.html import from_markup
from clauselab.documents.readers.markdown import from_markdown
from clauselab.documents.text import as_typed
from clauselab.files import read_json, read_unpacked

CUAD = "cuad/CUADv1.json.xz"
NDA_PDFS = "kleister-nda"
NDA_EVIDENCE = "contractnli-pairs"
EXCERPTS = NDA_EVIDENCE, "acord-clauses"
"""The sources whose records are single clauses, from which no parties can be read."""
NDA_TRAINING = "contractnli/train_first50.json.xz"
_NDA_FILES = {"contractnli-train": NDA_TRAINING, "contractnli-dev": "contractnli/dev.json.xz"}
_TAG = re.compile(r"</?[a-zA-Z][^>\n]*>")
_MARKDOWN = re.compile(  # pictures, the addresses of links, emphasis and escapes
    r"""!\[[^\]]*\]\([^)]*\) | \]\((?:[^()\n]|\([^()\n]*\))*\)? | [\[\]*\\\#]+
    | (?<!\w)_(?=[^_\s]) | (?<=[^_\s])_(?!\w)""",
    re.VERBOSE,
)


def raw_text(folder: Path, source: str, id: str) -> str:
    """The text that a label's offsets index. labels/README.md lists the sources."""
    if source == NDA_PDFS:
        from pypdfium2 import PdfDocument

        pages = PdfDocument(folder / source / id)
        return "\n".join(page.get_textpage().get_text_range() for page in pages)
    return _records(folder, source)[id][0]


def words_at(folder: Path, source: str, id: str, bounds: Sequence[int] | None) -> str:
    """The words between two offsets of the raw text, without their markup."""
    text, format = _records(folder, source)[id]
    words = text[slice(*bounds)] if bounds else ""
    if format != "text":
        words = html.unescape(_TAG.sub("", words))
    return " ".join((_MARKDOWN.sub("", words) if format == "markdown" else words).split())


def document(folder: Path, source: str, id: str) -> Document:
    """The same, as clauselab would read it from a file."""
    if source == NDA_PDFS:
        return read_document(folder / source / id)
    text, format = _records(folder, source)[id]
    if format == "tagged":
        text = _TAG.sub("", text)
    readers = {"html": from_markup, "markdown": from_markdown}
    return readers.get(format, Document)(as_typed(text))


def measuring_set(folder: Path, name: str) -> list[Any]:
    """The records of a set that people labelled, which is never trained on."""
    return _lines(folder / "measure" / f"{name}.jsonl.xz")


def nda_evidence_rows(folder: Path) -> list[dict[str, str]]:
    table = read_unpacked(folder / "contractnli" / "train_evidence_pairs.csv.xz").decode()
    return list(csv.DictReader(io.StringIO(table, newline="")))


def _lines(path: Path) -> list[Any]:
    return list(map(json.loads, read_unpacked(path).splitlines()))


@cache
def _records(folder: Path, source: str) -> dict[str, tuple[str, str]]:
    if source == "cuad":
        contracts = read_json(folder / CUAD)[0]["data"]
        return {c["title"]: (c["paragraphs"][0]["context"], "text") for c in contracts}
    if source == NDA_EVIDENCE:
        return {
            str(n): (row["concatenated_spans"], "text")
            for n, row in enumerate(nda_evidence_rows(folder))
        }
    if source in _NDA_FILES:
        records = read_json(folder / _NDA_FILES[source])[0]["documents"]
    else:
        path = folder / f"{source if '/' in source else f'corpus/{source}'}.jsonl.xz"
        records = _lines(path)
    if source == "claudette":
        return {r["id"]: (r["tagged_text"], "tagged") for r in records}
    return {str(r.get("id") or r["_id"]): (r["text"], r.get("format", "text")) for r in records}
