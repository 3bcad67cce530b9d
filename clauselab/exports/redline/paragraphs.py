"""Add and remove whole paragraphs as tracked changes, numbered the way the document numbers."""

import re
from collections.abc import Sequence
from copy import deepcopy

from clauselab.documents.numbering import LABEL
from clauselab.documents.readers.docx.xml import Element, children, find, name_of
from clauselab.exports.redline.leaves import AutomaticNumber
from clauselab.exports.redline.markup import REVISIONS, Pen, formatting
from clauselab.exports.redline.revisions import track_mark

FIGURES = re.compile(r"\d+")
BEFORE_NUMBERING = ("pStyle", "keepNext", "keepLines", "pageBreakBefore", "framePr", "widowControl")
"""The schema fixes the order of a paragraph's properties."""


def new_paragraph(
    pen: Pen,
    text: str,
    neighbour: Element,
    above: Sequence[AutomaticNumber],
    below: Sequence[AutomaticNumber],
) -> Element:
    """A paragraph like its neighbour. It is numbered automatically where that disturbs no other."""
    typed = LABEL.match(text)
    is_numbered = bool(above) and above[-1].paragraph is neighbour
    if typed:
        peers = [label for label in above if _shape(label.text) == _shape(typed[0])]
    else:
        peers = [label for label in above if label.text[0].isdigit() and is_numbered]
    if peers and _ends_series(peers[-1], below):
        text = text[typed.end() if typed else 0 :].lstrip()
        properties = formatting(find(peers[-1].paragraph, "pPr"), ("pageBreakBefore", "keepNext"))
    else:
        properties = formatting(find(neighbour, "pPr"), ("pageBreakBefore", "numPr"))
        if properties is not None and is_numbered:
            earlier = sum(name_of(child) in BEFORE_NUMBERING for child in properties)
            properties.insert(earlier, pen.make("numPr", pen.make("numId", val="0")))
    body = max(neighbour.iter("{*}r"), key=lambda run: len("".join(map(str, run.itertext()))))
    run = pen.run(text, formatting(find(body, "rPr")))
    return pen.make("p", properties, pen.signed("ins", run))


def _ends_series(peer: AutomaticNumber, below: Sequence[AutomaticNumber]) -> bool:
    """Typed cross-references would not follow the clauses that a new number pushed down."""
    if not below:
        return True
    following = below[0].text.strip("().")
    if following[:1].isdigit() and following.count(".") < peer.text.strip(".").count("."):
        return True
    return following in ("1", "1.1", "•")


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
