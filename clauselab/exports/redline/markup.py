"""Make Word's elements."""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime

from lxml import etree

from clauselab.documents.readers.docx.xml import Element, name_of

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
KEEP_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
REVISIONS = frozenset({"ins", "del", "moveFrom", "moveTo", "rPrChange", "pPrChange"})


@dataclass
class Pen:
    """Writes in one author's name, and remembers which revisions and comments are its own."""

    author: str
    namespace: str = WORD
    last_id: int = 0
    ours: set[str] = field(default_factory=set)
    date: str = field(default_factory=lambda: f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}")

    def tag(self, name: str) -> str:
        return f"{{{self.namespace}}}{name}"

    def make(self, tag: str, /, *children: Element | None, **attributes: str) -> Element:
        named = {self.tag(key): NOT_XML.sub(" ", value) for key, value in attributes.items()}
        element = etree.Element(self.tag(tag), named, nsmap={"w": self.namespace})
        element.extend([child for child in children if child is not None])
        return element

    def new_id(self) -> str:
        self.last_id += 1
        return str(self.last_id)

    def signed(self, tag: str, *children: Element | None) -> Element:
        """An insertion, a deletion or a comment."""
        self.ours.add(key := self.new_id())
        return self.make(tag, *children, id=key, author=self.author, date=self.date)

    def run(self, text: str, look: Element | None = None) -> Element:
        content = self.make("t")
        write(content, NOT_XML.sub(" ", text))
        return self.make("r", look, content)

    def paragraphs(self, text: str) -> Iterator[Element]:
        return (self.make("p", self.run(line)) for line in text.split("\n") if line.strip())

    def twin(self, element: Element, *children: Element | None) -> Element:
        """The other half of a run or revision that is being split. Revisions need their own ids."""
        twin = element.makeelement(element.tag, {str(k): str(v) for k, v in element.items()})
        twin.extend([deepcopy(child) for child in children if child is not None])
        for part in twin.iter():
            if name_of(part) in REVISIONS:
                key = self.new_id()
                if part.get(self.tag("id")) in self.ours:
                    self.ours.add(key)
                part.set(self.tag("id"), key)
        return twin


def write(element: Element, text: str) -> None:
    element.text = text
    element.set(KEEP_SPACE, "preserve")


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def enclosing(element: Element, name: str) -> Element:
    return next(element.iterancestors("{*}" + name))


def formatting(properties: Element | None, without: Iterable[str] = ()) -> Element | None:
    """A copy of a run's or paragraph's properties, less anyone's revisions and a section break."""
    if properties is None:
        return None
    copy = deepcopy(properties)
    etree.strip_elements(copy, *("{*}" + name for name in (*REVISIONS, "sectPr", *without)))
    return copy


def serialise(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
