"""Add and remove whole paragraphs as tracked changes, numbered the way the document numbers."""

import re
from collections.abc import Sequence
from copy import deepcopy

from clauselab.documents.readers.docx.xml import Element, children, find, name_of
from clauselab.documents.readers.paragraphs import LABEL
from clauselab.exports.redline.markup import REVISIONS, Pen, formatting
from clauselab.exports.redline.revisions import track_mark

FIGURES = re.compile(r"\d+")
BEFORE_NUMBERING = ("pStyle", "keepNext", "keepLines", "pageBreakBefore", "framePr", "widowControl")
"""The schema fixes the order of a paragraph's properties."""


def new_paragraph(
    pen: Pen, text: str, neighbour: Element, numbered: Sequence[tuple[str, Element]]
) -> Element:
    """A paragraph like its neighbour. `numbered` are the automatic numbers above, with theirs.

    A typed "14." becomes automatic where the document has such numbers, so that it counts on.
    """
    label = LABEL.match(text)
    peers = [p for number, p in numbered if label and _shape(number) == _shape(label[0])]
    if label and peers:
        text = text[label.end() :].lstrip()
        properties = formatting(find(peers[-1], "pPr"), without=("pageBreakBefore", "keepNext"))
    else:
        properties = formatting(find(neighbour, "pPr"), without=("numPr", "pageBreakBefore"))
        if properties is not None and numbered and numbered[-1][1] is neighbour:
            earlier = sum(name_of(child) in BEFORE_NUMBERING for child in properties)
            properties.insert(earlier, pen.make("numPr", pen.make("numId", val="0")))
    body = max(neighbour.iter("{*}r"), key=lambda run: len("".join(map(str, run.itertext()))))
    return pen.make(
        "p", properties, pen.signed("ins", pen.run(text, formatting(find(body, "rPr"))))
    )


def insert_paragraphs(pen: Pen, neighbour: Element, added: Sequence[Element]) -> None:
    for paragraph in reversed(added):
        neighbour.addnext(paragraph)
    *others, last = added
    own = find(neighbour, "pPr")
    revised = own is not None and any(name_of(e) in (*REVISIONS, "sectPr") for e in own.iter())
    if _is_last(last) and not revised:
        # Word cannot remove the last mark of a body or a cell, so the new text takes the old one.
        _inherit_mark(pen, last, own)
        last = neighbour
    for paragraph in (*others, last):
        track_mark(pen, paragraph, "ins")


def delete_if_emptied(pen: Pen, paragraph: Element) -> None:
    """Otherwise a deleted clause would leave its number behind."""
    has_text = any((text.text or "").strip() for text in paragraph.iter("{*}t"))
    kept = [find(paragraph, "pPr", *path) for path in (["sectPr"], ["rPr", "del"])]
    if not has_text and not _is_last(paragraph) and all(found is None for found in kept):
        track_mark(pen, paragraph, "del")


def _inherit_mark(pen: Pen, paragraph: Element, original: Element | None) -> None:
    if (properties := find(paragraph, "pPr")) is None:
        paragraph.insert(0, properties := pen.make("pPr"))
    for look in children(properties, "rPr"):
        properties.remove(look)
    properties.extend(map(deepcopy, children(original, "rPr")))
    before = formatting(original, without=["rPr"])
    properties.append(pen.signed("pPrChange", pen.make("pPr") if before is None else before))


def _is_last(paragraph: Element) -> bool:
    return next(paragraph.itersiblings("{*}p", "{*}tbl", "{*}sdt"), None) is None


def _shape(number: str) -> str:
    """The same for "9" and "14.", for "9.1" and "14.2", and for "(a)" and "(c)"."""
    return re.sub(r"\b[a-z]\b", "a", FIGURES.sub("1", number.lower().rstrip(".")))
