import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clauselab.documents.document import Document

PREAMBLE = "This Agreement is made between Orrin Mills, Inc. and Pell Co. for the supply of flour."
CLAUSES = {
    ("1", "Supply"): "The Supplier shall deliver the flour under Section 2.1 of this Agreement.",
    ("2", "Price"): "The Buyer shall pay $4.50 for each sack that it accepts at No. 7 Mill Lane.",
    (
        "2.1",
        "Late Payment",
    ): "Interest accrues at the rate set by 28 U.S.C. 1961 on every late sum.",
    ("3", "Governing Law"): "This Agreement is governed by the laws of the State of Utah alone.",
}
PARAGRAPHS = [PREAMBLE, *(f"{n}. {heading}. {text}" for (n, heading), text in CLAUSES.items())]


def sentences(document):
    return [" ".join(document.body[s.start : s.end].split()) for s in document.sentences]


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(PARAGRAPHS),
        " ".join(PARAGRAPHS),
        "\n\n".join(textwrap.fill(paragraph, 62) for paragraph in PARAGRAPHS),
    ],
    ids=["paragraphs", "one line", "hard wrapped"],
)
def test_layout_changes_neither_sections_nor_sentences(text):
    document = Document(text)
    assert [(s.number, s.heading) for s in document.sections] == [(None, None), *CLAUSES]
    prose = [sentence for sentence in sentences(document) if sentence.endswith(".")]
    assert prose == [PREAMBLE, *CLAUSES.values()]


def test_a_sentence_runs_on_past_a_page_footer():
    pages = [
        f"{word} sold. The Supplier shall keep records of each delivery and of the"
        f"\n\n- {n} -\n\nFlour Supply Agreement, Execution Copy\n\n\n\n"
        for n, word in enumerate(["Flour", "wheat", "barley"], 1)
    ]
    document = Document("".join(pages) + "price paid.")
    whole = "The Supplier shall keep records of each delivery and of the price paid."
    assert sentences(document)[-1] == whole
    assert "Execution Copy" in document.sentences[-1].text


@pytest.mark.parametrize("leader", [" ", " ........ "])
def test_a_table_of_contents_is_marked_and_the_preamble_is_not(leader):
    contents = "\n".join(f"{n}. {heading}{leader}4" for n, heading in CLAUSES)
    document = Document("\n\n".join([contents, *PARAGRAPHS]))
    assert [s.number for s in document.sections if s.in_contents] == ["1", "2", "2.1", "3"]
    assert not document.section_at(document.text.index(PREAMBLE)).in_contents


def test_a_span_knows_its_page_and_section():
    text = "\n\n".join(PARAGRAPHS)
    start = text.index("Interest accrues")
    span = Document(text, page_starts=(0, start - 1)).span(start, start + 8)
    assert (span.text, span.page, span.section) == ("Interest", 2, "2.1")


@pytest.mark.parametrize("bounds", [(-1, 2), (2, 2), (3, 2), (0, 6)])
def test_a_span_must_lie_in_its_document(bounds):
    with pytest.raises(ValueError, match="not a span"):
        Document("flour").span(*bounds)


PIECES = [
    *PARAGRAPHS,
    "ARTICLE IV",
    "Exhibit A",
    "(a)",
    "7",
    ".",
    ":",
    " ",
    "\n",
    "\n\n",
    "\f",
    "é🌾",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), min_size=1).map("".join))
def test_sections_tile_any_text_and_sentences_never_overlap(text):
    document = Document(text)
    sections = document.sections
    assert len(document.body) == len(text)
    assert (sections[0].start, sections[-1].end) == (0, len(text))
    assert all(a.end == b.start for a, b in pairwise(sections))
    assert all(a.end <= b.start for a, b in pairwise(document.sentences))


@pytest.mark.parametrize(
    ("line", "heading"),
    [
        ("§ 9 Term\n\nIt lasts as § 3 BGB says.", "Term"),
        ("9. Subject to Section 8, it ends.", None),
    ],
)
def test_a_heading_is_told_from_a_reference(line, heading):
    sections = Document(f"{PREAMBLE}\n\n{line}").sections
    assert [(s.number, s.heading) for s in sections[1:]] == [("9", heading)]
