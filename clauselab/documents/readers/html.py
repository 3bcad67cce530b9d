"""HTML, as a browser would show it. A filing's pages are joined, and their furniture dropped."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import dropwhile, groupby
from pathlib import Path

from lxml import etree

from clauselab.documents import numerals
from clauselab.documents.document import Document
from clauselab.documents.furniture.repeats import repeated_lines
from clauselab.documents.numbering import LABEL
from clauselab.documents.readers.limits import CHARACTERS
from clauselab.documents.readers.paragraphs import HIDDEN, STRUCK, join_cells, join_paragraphs, mend
from clauselab.files import decode

BLOCKS = frozenset(
    """address article aside blockquote body br caption center dd details div dl dt figcaption
    figure footer h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table td th tr
    ul""".split()  # noqa: SIM905
)
UNSEEN = frozenset({"script", "style", "title", "template", "noscript", "svg", "nav", "select"})
EDGAR_HEADER = frozenset({"type", "sequence", "filename", "description"})
PAGE_BREAK = re.compile(r"break-(?:before|after):(?:always|page)")
LIST_STYLE = re.compile(r"list-style(?:-type)?:([a-z-]+)")
LIST_TYPES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
LIST_TYPES |= {"lower-roman": "i", "upper-roman": "I", "decimal": "1", "none": ""}
BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
NEW_PAGE = "\f"
FEWEST_WORDS_BESIDE_PICTURE = 40
PICTURES = "the pictures were not read; if they are scanned pages, save the file as a PDF"


def read(path: Path) -> Document:
    return from_markup(decode(path.read_bytes()))


def from_markup(markup: str) -> Document:
    # Events instead of a tree: filings leave tags open, and libxml2 cuts a deep tree short.
    page = _Page()
    parser = etree.HTMLParser(target=page, huge_tree=True, encoding="utf-8")  # type: ignore[arg-type]
    parser.feed(markup.encode())
    parser.close()
    text = join_paragraphs(_join_pages(page.paragraphs))
    if page.pictures * FEWEST_WORDS_BESIDE_PICTURE > text.count(" "):
        return Document(text, warnings=(*page.warnings, PICTURES), complete=False)
    return Document(text, warnings=tuple(page.warnings))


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
class _List:
    type: str
    count: int
    prefix: str

    def next_label(self, attributes: Mapping[str, str]) -> str:
        self.count = _integer(attributes.get("value"), self.count + 1)
        if self.type == "1":
            return f"{self.prefix}.{self.count}" if self.prefix else f"{self.count}."
        if self.type.lower() not in ("a", "i"):
            return self.type and "•"
        numeral = (numerals.letter if self.type.lower() == "a" else numerals.roman)(self.count)
        return f"{numeral.upper() if self.type.isupper() else numeral}."

    def nested(self, type_: str, start: int) -> "_List":
        """Item 2 of a list inside item 8 is what a contract cites as 8.2."""
        prefix = f"{self.prefix}.{self.count}".lstrip(".") if self.type == "1" else ""
        return _List(type_, start - 1, prefix[:20])


@dataclass
class _Page:
    """What lxml tells of each tag and each piece of text, gathered into paragraphs."""

    paragraphs: list[str] = field(default_factory=list)
    warnings: dict[str, None] = field(default_factory=dict)
    pictures: int = 0
    _open: list[tuple[str, str, str | None]] = field(default_factory=list)
    """Each open element's tag and style, and why its text is left out, if it is."""
    _lists: list[_List] = field(default_factory=lambda: [_List("•", 0, "")])
    _rows: list[list[int]] = field(default_factory=list)
    """For each open row, where among the paragraphs each of its cells begins."""
    _text: list[str] = field(default_factory=list)
    _label: str = ""
    _preformatted: int = 0
    _length: int = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        style = attributes.get("style", "").lower().replace(" ", "")
        omitted = self._open[-1][2] if self._open else None
        self._open.append((tag, style, _omission(tag, style) if omitted is None else omitted))
        if tag == "br":
            self._text.append("\n\n" if self._preformatted else "\n")
        elif tag in BLOCKS and not style.startswith("display:inline"):
            self._end_paragraph()
        elif "display:inline-block" in style or "padding-left" in style:
            self._text.append(" ")
        if tag in ("hr", "page") or PAGE_BREAK.search(style):
            self._end_paragraph()
            self.paragraphs.append(NEW_PAGE)
        self._begin(tag, style, attributes)

    def _begin(self, tag: str, style: str, attributes: Mapping[str, str]) -> None:
        match tag:
            case "ol" | "ul":
                type_ = attributes.get("type", "1") if tag == "ol" else "•"
                if named := LIST_STYLE.search(style):
                    type_ = LIST_TYPES.get(named[1], type_)
                self._lists.append(
                    self._lists[-1].nested(type_, _integer(attributes.get("start"), 1))
                )
            case "li" if self._open[-1][2] is None:
                self._label += self._lists[-1].next_label(attributes) + " "
            case "tr":
                self._rows.append([])
            case "td" | "th" if self._rows:
                self._rows[-1].append(len(self.paragraphs))
            case "pre":
                self._preformatted += 1
            case "img":
                self.pictures += 1

    def data(self, text: str) -> None:
        tag, _, omitted = self._open[-1] if self._open else ("", "", None)
        if omitted is None and tag not in EDGAR_HEADER:
            self._text.append(text if self._preformatted else text.replace("\n", " "))
        elif omitted and text.strip():
            self.warnings[omitted] = None

    def end(self, tag: str) -> None:
        _, style, _ = self._open.pop()
        if tag in BLOCKS and tag != "br" and not style.startswith("display:inline"):
            self._end_paragraph()
        elif "display:inline-block" in style:
            self._text.append(" ")
        match tag:
            case "ol" | "ul":
                self._lists.pop()
            case "li":
                self._label = ""
            case "pre":
                self._preformatted -= 1
            case "tr" if starts := self._rows.pop():
                ends = [*starts[1:], len(self.paragraphs)]
                cells = [self.paragraphs[a:b] for a, b in zip(starts, ends, strict=True)]
                breaks = [NEW_PAGE] * any(NEW_PAGE in cell for cell in cells)
                self.paragraphs[starts[0] :] = join_cells(cells) + breaks

    def close(self) -> None:
        self._end_paragraph()
        self.paragraphs.append(self._label or NEW_PAGE)

    def _end_paragraph(self) -> None:
        text, self._text = "".join(self._text), []
        lines = BLANK_LINE.split(text) if self._preformatted else text.split("\n")
        for paragraph in mend(" ".join(line.split()) for line in lines):
            if not self._rows and LABEL.fullmatch(paragraph):
                self._label = f"{self._label[-40:]}{paragraph} "
                continue
            self.paragraphs.append(self._label + paragraph)
            self._label = ""
            self._length += len(paragraph)
            CHARACTERS.enforce(self._length)


def _omission(tag: str, style: str) -> str | None:
    """The warning to give for an element's text if it is left out; empty where none is due."""
    if tag in UNSEEN:
        return ""
    if tag in ("del", "s", "strike") or "line-through" in style:
        return STRUCK
    return HIDDEN if "display:none" in style else None


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and len(text) < 7 and text.isdecimal() else default
