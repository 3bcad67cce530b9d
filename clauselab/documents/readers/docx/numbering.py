"""The clause numbers that Word shows, which a file holds only as rules for counting."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from clauselab.documents import numerals
from clauselab.documents.readers.docx.styles import Styles
from clauselab.documents.readers.docx.xml import Element, attribute, children, find, is_on, value

PLACEHOLDER = re.compile(r"%([1-9])")
FORMATS: dict[str, Callable[[int], str]] = {
    "none": lambda number: "",
    "decimalZero": lambda number: f"{number:02}",
    "lowerLetter": numerals.letter,
    "upperLetter": lambda number: numerals.letter(number).upper(),
    "lowerRoman": numerals.roman,
    "upperRoman": lambda number: numerals.roman(number).upper(),
    "ordinal": numerals.ordinal,
    "cardinalText": lambda number: numerals.spelled(number, numerals.CARDINALS),
    "ordinalText": lambda number: numerals.spelled(number, numerals.ORDINALS),
}
BUILT_IN = {
    "numberdefault": "1) a) i) (1) (a) (i) 1. a. i.",
    "outlinedefault": "I. A. 1. a) (1) (a) (i) (a) (i)",
    "plain": "1 1 1 1 1 1 1 1 1",
}
"""The first number at each level of the lists that fields count in."""
FIRST_NUMBERS = {"1": "decimal", "a": "lowerLetter", "A": "upperLetter"}
FIRST_NUMBERS |= {"i": "lowerRoman", "I": "upperRoman"}


class Level(NamedTuple):
    pattern: str
    """Such as "%1.%2"."""
    format: str
    start: int = 1
    restart_after: int | None = None
    """The 1-based level that restarts this one, 0 for none; by default, every level above."""
    all_decimal: bool = False
    style: str | None = None

    @classmethod
    def of(cls, element: Element) -> "Level":
        restart = value(element, "lvlRestart")
        # Newer formats such as "001" come wrapped, with a plain fallback.
        formats = [attribute(found, "val") for found in element.iter("{*}numFmt")]
        return cls(
            value(element, "lvlText") or "",
            (formats[-1] if formats else None) or "decimal",
            int(value(element, "start") or 0),
            None if restart is None else int(restart),
            is_on(element, "isLgl"),
            value(element, "pStyle"),
        )


class List(NamedTuple):
    """Lists of one definition share their counters, and each may restart them once."""

    definition: str | None
    levels: dict[int, Level]
    restarts: dict[int, int]


def built_in(name: str) -> List:
    levels = {}
    for depth in range(9):
        if name in BUILT_IN:
            first = BUILT_IN[name].split()[depth]
            numeral = first.strip("().")
            levels[depth] = Level(first.replace(numeral, f"%{depth + 1}"), FIRST_NUMBERS[numeral])
        else:
            levels[depth] = Level(
                "".join(f"%{above + 1}." for above in range(depth + 1)), "decimal"
            )
    return List(name, levels, {})


class Numbering:
    """Call `label` for every paragraph, in order."""

    def __init__(self, numbering: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._definitions = {
            attribute(element, "abstractNumId"): element
            for element in children(numbering, "abstractNum")
        }
        self._uses = {attribute(use, "numId"): use for use in children(numbering, "num")}
        self._lists: dict[str, List] = {}
        self._counters: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._named = {
            name.lower(): key
            for key, use in self._uses.items()
            if (name := value(self._definitions.get(value(use, "abstractNumId")), "name")) and key
        }
        self._last = built_in("numberdefault"), 0
        """The list that was last counted in, and the depth for a field that names none."""

    def label(self, properties: Element | None) -> str:
        """The next number for a paragraph with these properties; empty where it has none."""
        styles = {
            key: find(style, "pPr")
            for key, style in self._styles.ancestry(value(properties, "pStyle"))
        }
        sources = [properties, *styles.values()]
        number = next(filter(None, (value(s, "numPr", "numId") for s in sources)), "0")
        if number == "0" or number not in self._uses:
            return ""
        list_ = self._list(number)
        linked = {level.style: str(depth) for depth, level in list_.levels.items()}
        depths = [value(properties, "numPr", "ilvl")]
        depths += [value(source, "numPr", "ilvl") or linked.get(s) for s, source in styles.items()]
        depth = int(next(filter(None, depths), 0))
        if depth in list_.levels and list_.levels[depth].format != "bullet":
            self._last = list_, depth + 1
        return self.next_label(list_, depth)

    def field_label(self, name: str, depth: int | None, start: int | None) -> str:
        """The number of a LISTNUM field. Without a name, it goes on with the last list."""
        list_, usual_depth = self._last
        if name.lower() in self._named:
            list_ = self._list(self._named[name.lower()])
        elif name:
            known = name.lower() in (*BUILT_IN, "legaldefault")
            list_ = built_in(name.lower() if known else "numberdefault")
        if depth is None:
            depth = usual_depth if list_.definition == self._last[0].definition else 0
        if start is not None:
            list_.restarts[depth] = start
        self._last = list_, depth
        return self.next_label(list_, depth)

    def next_label(self, list_: List, depth: int) -> str:
        return _format(list_, depth, self._count(list_, depth)) if depth in list_.levels else ""

    def _list(self, number: str) -> List:
        if number not in self._lists:
            self._lists[number] = self._read_list(self._uses[number])
        return self._lists[number]

    def _read_list(self, use: Element) -> List:
        definition = value(use, "abstractNumId")
        if style := value(self._definitions.get(definition), "numStyleLink"):
            number = value(self._styles.by_id.get(style), "pPr", "numPr", "numId")
            definition = value(self._uses.get(number), "abstractNumId")
        elements = children(self._definitions.get(definition), "lvl")
        levels = {int(attribute(element, "ilvl") or 0): Level.of(element) for element in elements}
        restarts = {}
        for override in children(use, "lvlOverride"):
            depth = int(attribute(override, "ilvl") or 0)
            if (element := find(override, "lvl")) is not None:
                levels[depth] = Level.of(element)
            if (start := value(override, "startOverride")) and depth in levels:
                restarts[depth] = int(start)
                levels[depth] = levels[depth]._replace(start=int(start))
        return List(definition, levels, restarts)

    def _count(self, list_: List, depth: int) -> dict[int, int]:
        counters = self._counters[list_.definition]
        if depth in list_.restarts:
            counters[depth] = list_.restarts.pop(depth)
        else:
            counters[depth] = counters.get(depth, list_.levels[depth].start - 1) + 1
        for other, level in list_.levels.items():
            if other < depth:
                counters.setdefault(other, level.start)
            elif other > depth and (level.restart_after is None or depth < level.restart_after):
                counters.pop(other, None)
        return counters


def _format(list_: List, depth: int, counters: dict[int, int]) -> str:
    own = list_.levels[depth]
    if own.format == "bullet":
        return "•"

    def numeral(placeholder: re.Match[str]) -> str:
        index = int(placeholder[1]) - 1
        if index not in counters or index not in list_.levels:
            return ""
        format = list_.levels[index].format
        plain = own.all_decimal and format != "decimalZero"
        return str(counters[index]) if plain else FORMATS.get(format, str)(counters[index])

    return PLACEHOLDER.sub(numeral, own.pattern)
