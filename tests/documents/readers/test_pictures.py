import shutil
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageOps

from clauselab import ClauselabError
from clauselab.documents.readers.picture import may_be_scan
from tests.support.containers import logo, saved, scan

TEXT = "This Agreement is governed by the laws of Utah, and binds the parties for two years."
PAGE = scan(TEXT)
ORIENTATION = 274
needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")


def mirrored_by_a_phone():
    exif = Image.Exif()
    exif[ORIENTATION] = 5
    return saved(PAGE.transpose(Image.Transpose.TRANSPOSE), "JPEG", exif=exif)


def ink_on_nothing():
    picture = Image.new("RGBA", PAGE.size, "black")
    picture.putalpha(ImageOps.invert(PAGE))
    return saved(picture, "PNG")


@needs_tesseract
@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.jpg", mirrored_by_a_phone),
        ("a.png", ink_on_nothing),
        ("a.png", lambda: saved(Image.fromarray(np.asarray(PAGE, np.uint16) * 200 + 999), "PNG")),
        ("a.pdf", lambda: saved(PAGE.convert("CMYK"), "JPEG")),
    ],
)
def test_a_picture_is_read_as_it_is_shown(read, name, make):
    document = read(name, make())
    assert (document.text, "OCR" in document.warnings[0]) == (f"{TEXT}\n", True)


@needs_tesseract
def test_each_frame_of_a_tiff_is_a_page(read):
    more = [scan("The Buyer shall pay within thirty days.")]
    document = read("a.tif", saved(PAGE, "TIFF", save_all=True, append_images=more))
    assert [document.page_at(document.text.index(word)) for word in ("Utah", "Buyer")] == [1, 2]


def tiff(pages, size=(8, 8)):
    first, *more = [Image.new("1", size)] * pages
    return saved(first, "TIFF", save_all=True, append_images=more, compression="group4")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: tiff(501), "500 pages"),
        (lambda: tiff(1, (11_000, 11_000)), "120 million pixels"),
        (lambda: saved(Image.new("1", (14_000, 14_000)), "PNG"), "120 million pixels"),
        (lambda: saved(PAGE, "JPEG")[:9_000], "damaged"),
        (lambda: tiff(3)[:-100], "damaged"),
        (lambda: tiff(3)[: len(tiff(2))], "damaged"),
    ],
)
def test_a_picture_that_is_too_large_or_cut_short_is_refused(read, make, cause):
    with pytest.raises(ClauselabError, match=cause):
        read("a.tif", make())


def test_a_phones_own_format_says_what_to_do(read):
    with pytest.raises(ClauselabError, match="save it as JPEG or PNG"):
        read("a.HEIC", b"\0\0\0\x18ftypheic")


def test_a_poor_or_damaged_scan_is_not_taken_for_a_logo():
    page = scan(f"{TEXT}\n" * 8)
    poor = [page.filter(ImageFilter.GaussianBlur(2)), page.point(lambda level: 200 + level // 5)]
    scans = [saved(picture, "JPEG") for picture in (*poor, ImageOps.invert(page))]
    assert all(may_be_scan(BytesIO(data)) for data in (*scans, scans[0][:9_000]))
    assert not any(may_be_scan(BytesIO(logo(size))) for size in ((200, 60), (2400, 2400)))
