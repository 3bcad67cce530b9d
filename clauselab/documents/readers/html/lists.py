"""The numbers that a browser puts before the items of a list."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from clauselab.documents import numerals

LIST_STYLE = re.compile(r"list-style(?:-type)?:([a-z-]+)")
LIST_TYPES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
LIST_TYPES |= {"lower-roman": "i", "upper-roman": "I", "decimal": "1", "none": ""}


@dataclass
class HtmlList:
    type: str = "•"
    count: int = 0
    prefix: str = ""

    def next_label(self, attributes: Mapping[str, str]) -> str:
        self.count = integer(attributes.get("value"), self.count + 1)
        if self.type == "1":
            return f"{self.prefix}.{self.count}" if self.prefix else f"{self.count}."
        if self.type.lower() not in ("a", "i"):
            return self.type and "•"
        numeral = (numerals.letter if self.type.lower() == "a" else numerals.roman)(self.count)
        return f"{numeral.upper() if self.type.isupper() else numeral}."

    def nested(self, tag: str, style: str, attributes: Mapping[str, str]) -> "HtmlList":
        """Item 2 of a list inside item 8 is what a contract cites as 8.2."""
        type_ = attributes.get("type", "1") if tag == "ol" else "•"
        if named := LIST_STYLE.search(style):
            type_ = LIST_TYPES.get(named[1], type_)
        prefix = f"{self.prefix}.{self.count}".lstrip(".") if self.type == "1" else ""
        return HtmlList(type_, integer(attributes.get("start"), 1) - 1, prefix[:20].rstrip("."))


def integer(text: str | None, default: int) -> int:
    return int(text) if text and len(text) < 7 and text.isdecimal() else default
