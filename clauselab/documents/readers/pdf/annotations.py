"""Load a page together with what was typed, ticked and drawn over it."""

from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from clauselab.documents.readers.pdf.drawing import Handle

Rect = tuple[float, float, float, float]
"""Left, bottom, right and top, in PDF's own coordinates."""

DRAWN = (
    pdfium.FPDF_ANNOT_WIDGET,
    pdfium.FPDF_ANNOT_FREETEXT,
    pdfium.FPDF_ANNOT_SQUARE,
    pdfium.FPDF_ANNOT_LINE,
    pdfium.FPDF_ANNOT_INK,
    pdfium.FPDF_ANNOT_STAMP,
)
BUTTONS = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
NOT_SHOWN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW


class Annotated(NamedTuple):
    page: pypdfium2.PdfPage
    strikes: list[Rect]
    tick_boxes: list[tuple[Rect, bool]]


def load(pdf: pypdfium2.PdfDocument, index: int) -> Annotated:
    """Strikes and tick boxes are listed, and the other annotations become part of the page."""
    page = pdf[index]
    found = Annotated(page, [], [])
    is_drawn_on = False
    for number in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page, number)
        kind = pdfium.FPDFAnnot_GetSubtype(annotation)
        if pdfium.FPDFAnnot_GetFlags(annotation) & NOT_SHOWN:
            pass
        elif kind == pdfium.FPDF_ANNOT_STRIKEOUT:
            found.strikes.extend(_marked_areas(annotation))
        elif pdf.formenv and pdfium.FPDFAnnot_GetFormFieldType(pdf.formenv, annotation) in BUTTONS:
            found.tick_boxes.append((_rect(annotation), _is_ticked(pdf, annotation)))
            pdfium.FPDFAnnot_SetFlags(annotation, pdfium.FPDF_ANNOT_FLAG_HIDDEN)
        elif kind in DRAWN:
            is_drawn_on = True
            if not pdfium.FPDFAnnot_HasKey(annotation, b"AP") and kind == pdfium.FPDF_ANNOT_SQUARE:
                page.render(0.01)  # Only then does PDFium work out how it looks.
        pdfium.FPDFPage_CloseAnnot(annotation)
    if not is_drawn_on:
        return found
    if pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY) != pdfium.FLATTEN_SUCCESS:
        return found
    page.close()
    return found._replace(page=pdf[index])


def _is_ticked(pdf: pypdfium2.PdfDocument, annotation: Handle) -> bool:
    """A box shows its own state, and its field's value where it has none."""
    if not pdfium.FPDFAnnot_HasKey(annotation, b"AS"):
        return bool(pdfium.FPDFAnnot_IsChecked(pdf.formenv, annotation))
    state = (pdfium.FPDF_WCHAR * 8)()
    size = pdfium.FPDFAnnot_GetStringValue(annotation, b"AS", state, 16)
    return bytes(state)[:size].decode("utf-16-le") not in ("Off\0", "\0")


def _rect(annotation: Handle) -> Rect:
    rect = pdfium.FS_RECTF()
    pdfium.FPDFAnnot_GetRect(annotation, rect)
    (left, right), (bottom, top) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
    return left, bottom, right, top


def _marked_areas(annotation: Handle) -> list[Rect]:
    areas = []
    quad = pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        areas.append((min(xs), min(ys), max(xs), max(ys)))
    return areas or [_rect(annotation)]
