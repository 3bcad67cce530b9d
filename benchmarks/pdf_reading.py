"""Compare the CPU time of reading born-digital PDFs with that of pypdfium2's plain text.

python benchmarks/pdf_reading.py PDF_FOLDER...
"""

import os
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import pypdfium2
from timing import publish

from clauselab import ClauselabError, read_document

REPEATS = 2


def plain_text(path: Path) -> list[str]:
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        pages = []
        for page in pdf:
            with closing(page):
                pages.append(page.get_textpage().get_text_range())
        return pages


def is_born_digital(path: Path) -> bool:
    try:
        return read_document(path).complete
    except ClauselabError:
        return False


def seconds(read: Callable[[Path], object], path: Path) -> float:
    started = time.process_time()
    read(path)
    return time.process_time() - started


def compare(folder: Path) -> tuple[object, ...]:
    pages, times = 0, []
    for path in sorted(folder.rglob("*.pdf")):
        if is_born_digital(path):
            pages += len(plain_text(path))
            runs = [
                (seconds(plain_text, path), seconds(read_document, path)) for _ in range(REPEATS)
            ]
            times.append(tuple(map(min, zip(*runs, strict=True))))
    plain, ours = map(sum, zip(*times, strict=True))
    worst = max(b / a for a, b in times)
    per_page = (f"{1000 * total / pages:.2f}" for total in (plain, ours))
    name = folder.name
    return name, len(times), pages, *per_page, f"{ours / plain:.2f}", f"{worst:.2f}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", metavar="PDF_FOLDER")
    os.environ["PATH"] = ""  # Without Tesseract, a file that needs OCR shows at once.
    costs = ("pypdfium2, ms a page", "clauselab, ms a page", "Ratio", "Worst file's ratio")
    rows = map(compare, parser.parse_args().folders)
    publish("pdf_reading", ("Folder", "Files", "Pages", *costs), rows)


if __name__ == "__main__":
    main()
