"""The check before saving: rejecting our changes must give back the other side's document.

It shares no code with what made the changes. Runs may have been split, so documents are compared
as Word shows them: each character with its formatting, its author and its place in the structure.
"""

from collections.abc import Collection, Hashable, Iterator
from itertools import groupby

from lxml import etree

from clauselab.documents.readers.docx.xml import Element, attribute, children, find, name_of
from clauselab.exports.redline.markup import KEEP_SPACE, REVISIONS, enclosing, parent_of

RESTORED = {"delText": "t", "delInstrText": "instrText"}
MARKS = ("ins", "del", "pPrChange", "commentRangeStart", "commentRangeEnd", "commentReference")


def rejects_to(marked: Element, original: Element, ours: Collection[str]) -> bool:
    """`ours` are the ids of our revisions and comments. They are taken out of `marked`."""
    reject(marked, ours)
    blocks = [[*root.iterfind("{*}body/*")] for root in (marked, original)]
    return len(blocks[0]) == len(blocks[1]) and all(
        etree.tostring(a) == etree.tostring(b) or _as_shown(a) == _as_shown(b)
        for a, b in zip(*blocks, strict=True)
    )


def reject(root: Element, ours: Collection[str]) -> None:
    marks = [e for e in root.iter(*("{*}" + name for name in MARKS)) if attribute(e, "id") in ours]
    joined = []
    for mark in marks:
        parent, name = parent_of(mark), name_of(mark)
        if name == "ins" and name_of(parent) == "rPr":
            joined.append(enclosing(mark, "p"))
        elif name == "pPrChange":
            parent[:] = [*mark[0], *children(parent, "rPr"), mark]
        elif name == "del":
            for run in list(mark):
                mark.addprevious(run)
                for text in (child for child in run if name_of(child) in RESTORED):
                    text.tag = str(text.tag).replace(name_of(text), RESTORED[name_of(text)])
        parent.remove(mark)
    for paragraph in joined:
        _join_to_next(paragraph)


def _join_to_next(paragraph: Element) -> None:
    """What Word does when a paragraph's end goes: its content takes the next one's properties."""
    content = [child for child in paragraph if name_of(child) != "pPr" and not _is_blank(child)]
    following = paragraph.getnext()
    if content:
        if following is None or name_of(following) != "p":
            return
        at = len(children(following, "pPr"))
        following[at:at] = content
        following.attrib.update(dict(paragraph.attrib))
    parent_of(paragraph).remove(paragraph)


def _is_blank(element: Element) -> bool:
    return name_of(element) in ("r", "pPr", "rPr") and all(map(_is_blank, element))


def _as_shown(block: Element) -> list[tuple[Hashable, str]]:
    runs = groupby(_flatten(block, ()), key=lambda item: item[0])
    return [(setting, "".join(text for _, text in items)) for setting, items in runs]


def _flatten(element: Element, setting: tuple[Hashable, ...]) -> Iterator[tuple[Hashable, str]]:
    name = name_of(element)
    if name in ("t", "delText"):
        if element.text:
            yield (name, setting), element.text
    elif name in ("r", "ins", "moveTo") and len(element):
        look = find(element, "rPr")
        setting += (_label(element), None if look is None else tuple(_flatten(look, ())))
        for child in element:
            if child is not look:
                yield from _flatten(child, setting)
    elif not _is_blank(element):
        yield (_label(element), setting), f"<{element.text or ''}"
        for child in element:
            yield from _flatten(child, setting)
        yield name, ">"


def _label(element: Element) -> Hashable:
    """The two halves of a revision that was split have different ids."""
    split = name_of(element) in REVISIONS
    return element.tag, frozenset(
        (key, value)
        for key, value in element.items()
        if key != KEEP_SPACE and not (split and str(key).endswith("}id"))
    )
