"""What Word shows for the fields whose result it does not store."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from clauselab.documents.readers.docx.numbering import FORMATS, Numbering, built_in
from clauselab.documents.readers.docx.styles import Styles
from clauselab.documents.readers.docx.xml import Element, attribute, children, find, value
from clauselab.documents.readers.symbols import as_drawn

WORD = re.compile(r'"([^"]*)"|(\\.|[^\s"\\]+)')
NUMBER_FORMATS = {"alphabetic": "lowerLetter", "ALPHABETIC": "upperLetter"}
NUMBER_FORMATS |= {"roman": "lowerRoman", "ROMAN": "upperRoman", "Roman": "upperRoman"}
NUMBER_FORMATS |= {"Ordinal": "ordinal", "CardText": "cardinalText", "OrdText": "ordinalText"}
AUTOMATIC_LISTS = {"AUTONUMLGL": "legaldefault", "AUTONUMOUT": "outlinedefault"}
AUTOMATIC_LISTS |= {"AUTONUM": "plain"}


@dataclass
class WordField:
    form: Element | None = None
    """The settings of a form field."""
    code: list[str] = field(default_factory=list)
    has_result: bool = False


class FieldCode:
    """Such as `SEQ Article \\* ROMAN`."""

    def __init__(self, text: str) -> None:
        kind, *self.words = [quoted or bare for quoted, bare in WORD.findall(text)] or [""]
        self.kind = kind.upper()
        self.name = next((word for word in self.words[:1] if not word.startswith("\\")), "")

    def has(self, switch: str) -> bool:
        return f"\\{switch}" in self.words

    def text(self, switch: str) -> str:
        return (
            "".join(self.words[self.words.index(f"\\{switch}") :][1:2]) if self.has(switch) else ""
        )

    def number(self, switch: str) -> int | None:
        return int(text) if (text := self.text(switch)[:6]).isdecimal() else None

    def format(self, number: int) -> str:
        name = next((NUMBER_FORMATS[word] for word in self.words if word in NUMBER_FORMATS), "")
        return FORMATS.get(name, str)(number)


class WordFields:
    """Call `shown` for every field, in order."""

    def __init__(self, numbering: Numbering, styles: Styles) -> None:
        self._numbering = numbering
        self._styles = styles
        self._sequences: Counter[str] = Counter()
        self._body_depths: dict[str, int] = defaultdict(int)

    def shown(self, field: WordField, properties: Element | None) -> str:
        """Nothing, if its result is stored. `properties` are those of its paragraph."""
        text = self._work_out(FieldCode("".join(field.code)), field.form, properties)
        return "" if field.has_result else text

    def _work_out(self, code: FieldCode, form: Element | None, properties: Element | None) -> str:
        if (choice := find(form, "ddList")) is not None:
            chosen = int(value(choice, "result") or value(choice, "default") or 0)
            entries = children(choice, "listEntry")[chosen : chosen + 1]
            return "".join(attribute(entry, "val") or "" for entry in entries)
        match code.kind:
            case "AUTONUM" | "AUTONUMLGL" | "AUTONUMOUT":
                return self._automatic_number(code, properties)
            case "LISTNUM":
                level = code.number("l")
                depth = level - 1 if level else None
                return self._numbering.field_label(code.name, depth, code.number("s"))
            case "SEQ":
                return self._next_in_sequence(code)
            case "MACROBUTTON":
                return " ".join(code.words[1:])
            case "SYMBOL" if code.name.isdecimal() and 32 <= int(code.name[:6]) < 256:
                return as_drawn(chr(int(code.name[:6])), code.text("f"))
        return ""

    def _automatic_number(self, code: FieldCode, properties: Element | None) -> str:
        """Headings count by their level, and other paragraphs one level below the last heading."""
        depth = self._styles.heading_level(properties)
        if depth is None:
            depth = self._body_depths[code.kind]
        else:
            self._body_depths[code.kind] = min(depth + 1, 8)
        list_ = built_in(AUTOMATIC_LISTS[code.kind])._replace(definition=code.kind)
        label = self._numbering.next_label(list_, depth)
        if code.kind == "AUTONUM":
            return code.format(int(label)) + (code.text("s") or ".")
        return label.removesuffix(".") if code.has("e") else label

    def _next_in_sequence(self, code: FieldCode) -> str:
        name = code.name.lower()
        if (restart := code.number("r")) is not None:
            self._sequences[name] = restart
        elif not code.has("c"):
            self._sequences[name] += 1
        return "" if code.has("h") else code.format(self._sequences[name])
