"""The table's order and filters, and the text as it is laid out."""

import pytest
from hypothesis import given, settings, strategies

from clauselab.documents.document import Document
from clauselab.documents.layout import Box, PrintedLine
from clauselab.web.jobs.saved import Source
from clauselab.web.pages.table import JobTable, TableRow, View
from clauselab.web.pages.viewer import PageView, blocks, page_views


def row(name, column="Term", answer="", status="found"):
    return TableRow(1, name, "done", None, {column: [status, answer, status == "unsure", False]})


@pytest.mark.parametrize(
    ("column", "ordered"),
    [
        ("Term", ["90 days", "6 months", "2 years", "10 years"]),
        ("Cap On Liability", ["$900", "$50,000", "$1,000,000"]),
        ("Governing Law", ["alberta", "Texas"]),
        ("Effective Date", ["2019", "2020-11-02", "2021-03"]),
    ],
)
@pytest.mark.parametrize("descending", [False, True])
def test_answers_sort_by_what_they_mean_with_blanks_last(column, ordered, descending):
    rows = [
        row("", column, status="absent"),
        *(row(text, column, text) for text in sorted(ordered)),
    ]
    table = JobTable.of(rows, View(sort=column, descending=descending))
    assert [each.name for each in table.rows] == [*ordered[:: -1 if descending else 1], ""]


def test_a_contract_that_went_unread_does_not_lack_a_clause():
    rows = [row(status, status=status) for status in ("found", "unsure", "absent", "unknown")]

    def names(**view):
        return [each.name for each in JobTable.of(rows, View(**view)).rows]

    assert (names(lacks="Term"), names(has="Term")) == (["absent"], ["found", "unsure"])
    assert (names(show="doubt"), names(q="UNK")) == (["unsure"], ["unknown"])


def test_a_page_past_the_end_is_the_last():
    table = JobTable.of([row(f"lease {n}") for n in range(250)], View(sort="File", page=9))
    assert (table.first, table.rows[0].name, len(table.rows)) == (200, "lease 200", 50)


@settings(derandomize=True, deadline=None)
@given(
    strategies.lists(strategies.sampled_from([*"a.🌾 \n\r\f\0\u202e", "word " * 15])).map("".join)
)
def test_every_visible_character_keeps_its_offset(text):
    shown = {
        b.start + at: c for b in blocks(text) for at, c in enumerate(b.text) if not c.isspace()
    }
    safe = text.replace("\0", "\ufffd").replace("\u202e", "\ufffd")
    assert shown == {at: c for at, c in enumerate(safe) if not c.isspace()}


def test_a_page_that_was_scanned_sideways_is_shown_upright():
    document = Document("Text", printed_lines=(PrintedLine(0, 4, Box(2, 0, 0, 9, 9, 90)),))
    assert page_views(Source(document, ((600, 800),) * 2)) == [
        PageView(1, 600, 800, 0),
        PageView(2, 800, 600, 90),
    ]
