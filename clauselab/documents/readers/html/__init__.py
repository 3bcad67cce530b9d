"""HTML, as a browser would show it. A filing's pages are joined, and their furniture dropped."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import dropwhile, groupby
from pathlib import Path

from lxml import etree

from clauselab.documents.document import Document
from clauselab.documents.furniture.repeats import repeated_lines
from clauselab.documents.readers.html.page import WebPage
from clauselab.documents.readers.html.styles import Cascade
from clauselab.documents.readers.html.table import NEW_PAGE
from clauselab.documents.readers.paragraphs import join_paragraphs, mend
from clauselab.files import decode

STYLE_TAG = re.compile("<style", re.IGNORECASE)
DOCTYPE = re.compile("<!doctype html", re.IGNORECASE)
FEWEST_WORDS_BESIDE_PICTURE = 40
PICTURES = "the pictures were not read; if they are scanned pages, save the file as a PDF"


def read(path: Path) -> Document:
    return from_markup(decode(path.read_bytes()))


def from_markup(markup: str) -> Document:
    sheets = _StyleSheets()
    if STYLE_TAG.search(markup):  # A sheet also applies to what comes before it.
        _parse(markup, sheets)
    texts = [(medium, "".join(pieces)) for medium, pieces in sheets.found]
    # Without a doctype, as Word writes its pages, browsers match classes in any letter case.
    page = WebPage(Cascade(texts, ignore_case=not DOCTYPE.search(markup)))
    _parse(markup, page)
    text = join_paragraphs(_join_pages(page.paragraphs))
    if page.pictures * FEWEST_WORDS_BESIDE_PICTURE > text.count(" "):
        return Document(text, warnings=(*page.warnings, PICTURES), complete=False)
    return Document(text, warnings=tuple(page.warnings))


def _parse(markup: str, target: object) -> None:
    # Events instead of a tree: filings leave tags open, and libxml2 cuts a deep tree short.
    parser = etree.HTMLParser(target=target, huge_tree=True, encoding="utf-8")  # type: ignore[arg-type]
    parser.feed(markup.encode())
    parser.close()


def _join_pages(paragraphs: list[str]) -> list[str]:
    pages = [list(page) for is_break, page in groupby(paragraphs, NEW_PAGE.__eq__) if not is_break]
    joined: list[str] = []
    for page, furniture in zip(pages, repeated_lines(pages, fewest=3), strict=True):
        body = list(dropwhile(furniture.__contains__, page)) if joined else page[:]
        while len(pages) > 1 and body and body[-1] in furniture:
            body.pop()
        joined[-1:] = [*mend([*joined[-1:], *body[:1]]), *body[1:]]
    return joined


@dataclass
class _StyleSheets:
    found: list[tuple[str, list[str]]] = field(default_factory=list)
    """The medium of each, and the pieces of its text."""
    _is_open: bool = False
    _unused: int = 0
    """How many elements are open whose sheets a browser does not apply."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._unused += tag in ("noscript", "template")
        self._is_open = tag == "style" and not self._unused
        if self._is_open:
            self.found.append((attributes.get("media", ""), []))

    def data(self, text: str) -> None:
        if self._is_open:
            self.found[-1][1].append(text)

    def end(self, tag: str) -> None:
        self._unused -= tag in ("noscript", "template")
        self._is_open = False

    def close(self) -> None:
        """lxml requires this."""
