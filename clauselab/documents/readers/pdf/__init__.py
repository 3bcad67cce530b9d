from pathlib import Path

import pypdfium2

from clauselab.documents.document import Document


def read(path: Path) -> Document:
    text, starts = "", []
    for page in pypdfium2.PdfDocument(path):
        starts.append(len(text))
        raw = page.get_textpage().get_text_range().replace("\xa0", " ").replace("\ufffe", "-")
        lines = [" ".join(line.split()) for line in raw.splitlines() if line.strip()]
        full = 0.8 * max(map(len, lines), default=0)
        text += "".join(line + (" " if len(line) > full else "\n\n") for line in lines)
    return Document(text, page_starts=tuple(starts))
