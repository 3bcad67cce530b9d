"""Insert and delete runs as tracked changes, among whatever changes others have tracked."""

from collections.abc import Sequence

from clauselab.documents.readers.docx.xml import Element, attribute, find, name_of
from clauselab.exports.redline.markup import Pen, parent_of

WRAPPERS = frozenset({"ins", "moveTo", "del"})
WHEN_DELETED = {"t": "delText", "instrText": "delInstrText"}


def delete(pen: Pen, runs: Sequence[Element]) -> list[Element]:
    """Strike runs out. Inside someone's insertion, that is how Word records a rejection of it."""
    deletions: list[Element] = []
    for run in _with_field(runs):
        if not deletions or run.getprevious() is not deletions[-1]:
            deletions.append(pen.signed("del"))
            run.addprevious(deletions[-1])
        deletions[-1].append(run)
        for child in run:
            if name_of(child) in WHEN_DELETED:
                child.tag = pen.tag(WHEN_DELETED[name_of(child)])
    return deletions


def put_after(pen: Pen, anchor: Element, element: Element) -> None:
    """Outside any revision that holds the anchor, which would lend it another's name."""
    while name_of(wrapper := parent_of(anchor)) in WRAPPERS or _ends_link(anchor):
        if later := list(anchor.itersiblings()):
            wrapper.addnext(half := pen.twin(wrapper))
            half.extend(later)
        anchor = wrapper
    if _field_mark(following := anchor.getnext()) == "end" and following is not None:
        anchor = following
    anchor.addnext(element)


def put_before(pen: Pen, anchor: Element, element: Element) -> None:
    while name_of(wrapper := parent_of(anchor)) in WRAPPERS:
        if anchor.getprevious() is not None:
            later = [anchor, *anchor.itersiblings()]
            wrapper.addnext(wrapper := pen.twin(wrapper))
            wrapper.extend(later)
        anchor = wrapper
    anchor.addprevious(element)


def track_mark(pen: Pen, paragraph: Element, kind: str) -> None:
    """Record that a paragraph's end is inserted ("ins") or deleted ("del")."""
    if (properties := find(paragraph, "pPr")) is None:
        paragraph.insert(0, properties := pen.make("pPr"))
    if (look := find(properties, "rPr")) is None:
        later = sum(name_of(child) in ("sectPr", "pPrChange") for child in properties)
        properties.insert(len(properties) - later, look := pen.make("rPr"))
    look.insert(int(find(look, "ins") is not None), pen.signed(kind))


def _ends_link(anchor: Element) -> bool:
    return name_of(parent_of(anchor)) in ("hyperlink", "fldSimple") and anchor.getnext() is None


def _field_mark(run: Element | None) -> str | None:
    mark = find(run, "fldChar")
    return None if mark is None else attribute(mark, "fldCharType")


def _with_field(runs: Sequence[Element]) -> list[Element]:
    """Take in the code of a cross-reference whose whole text goes, or Word would bring it back."""
    end = runs[-1].getnext()
    if end is None or (_field_mark(runs[0].getprevious()), _field_mark(end)) != ("separate", "end"):
        return list(runs)
    code: list[Element] = []
    for run in runs[0].itersiblings("{*}r", preceding=True):
        if find(run, "t") is not None or _field_mark(run) == "end":
            break
        code.insert(0, run)
        if _field_mark(run) == "begin" and not any(map(_field_mark, _inner(runs))):
            return [*code, *runs, end]
    return list(runs)


def _inner(runs: Sequence[Element]) -> list[Element | None]:
    return [run.getnext() for run in runs[:-1]]
