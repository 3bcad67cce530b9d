"""The folder of third-party documents that the files in labels/ point into."""

import json
from functools import cache
from pathlib import Path

from clauselab.documents.document import Document
from clauselab.documents.readers import read_document
from clauselab.documents.readers.html import from_markup
from clauselab.documents.readers.markdown import from_markdown
from clauselab.documents.text import as_typed
from clauselab.files import read_json, read_unpacked

NDA_PDFS = "kleister-nda"


def raw_text(folder: Path, source: str, id: str) -> str:
    """The text that a label's offsets index. labels/README.md lists the sources."""
    if source == NDA_PDFS:
        from pypdfium2 import PdfDocument

        pages = PdfDocument(folder / source / id)
        return "\n".join(page.get_textpage().get_text_range() for page in pages)
    return _records(folder, source)[id][0]


def document(folder: Path, source: str, id: str) -> Document:
    """The same, as clauselab would read it from a file."""
    if source == NDA_PDFS:
        return read_document(folder / source / id)
    text, format = _records(folder, source)[id]
    readers = {"html": from_markup, "markdown": from_markdown}
    return readers.get(format, Document)(as_typed(text))


@cache
def _records(folder: Path, source: str) -> dict[str, tuple[str, str]]:
    if source == "cuad":
        contracts = read_json(folder / "cuad" / "CUADv1.json.xz")[0]["data"]
        return {c["title"]: (c["paragraphs"][0]["context"], "text") for c in contracts}
    if source == "contractnli-train":
        records = read_json(folder / "contractnli" / "train_first50.json.xz")[0]["documents"]
    else:
        path = folder / f"{source if '/' in source else f'corpus/{source}'}.jsonl.xz"
        records = map(json.loads, read_unpacked(path).splitlines())
    return {str(r["id"]): (r["text"], r.get("format", "text")) for r in records}
