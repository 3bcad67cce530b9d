"""Walk a Word document's content as it would read with every tracked change accepted."""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field

from clauselab.documents.readers.docx.numbering import Numbering
from clauselab.documents.readers.docx.xml import Element, attribute, children, find, is_on, name_of
from clauselab.documents.readers.paragraphs import HIDDEN, STRUCK, join_cells, mend

TRACKED = "the file has tracked changes, which were read as accepted"
PICTURE = "a large picture was not read; if it is a scan, save the file as a PDF"
EMBEDDED = "a file embedded in the document was not read; save it and add it"

REMOVED = frozenset({"del", "moveFrom"})
CHANGES = REMOVED | {"ins", "moveTo"}
NOT_CONTENT = frozenset({"pPr", "rPr", "sdtPr", "tcPr", "trPr", "tblPr", "sectPr", "Fallback"})
CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
INLINE = {"t", "sym", "checkBox", "txbxContent", "pic", "OLEObject", *CHARACTERS}
INLINE |= {"footnoteReference", "endnoteReference"}
UNSEEN = {"vanish": HIDDEN, "strike": STRUCK, "dstrike": STRUCK}
SYMBOLS = {"F0FE": "☒", "F0FD": "☒", "F078": "☒", "F0A8": "☐", "F06F": "☐", "F0B7": "•"}
LARGEST_LOGO = 25 * 914_400**2
"""Twenty-five square inches, in Word's units."""


@dataclass
class Walk:
    numbering: Numbering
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
        for row in self._content(table, {"tr"}):
            if not self._is_removed(find(row, "trPr")):
                yield from join_cells(self.paragraphs(c) for c in self._content(row, {"tc"}))

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        properties = find(paragraph, "pPr")
        asides: list[tuple[str, Element]] = []
        parts = [part for run in self._content(paragraph, {"r"}) for part in self._run(run, asides)]
        text = self._carried + "".join(text for _, text in parts)
        self._carried = ""
        mark = find(properties, "rPr")
        section = find(properties, "sectPr")
        if self.first_section is None:
            self.first_section = deepcopy(section)
        # Word numbers an empty paragraph, unless it is hidden or only ends a section.
        if self._is_removed(mark) or (not text and (is_on(mark, "vanish") or section is not None)):
            self._carried, label = text, ""
        else:
            first, *rest = mend(text.split("\n")) or [""]
            label = self.numbering.label(properties)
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

    def _run(
        self, run: Element, asides: list[tuple[str, Element]]
    ) -> Iterator[tuple[Element, str]]:
        """A run's text. Text boxes and notes are set aside, to follow the paragraph."""
        for element in () if self._is_left_out(run) else self._content(run, INLINE):
            match name := name_of(element):
                case "t":
                    yield element, (element.text or "").replace("\n", " ")
                case "sym":
                    yield element, SYMBOLS.get((attribute(element, "char") or "").upper(), " ")
                case "checkBox":
                    state = "default" if find(element, "checked") is None else "checked"
                    yield element, "☒" if is_on(element, state) else "☐"
                case "txbxContent":
                    asides.append(("", element))
                case "footnoteReference" | "endnoteReference":
                    asides += self._note(name.removesuffix("Reference"), attribute(element, "id"))
                case "pic" | "OLEObject":
                    self._warn_unread(element)
                case _:
                    yield element, CHARACTERS[name]

    def _is_left_out(self, run: Element) -> bool:
        effects = (e for look in children(run, "rPr") for e in look if name_of(e) in UNSEEN)
        reasons = [UNSEEN[name_of(effect)] for effect in effects if is_on(effect)]
        if reasons and any((text.text or "").strip() for text in children(run, "t")):
            self.warnings[reasons[0]] = None
        return bool(reasons)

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
