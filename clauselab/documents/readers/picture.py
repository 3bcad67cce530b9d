"""Photos and scans, which become the pages of a PDF for its reader's OCR."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import SEEK_END, BytesIO
from itertools import islice
from pathlib import Path
from typing import IO

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter, ImageOps, ImageSequence

from clauselab.documents.document import Document
from clauselab.documents.readers import pdf
from clauselab.documents.readers.limits import ALL_PIXELS, PICTURE_PAGES, PIXELS
from clauselab.documents.readers.tools import scratch_file
from clauselab.errors import UnreadableError

log = logging.getLogger(__name__)

FORMATS = ("JPEG", "PNG", "TIFF")
DAMAGE = (OSError, SyntaxError, ValueError, TypeError, EOFError, LookupError)
PAGE_INCHES = 8.5
"""A picture's shorter side is taken to be this long, since the resolution it states is often 72."""
FEWEST_DOTS_PER_INCH = 120
MOST_PIXELS_KEPT = (5_000, 5_000)
SUBFILE_TYPE, THUMBNAIL = 254, 0x1
FEWEST_SCAN_BYTES = 1_000
FEWEST_LETTERS = ((100_000, 1_000), (350_000, 250), (700_000, 120), (PIXELS.most, 40))
"""For a picture of up to so many pixels to count as a scan. A signature's banner has some too."""
INK_CONTRAST = 14


def read(path: Path) -> Document:
    with scratch_file(as_pdf(path), ".pdf") as pages:
        return pdf.read(pages)


def as_pdf(path: Path, only_page: int | None = None) -> bytes:
    with _opened(path) as picture, closing(pypdfium2.PdfDocument.new()) as document:
        frames = _frames(picture)
        for frame in frames[only_page - 1 : only_page] if only_page else frames:
            log.debug("converting frame %d", frame)
            picture.seek(frame)
            _add_page(document, _as_shown(picture))
        document.save(saved := BytesIO())
    return saved.getvalue()


def may_be_scan(file: IO[bytes]) -> bool:
    """Whether it has a page's worth of marks the size of letters. This needs no OCR."""
    try:
        with _opened(file) as picture:
            if len(_frames(picture)) > 1:
                return True
            picture.seek(0)
            pixels = picture.width * picture.height
            picture.draft(None, (1_000, 1_000))
            letters = _count_letters(_as_shown(picture))
    except UnreadableError:
        return file.seek(0, SEEK_END) >= FEWEST_SCAN_BYTES
    return letters >= next(fewest for most, fewest in FEWEST_LETTERS if pixels <= most)


@contextmanager
def _opened(file: Path | IO[bytes]) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as picture:
            yield picture
    except Image.DecompressionBombError:
        raise PIXELS.refusal from None
    except DAMAGE:
        raise UnreadableError("the file is damaged, or is not a JPEG, PNG or TIFF") from None


def _frames(picture: Image.Image) -> list[int]:
    """Those that are pages. A phone's JPEG has previews and depth maps as further frames."""
    if picture.format != "TIFF":
        PIXELS.enforce(picture.width * picture.height)
        return [0]
    pages, pixels = [], 0
    for index, frame in enumerate(islice(ImageSequence.Iterator(picture), PICTURE_PAGES.most + 1)):
        pixels += frame.width * frame.height
        PICTURE_PAGES.enforce(index + 1)
        PIXELS.enforce(frame.width * frame.height)
        ALL_PIXELS.enforce(pixels)
        if not frame.getexif().get(SUBFILE_TYPE, 0) & THUMBNAIL:
            pages.append(index)
    return pages or [0]


def _as_shown(frame: Image.Image) -> Image.Image:
    """Upright, on white paper, and with square pixels, which a fax does not have."""
    across, down = frame.info.get("dpi", (1, 1))
    stretch = float(across) / float(down) if across and down else 1
    stored_size = frame.size
    picture = ImageOps.exif_transpose(frame)
    if picture.mode.startswith(("I", "F")):
        levels = np.asarray(picture, np.float32)
        picture = Image.fromarray((levels * (255 / max(levels.max(), 1))).astype(np.uint8))
    if picture.has_transparency_data:
        picture = picture.convert("RGBA")
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    picture = picture.convert("L" if picture.mode in ("1", "L") else "RGB")
    upright = picture.size == stored_size
    picture.thumbnail(MOST_PIXELS_KEPT)
    if upright and 1.2 < max(stretch, 1 / stretch) < 5:
        picture = picture.resize((picture.width, max(1, round(picture.height * stretch))))
    return picture


def _add_page(document: pypdfium2.PdfDocument, picture: Image.Image) -> None:
    dots_per_inch = max(min(picture.size) / PAGE_INCHES, FEWEST_DOTS_PER_INCH)
    width, height = (72 * side / dots_per_inch for side in picture.size)
    picture.save(jpeg := BytesIO(), "JPEG", quality=92)
    image = pypdfium2.PdfImage.new(document)
    image.load_jpeg(jpeg, inline=True)
    image.set_matrix(pypdfium2.PdfMatrix().scale(width, height))
    with closing(document.new_page(width, height)) as page:
        page.insert_obj(image)
        page.gen_content()


def _count_letters(picture: Image.Image) -> int:
    from scipy import ndimage

    grey = picture.convert("L")
    grey.thumbnail((1_600, 1_600))
    paper = np.asarray(grey.filter(ImageFilter.BoxBlur(12)), np.int16)
    contrast = paper - np.asarray(grey)
    if np.mean(contrast.astype(np.float32) ** 3) < 0:  # The ink is lighter than the paper.
        contrast = -contrast
    marks, _ = ndimage.label(contrast > INK_CONTRAST, np.ones((3, 3)))
    areas = np.bincount(marks.ravel())[1:]
    return int(np.count_nonzero((areas >= 6) & (areas <= 1_500)))
