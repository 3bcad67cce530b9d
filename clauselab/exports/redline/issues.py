"""For a contract that is not a Word file: the proposed changes as a table, ready to send."""

from collections.abc import Iterator, Sequence

from clauselab.documents.document import Document
from clauselab.documents.readers.docx.xml import Element
from clauselab.exports.redline.markup import Pen
from clauselab.exports.redline.package import new_document
from clauselab.exports.redline.proposals import Proposal
from clauselab.extraction.result import Passage

COLUMNS = {"No.": 600, "Where": 1500, "Proposed change": 7600, "Comment": 3400, "Response": 1400}
"""Widths in twentieths of a point, on a landscape page."""
CONTEXT = 160
"""The most characters of the sentence to show on either side of a change."""
EDGES = ("top", "left", "bottom", "right", "insideH", "insideV")
LOOKS = {
    "plain": {},
    "bold": {"b": "1"},
    "del": {"strike": "1", "color": "B3261E"},
    "ins": {"color": "1552A8", "u": "single"},
}

pen = Pen("")
make = pen.make


def issues_list(name: str, document: Document, proposals: Sequence[Proposal]) -> bytes:
    """In the contract's order, so that the list does not give away what matters most to us."""
    rows = [_row([[_run(title, "bold")] for title in COLUMNS], header=True)]
    for number, proposal in enumerate(sorted(proposals, key=lambda p: (p.start, p.new)), 1):
        cells = [[_run(text)] for text in (str(number), _place(document, proposal))]
        rows.append(
            _row([*cells, [*_change(document.text, proposal)], [_run(proposal.comment)], []])
        )
    borders = make("tblBorders", *(make(e, val="single", sz="4", color="BFC5CC") for e in EDGES))
    margins = make("tblCellMar", *(make(edge, w="90", type="dxa") for edge in EDGES[:4]))
    table = make(
        "tbl",
        make("tblPr", borders, make("tblLayout", type="fixed"), margins),
        make("tblGrid", *(make("gridCol", w=str(width)) for width in COLUMNS.values())),
        *rows,
    )
    page = make(
        "sectPr",
        make("pgSz", w="15840", h="12240", orient="landscape"),
        make(
            "pgMar",
            top="900",
            right="670",
            bottom="900",
            left="670",
            **dict.fromkeys(("header", "footer", "gutter"), "0"),
        ),
    )
    spaced = make("pPr", make("spacing", after="200"))
    title = make("p", spaced, _run(f"Issues list: {name}", "bold", points=15))
    body = [table, make("p")] if proposals else [make("p", _run("No changes are proposed."))]
    return new_document(make("document", make("body", title, *body, page)))


def _place(document: Document, proposal: Proposal) -> str:
    if not proposal.old and proposal.new.startswith("\n"):
        return "New clause"
    start = min(proposal.start, len(document.text) - 1)
    return Passage.of(document.span(start, start + 1)).place


def _change(text: str, proposal: Proposal) -> Iterator[Element]:
    """The wording with deletions struck through and insertions underlined."""
    if not proposal.old and proposal.new.startswith("\n"):
        yield _run(proposal.new.strip(), "ins")
        return
    lead = text[max(proposal.start - CONTEXT, 0) : proposal.start]
    trail = text[proposal.end : proposal.end + CONTEXT]
    if "\n\n" in lead or proposal.start <= CONTEXT:
        yield _run(lead.rpartition("\n\n")[2])
    else:
        yield _run("… " + lead.partition(" ")[2])
    at = proposal.start
    for splice in proposal.splices:
        yield _run(text[at : splice.start])
        yield _run(text[splice.start : splice.end], "del")
        yield _run(splice.text, "ins")
        at = splice.end
    yield _run(text[at : proposal.end])
    if "\n\n" in trail or len(trail) < CONTEXT:
        yield _run(trail.partition("\n\n")[0])
    else:
        yield _run(trail.rpartition(" ")[0] + " …")


def _run(text: str, look: str = "plain", points: int = 10) -> Element:
    settings = [make(name, val=value) for name, value in LOOKS[look].items()]
    settings.insert(len(settings) - (look == "ins"), make("sz", val=str(2 * points)))
    font = make("rFonts", ascii="Calibri", hAnsi="Calibri")
    return pen.run(text.replace("\n\n", " ").replace("\n", " "), make("rPr", font, *settings))


def _row(cells: Sequence[Sequence[Element]], header: bool = False) -> Element:
    return make(
        "tr",
        make("trPr", make("cantSplit"), make("tblHeader") if header else None),
        *(
            make("tc", make("tcPr", make("tcW", w=str(width), type="dxa")), make("p", *runs))
            for width, runs in zip(COLUMNS.values(), cells, strict=True)
        ),
    )
