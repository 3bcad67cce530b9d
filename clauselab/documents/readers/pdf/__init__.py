"""PDF: each page from its text layer where that can be trusted, and otherwise by OCR."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from clauselab.documents.document import Document
from clauselab.documents.readers.limits import CHARACTERS, PAGES
from clauselab.documents.readers.paragraphs import HIDDEN, STRUCK
from clauselab.documents.readers.pdf.annotations import Annotated, load
from clauselab.documents.readers.pdf.cells import with_tables
from clauselab.documents.readers.pdf.certificates import without_certificates
from clauselab.documents.readers.pdf.drawing import Drawing
from clauselab.documents.readers.pdf.layer import TextLayer
from clauselab.documents.readers.pdf.legibility import hides_text, is_gibberish
from clauselab.documents.readers.pdf.margins import without_line_numbers
from clauselab.documents.readers.pdf.notes import note_marks
from clauselab.documents.readers.pdf.ocr import recognise
from clauselab.documents.readers.pdf.order import reading_order, without_gaps
from clauselab.documents.readers.pdf.page import GAP, Line, Page
from clauselab.documents.readers.pdf.paragraphs import assemble
from clauselab.documents.readers.pdf.running import without_running_lines
from clauselab.documents.readers.pdf.ticks import EMPTY, TICKED, drawn_boxes, symbols, with_boxes
from clauselab.documents.readers.pdf.unseen import covered, struck
from clauselab.errors import UnreadableError

log = logging.getLogger(__name__)

BLANK = Page((), 1, 1)


def read(path: Path) -> Document:
    pages: list[Page] = []
    scanned: list[int] = []
    unread: dict[str, list[int]] = defaultdict(list)
    characters = 0
    with closing(_open(path)) as pdf:
        PAGES.enforce(len(pdf))
        for number in range(1, len(pdf) + 1):
            log.debug("reading page %d", number)
            page = BLANK
            try:
                source = load(pdf, number - 1)
                with closing(source.page):
                    page, needs_ocr = _read_layer(source)
                    if needs_ocr:
                        page = _combine(page, recognise(source.page))
                        scanned.append(number)
            except pypdfium2.PdfiumError:
                unread["the file is damaged there"].append(number)
            except UnreadableError as error:
                unread[str(error)].append(number)
            pages.append(page)
            characters += sum(len(line.text) for line in page.lines)
            CHARACTERS.enforce(characters)
        attachments = _attached_documents(pdf)
    pages, certificates = without_certificates(pages)
    pages = without_running_lines(without_line_numbers(pages))
    body = with_tables([p._replace(lines=without_gaps(reading_order(p.lines))) for p in pages])
    warnings = [f"{_name(numbers)} could not be read: {why}" for why, numbers in unread.items()]
    warnings += sorted({warning for page in pages for warning in page.warnings})
    if certificates:
        warnings.append(f"the e-signature record on {_name(certificates)} was left out")
    if scanned:
        warnings.append(f"{_name(scanned)} came from OCR; check names and figures")
    if attachments:
        warnings.append(f"attached files were not read; save them first: {', '.join(attachments)}")
    return replace(assemble(body), warnings=tuple(warnings), complete=not (unread or attachments))


def _open(path: Path) -> pypdfium2.PdfDocument:
    try:
        pdf = pypdfium2.PdfDocument(path.open("rb"), autoclose=True)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableError("the PDF is locked; save a copy without its password") from None
        raise UnreadableError("the file is damaged, or is not a PDF") from None
    if pdf.get_formtype() == pdfium.FORMTYPE_XFA_FULL:
        pdf.close()
        raise UnreadableError("this is an XFA form; print it to a new PDF from Adobe Reader")
    if pdf.get_formtype() == pdfium.FORMTYPE_ACRO_FORM:
        pdf.init_forms()
    return pdf


def _attached_documents(pdf: pypdfium2.PdfDocument) -> list[str]:
    names = [pdf.get_attachment(index).get_name() for index in range(pdf.count_attachments())]
    return [name for name in names if name.lower().endswith((".pdf", ".docx", ".doc"))]


def _read_layer(source: Annotated) -> tuple[Page, bool]:
    """What the text layer gives, and whether the page shows more than that."""
    layer = TextLayer(source.page)
    if is_gibberish(layer.text):
        return BLANK, True
    drawing = Drawing(source.page, layer)
    strikes = [Line("", *layer.upright(*rect)) for rect in source.strikes]
    left_out = {STRUCK: struck(layer, drawing.rules, strikes), HIDDEN: covered(layer, drawing)}
    warnings = [why for why, own in left_out.items() if any(layer.text[at].isalnum() for at in own)]
    gaps = {offset: GAP for why in warnings for offset in left_out[why]}
    layer.change(symbols(layer) | note_marks(layer) | gaps)
    page = layer.page(drawing.rules)
    boxes = [
        Line(TICKED if is_ticked else EMPTY, *layer.upright(*rect))
        for rect, is_ticked in source.tick_boxes
    ]
    lines = with_boxes(page.lines, boxes or drawn_boxes(layer, drawing), layer)
    return page._replace(lines=lines, warnings=warnings), hides_text(drawing, layer, page)


def _combine(typed: Page, scanned: Page) -> Page:
    """Prefer the text layer, which is exact, wherever it holds the whole of a line."""
    if typed.rotation != scanned.rotation:
        return scanned
    lines = []
    for line in scanned.lines:
        same = [other for other in typed.lines if other.touches(line) and other.is_level_with(line)]
        lines += same if sum(len(other.text) for other in same) > 0.8 * len(line.text) else [line]
    missed = [line for line in typed.lines if not any(map(line.touches, lines))]
    warnings = [*typed.warnings, *scanned.warnings]
    return scanned._replace(lines=list(dict.fromkeys(lines + missed)), warnings=warnings)


def _name(numbers: Sequence[int]) -> str:
    """Such as "pages 1-3, 7"."""
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    ]
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"pages {ranges}" if numbers[1:] else f"page {ranges}"
