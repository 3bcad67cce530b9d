"""Word's XML by local name, so that strict and transitional files read alike."""

from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def find(element: Element | None, *names: str) -> Element | None:
    for name in names:
        if element is not None:
            element = next(element.iterchildren("{*}" + name), None)
    return element


def children(element: Element | None, name: str) -> list[Element]:
    return [] if element is None else list(element.iterchildren("{*}" + name))


def attribute(element: Element, name: str) -> str | None:
    return element.get(element.tag[: element.tag.find("}") + 1] + name)


def value(element: Element | None, *names: str) -> str | None:
    found = find(element, *names)
    return None if found is None else attribute(found, "val")


def is_on(element: Element | None, *names: str) -> bool:
    found = find(element, *names)
    return found is not None and attribute(found, "val") not in ("0", "false", "off")
