"""Write small PDFs by hand, so that a test decides what is drawn where, and in which order."""

import zlib

import pypdfium2

WIDTH, HEIGHT = 612, 792
COURIER = "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>"


def text(words, x, y, size=11, font="F1"):
    """Draw a line whose baseline is `y` points from the top."""
    escaped = words.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return f"BT /{font} {size} Tf {x} {HEIGHT - y} Td ({escaped}) Tj ET\n"


def typed(words, x, y):
    """Draw a line in which each character is 6 points wide. `COURIER` must be object 4."""
    return text(words, x, y, size=10, font="F2")


def rule(left, top, right, bottom):
    return f"q 0.5 w {left} {HEIGHT - top} m {right} {HEIGHT - bottom} l S Q\n"


def box(left, top, right, bottom, grey=1):
    return f"q {grey} g {left} {HEIGHT - bottom} {right - left} {bottom - top} re f Q\n"


def lines(paragraphs, x=72, y=120, leading=14):
    """Draw each line of a string below the last. An empty line leaves a gap."""
    rows = enumerate(paragraphs.split("\n"))
    return "".join(text(row, x, y + index * leading) for index, row in rows if row)


def picture(content, rotation=0):
    """A drawing as a scanner would see it: an image with no text."""
    page = pypdfium2.PdfDocument(pdf(content))[0]
    pixels = page.render(2, rotation, grayscale=True).to_numpy()
    data = zlib.compress(pixels.tobytes()).hex()
    header = f"/W {pixels.shape[1]} /H {pixels.shape[0]} /BPC 8 /CS /G /F [/AHx /Fl]"
    return f"q {WIDTH} 0 0 {HEIGHT} 0 0 cm BI {header} ID {data}> EI Q\n"


def pdf(*contents, page_keys="", catalogue_keys="", trailer_keys="", more_objects=()):
    """A page for each content stream. `more_objects` are numbered from 4."""
    first = 4 + len(more_objects)
    kids = " ".join(f"{first + 2 * index} 0 R" for index in range(len(contents)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalogue_keys} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(contents)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        *more_objects,
    ]
    for content in contents:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {WIDTH} {HEIGHT}] {page_keys} "
            f"/Resources << /Font << /F1 3 0 R /F2 4 0 R >> >> /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(stream(content))
    parts = ["%PDF-1.7\n", *(f"{n} 0 obj\n{body}\nendobj\n" for n, body in enumerate(objects, 1))]
    offset, table = 0, [f"xref\n0 {len(parts)}\n0000000000 65535 f \n"]
    for part in parts[:-1]:
        offset += len(part)
        table.append(f"{offset:010} 00000 n \n")
    trailer = f"trailer\n<< /Size {len(parts)} /Root 1 0 R {trailer_keys} >>\n"
    end = f"startxref\n{offset + len(parts[-1])}\n%%EOF\n"
    return "".join([*parts, *table, trailer, end]).encode("cp1252")


def stream(content, keys=""):
    return f"<< /Length {len(content)} {keys} >>\nstream\n{content}\nendstream"
