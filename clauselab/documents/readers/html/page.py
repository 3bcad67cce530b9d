"""What lxml tells of each tag and each piece of text, gathered into paragraphs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from clauselab.documents.numbering import LABEL
from clauselab.documents.readers.html import forms
from clauselab.documents.readers.html.lists import HtmlList
from clauselab.documents.readers.html.look import Look
from clauselab.documents.readers.html.styles import Cascade
from clauselab.documents.readers.html.table import NEW_PAGE, HtmlTable
from clauselab.documents.readers.limits import CHARACTERS
from clauselab.documents.readers.paragraphs import HIDDEN, mend
from clauselab.documents.readers.superscripts import without_note_marks

BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td
    th tr ul""".split()  # noqa: SIM905
)
EDGAR_HEADER = frozenset({"type", "sequence", "filename", "description"})
TABLE_PARTS = frozenset({"table", "tr", "td", "th"})
CONTROLS = frozenset({"input", "textarea", "select", "option"})
PAGE_BREAK = re.compile(r"break-(?:before|after):(?:always|page)")
BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
LONGEST_LABEL = 40
EDGE = "\0"
"""Where a form's control begins or ends. It becomes a space only between two words."""
EDGE_BETWEEN_WORDS = re.compile(rf"(?<=[\w:]){EDGE}++(?=[\w$£€])")
FIELD_MARK = re.compile("[\x03-\x08]")
"""LibreOffice leaves these around the text of a form field."""
DEEPEST_TABLE = 100
"""Tables nested deeper are read as plain paragraphs."""


class Open(NamedTuple):
    """An element that has begun and not ended."""

    tag: str
    attributes: Mapping[str, str]
    style: str
    """Its own attribute, in lower case and without spaces."""
    look: Look

    @property
    def is_block(self) -> bool:
        return self.tag in BLOCKS and not self.style.startswith("display:inline")


@dataclass
class WebPage:
    styles: Cascade
    paragraphs: list[str] = field(default_factory=list)
    warnings: dict[str, None] = field(default_factory=dict)
    pictures: int = 0
    _open: list[Open] = field(default_factory=lambda: [Open("", {}, "", Look())])
    _lists: list[HtmlList] = field(default_factory=lambda: [HtmlList()])
    _tables: list[HtmlTable] = field(default_factory=list)
    _table_depth: int = 0
    _select: forms.Select | None = None
    _text: list[tuple[str, bool]] = field(default_factory=list)
    """Each piece of the paragraph so far, and whether it is raised."""
    _label: str = ""
    _preformatted: int = 0
    _length: int = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        style = attributes.get("style", "").lower().replace(" ", "")
        around = self._open[-1].look
        look = around.of_child(tag, attributes, self.styles.enter(tag, attributes))
        self._open.append(element := Open(tag, attributes, style, look))
        if tag == "br":
            self._add("\n\n" if self._preformatted else "\n")
        elif element.is_block:
            self._end_paragraph()
        elif "display:inline-block" in style or "padding-left" in style:
            self._add(" ")
        if tag in ("hr", "page") or PAGE_BREAK.search(style):
            self._end_paragraph()
            self.paragraphs.append(NEW_PAGE)
        if tag in TABLE_PARTS:
            self._begin_table_part(element)
        elif tag in CONTROLS:
            self._begin_control(element, around)
        else:
            self._begin(element)

    def _begin(self, element: Open) -> None:
        match element.tag:
            case "ol" | "ul":
                nested = self._lists[-1].nested(element.tag, element.style, element.attributes)
                self._lists.append(nested)
            case "li" if element.look.removed != HIDDEN:
                self._add_label(self._lists[-1].next_label(element.attributes))
            case "pre":
                self._preformatted += 1
            case "img":
                self.pictures += 1

    def _begin_table_part(self, element: Open) -> None:
        self._table_depth += element.tag == "table"
        if not 0 < self._table_depth <= DEEPEST_TABLE:
            return
        if element.tag == "table":
            self._tables.append(HtmlTable(before=self.paragraphs))
        table = self._tables[-1]
        if element.tag == "tr":
            table.add_row()
        is_cell = element.tag in ("td", "th") and element.look.removed != HIDDEN
        self.paragraphs = table.add_cell(element.attributes) if is_cell else table.loose[-1]

    def _begin_control(self, element: Open, around: Look) -> None:
        match element.tag:
            case "input" if box := forms.box(element.attributes):
                self._show(f" {box} ", around)  # Pages hide the box itself, to draw a prettier one.
            case "input" if entry := forms.entry(element.attributes):
                self._show(EDGE + entry + EDGE, element.look)
            case "textarea":
                self._add(EDGE)
            case "select":
                self._select = forms.Select(element.attributes)
            case "option" if self._select:
                self._select.options.append((element.attributes, []))

    def data(self, text: str) -> None:
        element = self._open[-1]
        if not (self._preformatted or element.tag == "textarea"):
            text = text.replace("\n", " ")
        if self._select and self._select.options:
            self._select.options[-1][1].append(text)
        elif element.tag not in EDGAR_HEADER:
            self._show(FIELD_MARK.sub(EDGE, element.look.drawn(text)), element.look)

    def end(self, tag: str) -> None:
        element = self._open.pop()
        self.styles.leave()
        if element.is_block:
            self._end_paragraph()
        elif "display:inline-block" in element.style:
            self._add(" ")
        match tag:
            case "ol" | "ul":
                self._lists.pop()
            case "li":
                self._label = ""
            case _ if tag in TABLE_PARTS:
                self._end_table_part(tag)
            case "pre":
                self._preformatted -= 1
            case "textarea":
                self._add(EDGE)
            case "select" if self._select:
                self._show(EDGE + self._select.shown + EDGE, element.look)
                self._select = None

    def _end_table_part(self, tag: str) -> None:
        if 0 < self._table_depth <= DEEPEST_TABLE:
            table = self._tables[-1]
            if tag == "table":
                self.paragraphs = self._tables.pop().before
                self.paragraphs += table.paragraphs()
            else:
                self.paragraphs = table.loose[-1]
        self._table_depth -= tag == "table"

    def close(self) -> None:
        self._end_paragraph()
        self.paragraphs.append(self._label or NEW_PAGE)

    @property
    def _in_cell(self) -> bool:
        return bool(self._tables) and self.paragraphs is not self._tables[-1].loose[-1]

    def _show(self, text: str, look: Look) -> None:
        if look.omission is None:
            self._text.append((text, look.raised))
        elif look.omission and text.strip():
            self.warnings[look.omission] = None

    def _add(self, text: str) -> None:
        self._text.append((text, False))

    def _add_label(self, label: str) -> None:
        if len(self._label) > LONGEST_LABEL:
            self.paragraphs.append(self._label)
            self._label = ""
        self._label += f"{label} "

    def _end_paragraph(self) -> None:
        if not self._text:
            return
        text, self._text = "".join(without_note_marks(self._text)), []
        if EDGE in text:
            text = EDGE_BETWEEN_WORDS.sub(" ", text).replace(EDGE, "")
        lines = BLANK_LINE.split(text) if self._preformatted else text.split("\n")
        for paragraph in mend(" ".join(line.split()) for line in lines):
            if not self._in_cell and LABEL.fullmatch(paragraph):
                self._add_label(paragraph)
                continue
            if self._label == "• " and paragraph[0] in "☐☒":
                self._label = ""
            self.paragraphs.append(self._label + paragraph)
            self._label = ""
            self._length += len(paragraph)
            CHARACTERS.enforce(self._length)
