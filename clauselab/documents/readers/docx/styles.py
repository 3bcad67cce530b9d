"""What Word's styles make of a paragraph and its runs."""

from collections.abc import Iterator
from typing import NamedTuple

from clauselab.documents.readers.docx.xml import (
    Element,
    attribute,
    children,
    find,
    is_on,
    name_of,
    value,
)

TOGGLES = ("strike", "vanish")
"""A character style that sets one of these undoes a paragraph style that does."""
LEAST_RAISE = 6
"""In half points. Text that was converted from a PDF is often shifted by less."""


class RunLook(NamedTuple):
    struck: bool
    hidden: bool
    raised: bool
    font: str


class Styles:
    def __init__(self, styles: Element | None) -> None:
        self.by_id = {attribute(s, "styleId"): s for s in children(styles, "style")}
        defaults = (
            key
            for key, style in self.by_id.items()
            if attribute(style, "type") == "paragraph"
            and attribute(style, "default") in ("1", "true")
        )
        self._default = next(defaults, None)
        self._inherited: dict[str | None, dict[str, str]] = {}

    def ancestry(self, style: str | None) -> Iterator[tuple[str, Element]]:
        """A style and those that it is based on, each with its id."""
        seen = set()
        while style and style in self.by_id and style not in seen:
            seen.add(style)
            yield style, self.by_id[style]
            style = value(self.by_id[style], "basedOn")

    def look(self, paragraph_style: str | None, properties: Element | None) -> RunLook:
        """How a run with these properties looks."""
        own = _settings(properties)
        outer = self._settings_of(paragraph_style or self._default)
        inner = self._settings_of(own.get("rStyle"))
        settings = outer | inner
        for name in TOGGLES:
            settings[name] = "on" if outer.get(name, "") != inner.get(name, "") else ""
        settings |= own
        position = settings.get("position", "")
        return RunLook(
            struck=bool(settings["strike"] or settings.get("dstrike")),
            hidden=bool(settings["vanish"]),
            raised=settings.get("vertAlign") == "superscript"
            or (position.isdecimal() and int(position) >= LEAST_RAISE),
            font=settings.get("rFonts", ""),
        )

    def heading_level(self, properties: Element | None) -> int | None:
        """From 0, for a paragraph that is a heading."""
        levels = [value(properties, "outlineLvl")]
        for _, style in self.ancestry(value(properties, "pStyle")):
            kind, _, number = (value(style, "name") or "").lower().partition(" ")
            is_heading = kind == "heading" and number.isdecimal()
            levels.append(str(int(number) - 1) if is_heading else value(style, "pPr", "outlineLvl"))
        level = int(next(filter(None, levels), 9))
        return level if 0 <= level < 9 else None

    def _settings_of(self, style: str | None) -> dict[str, str]:
        if style not in self._inherited:
            settings: dict[str, str] = {}
            for _, ancestor in self.ancestry(style):
                settings = _settings(find(ancestor, "rPr")) | settings
            self._inherited[style] = settings
        return self._inherited[style]


def _settings(properties: Element | None) -> dict[str, str]:
    settings: dict[str, str] = {}
    for element in () if properties is None else properties:
        match name := name_of(element):
            case "strike" | "dstrike" | "vanish":
                settings[name] = "on" if is_on(element) else ""
            case "rStyle" | "vertAlign" | "position":
                settings[name] = attribute(element, "val") or ""
            case "rFonts" if font := attribute(element, "ascii") or attribute(element, "hAnsi"):
                settings[name] = font
    return settings
