"""A PDF's or a scan's pages, drawn. Like every parser, this runs in a worker process only."""

from contextlib import closing
from io import BytesIO
from pathlib import Path

import pypdfium2

from clauselab.documents.readers.kinds import FileKind, file_kind
from clauselab.documents.readers.picture import as_pdf

LONGER_SIDE = 2000
"""Pixels: sharp on a dense screen, whatever size the page claims to be."""
LETTER = (612.0, 792.0)


def page_sizes(path: Path) -> tuple[tuple[float, float], ...]:
    is_scan = file_kind(path) is FileKind.PICTURE
    with closing(pypdfium2.PdfDocument(as_pdf(path) if is_scan else path)) as pdf:
        return tuple(_size(pdf, index) for index in range(len(pdf)))


def _size(pdf: pypdfium2.PdfDocument, index: int) -> tuple[float, float]:
    try:
        width, height = pdf.get_page_size(index)
    except pypdfium2.PdfiumError:
        return LETTER  # The reader has already said that this page is damaged.
    return width, height


def draw(path: Path, page: int, rotation: int) -> bytes:
    """A 1-based page as PNG."""
    is_scan = file_kind(path) is FileKind.PICTURE
    with closing(pypdfium2.PdfDocument(as_pdf(path, page) if is_scan else path)) as pdf:
        pdf.init_forms()
        source, picture = pdf[0 if is_scan else page - 1], BytesIO()
        bitmap = source.render(LONGER_SIDE / max(source.get_size()), rotation)
        bitmap.to_pil().save(picture, "PNG", compress_level=1)
    return picture.getvalue()
