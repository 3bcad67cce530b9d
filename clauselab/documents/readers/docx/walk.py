"""Walk a Word document's content as it would read with every tracked change accepted."""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import chain

from clauselab.documents.readers.docx.fields import WordField, WordFields
from clauselab.documents.readers.docx.numbering import Numbering
from clauselab.documents.readers.docx.styles import RunLook, Styles
from clauselab.documents.readers.docx.xml import Element, attribute, find, is_on, name_of, value
from clauselab.documents.readers.paragraphs import HIDDEN, STRUCK, mend
from clauselab.documents.readers.superscripts import without_note_marks
from clauselab.documents.readers.symbols import as_drawn
from clauselab.documents.readers.tables import GridCell, join_rows

TRACKED = "the file has tracked changes, which were read as accepted"
PICTURE = "a large picture was not read; if it is a scan, save the file as a PDF"
EMBEDDED = "a file embedded in the document was not read; save it and add it"

REMOVED = frozenset({"del", "moveFrom"})
CHANGES = REMOVED | {"ins", "moveTo"}
NOT_CONTENT = frozenset({"pPr", "rPr", "sdtPr", "tcPr", "trPr", "tblPr", "sectPr", "Fallback"})
CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
ASIDES = {"txbxContent", "pic", "OLEObject", "footnoteReference", "endnoteReference"}
INLINE = {"t", "sym", "fldChar", "instrText", *CHARACTERS, *ASIDES}
LARGEST_LOGO = 25 * 914_400**2
"""Twenty-five square inches, in Word's units."""


@dataclass
class Walk:
    styles: Styles
    numbering: Numbering
    fields: WordFields
    notes: Mapping[tuple[str, str | None], Element]
    """Footnotes and endnotes, by kind and id."""
    warnings: dict[str, None] = field(default_factory=dict)
    first_section: Element | None = None
    """Its properties, where the document has more than one."""
    trace: list[tuple[Element, str]] | None = None
    """If given, it gathers the text in order: a paragraph with its number, then what is in it."""
    _carried: str = ""
    """The text of a paragraph whose end was deleted, which joins the next."""
    _held: int = 0
    """How many entries of the trace that text takes up."""
    _notes_seen: set[tuple[str, str | None]] = field(default_factory=set)
    _open_fields: list[WordField] = field(default_factory=list)

    def paragraphs(self, elements: Iterable[Element]) -> Iterator[str]:
        for element in self._content(elements, {"p", "tbl", "altChunk"}):
            match name_of(element):
                case "p":
                    yield from self._paragraph(element)
                case "tbl":
                    yield from self._table(element)
                case _:
                    self.warnings[EMBEDDED] = None
        carried, self._carried, self._held = self._carried, "", 0
        yield carried

    def _content(self, elements: Iterable[Element], names: set[str]) -> Iterator[Element]:
        """The named elements, through whatever wraps them: content controls, links, insertions."""
        for element in elements:
            name = name_of(element)
            if name in CHANGES:
                self.warnings[TRACKED] = None
            if name in names:
                yield element
            elif name not in REMOVED and name not in NOT_CONTENT:
                yield from self._content(element, names)

    def _table(self, table: Element) -> Iterator[str]:
        rows = self._content(table, {"tr"})
        kept = [list(self._cells(row)) for row in rows if not self._is_removed(find(row, "trPr"))]
        return chain.from_iterable(join_rows(kept))

    def _cells(self, row: Element) -> Iterator[GridCell]:
        end = int(value(row, "trPr", "gridBefore") or 0)
        for cell in self._content(row, {"tc"}):
            properties = find(cell, "tcPr")
            start, end = end, end + int(value(properties, "gridSpan") or 1)
            paragraphs = [text for each in self.paragraphs(cell) if (text := each.strip())]
            merges = (find(properties, name) for name in ("vMerge", "hMerge"))
            if paragraphs or all(m is None or value(m) == "restart" for m in merges):
                yield GridCell(start, end, paragraphs)

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        properties = find(paragraph, "pPr")
        mark = find(properties, "rPr")
        section = find(properties, "sectPr")
        if self.first_section is None:
            self.first_section = deepcopy(section)
        # Word numbers an empty paragraph, unless it is hidden or only ends a section.
        is_hidden = self.styles.look(value(properties, "pStyle"), mark).hidden
        is_removed = self._is_removed(mark)
        only_if_filled = is_hidden or section is not None
        # The fields in a paragraph count on from its own number.
        label = "" if is_removed or only_if_filled else self.numbering.label(properties)
        asides: list[tuple[str, Element]] = []
        parts = self._parts(paragraph, properties, asides)
        text = self._carried + "".join(text for _, text in parts)
        self._carried = ""
        if is_removed or (only_if_filled and not text):
            self._carried = text
        else:
            if only_if_filled:
                label = self.numbering.label(properties)
            first, *rest = mend(text.split("\n")) or [""]
            yield f"{label} {first}"
            yield from rest
        if self.trace is not None:
            # The number of a paragraph that continues another stands before them both.
            self.trace.insert(len(self.trace) - self._held, (paragraph, label))
            self.trace += parts
            self._held = self._held + 1 + len(parts) if self._carried else 0
        for lead, aside in asides:
            first, *rest = self.paragraphs(aside)
            yield from (lead + first, *rest)

    def _parts(
        self, paragraph: Element, properties: Element | None, asides: list[tuple[str, Element]]
    ) -> list[tuple[Element, str]]:
        """A paragraph's text. Text boxes and notes are set aside, to follow it."""
        style = value(properties, "pStyle")
        elements, pieces = [], []
        for element, look in self._inlines(paragraph, style):
            is_seen = not (look.struck or look.hidden)
            if name_of(element) in ASIDES:
                asides += self._aside(element) if is_seen else ()
                continue
            text = self._text(element, look, properties)
            if text.strip() and self._open_fields and name_of(element) != "fldChar":
                self._open_fields[-1].has_result = True
            if is_seen:
                elements.append(element)
                pieces.append((text, look.raised))
            elif text.strip():
                self.warnings[STRUCK if look.struck else HIDDEN] = None
        return list(zip(elements, without_note_marks(pieces), strict=True))

    def _inlines(self, parent: Element, style: str | None) -> Iterator[tuple[Element, RunLook]]:
        for run in self._content(parent, {"r", "fldSimple"}):
            if name_of(run) == "fldSimple":
                yield from self._inlines(run, style)
                yield run, self.styles.look(style, find(run, "r", "rPr"))
            else:
                look = self.styles.look(style, find(run, "rPr"))
                yield from ((element, look) for element in self._content(run, INLINE))

    def _text(self, element: Element, look: RunLook, properties: Element | None) -> str:
        match name := name_of(element):
            case "t":
                return as_drawn((element.text or "").replace("\n", " "), look.font)
            case "sym":
                letter = chr(int(attribute(element, "char") or "20", 16) % 0x10000)
                sign = as_drawn(letter, attribute(element, "font") or "Wingdings")
                return sign if sign != letter or "ÿ" < letter < "\ud800" else " "
            case "instrText":
                if self._open_fields:
                    self._open_fields[-1].code.append(element.text or "")
                return ""
            case "fldChar":
                return self._field_mark(element, properties)
            case "fldSimple":
                has_result = any(text.text for text in element.iter("{*}t", "{*}delText"))
                simple = WordField(None, [attribute(element, "instr") or ""], has_result)
                return self.fields.shown(simple, properties)
        return CHARACTERS[name]

    def _field_mark(self, mark: Element, properties: Element | None) -> str:
        match attribute(mark, "fldCharType"):
            case "begin":
                self._open_fields.append(WordField(form := find(mark, "ffData")))
                if (box := find(form, "checkBox")) is not None:
                    state = "default" if find(box, "checked") is None else "checked"
                    return "☒" if is_on(box, state) else "☐"
            case "end" if self._open_fields:
                return self.fields.shown(self._open_fields.pop(), properties)
        return ""

    def _aside(self, element: Element) -> Iterator[tuple[str, Element]]:
        match name := name_of(element):
            case "txbxContent":
                yield "", element
            case "footnoteReference" | "endnoteReference":
                yield from self._note(name.removesuffix("Reference"), attribute(element, "id"))
            case _:
                self._warn_unread(element)

    def _note(self, kind: str, key: str | None) -> Iterator[tuple[str, Element]]:
        if (kind, key) in self.notes and (kind, key) not in self._notes_seen:
            self._notes_seen.add((kind, key))
            yield f"{kind.capitalize()}: ", self.notes[kind, key]

    def _warn_unread(self, element: Element) -> None:
        size = find(element, "spPr", "xfrm", "ext")
        if name_of(element) == "OLEObject":
            self.warnings[EMBEDDED] = None
        elif size is not None and int(size.get("cx", 0)) * int(size.get("cy", 0)) > LARGEST_LOGO:
            self.warnings[PICTURE] = None

    def _is_removed(self, properties: Element | None) -> bool:
        marks = set() if properties is None else CHANGES & set(map(name_of, properties))
        if marks:
            self.warnings[TRACKED] = None
        return bool(marks & REMOVED)
