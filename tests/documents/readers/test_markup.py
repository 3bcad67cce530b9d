import pytest


def paragraphs(document):
    return document.text.strip().split("\n\n")


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<title>x</title><style>p{}</style><p>A <b>b</b>old\n&#147;c&#148;", ["A bold “c”"]),
        ("<TYPE>EX-10.1\n<SEQUENCE>2\n<FILENAME>a.htm\n<TEXT><p>LEASE", ["LEASE"]),
        ("<p>LEASE<br>Alder LLC<br>pays the<br>rent.", ["LEASE", "Alder LLC pays the rent."]),
        (
            "<pre>1. The rent is\n   Ten Dollars.\n\n2. No pets.",
            ["1. The rent is Ten Dollars.", "2. No pets."],
        ),
        (
            "<table><tr><td>4.1<td>Fee<td>$<td>90<tr><td>Term:<td>A year",
            ["4.1 Fee | $90", "Term: A year"],
        ),
        ("<div>IV.</div><div>Rent</div>", ["IV. Rent"]),
        (
            "<ol start=8><li>Law<ol><li><p>Utah<ol type=a><li>only</ol></ol><li>End</ol><ul><li>x",
            ["8. Law", "8.1 Utah", "a. only", "9. End", "• x"],
        ),
        ("<p>One.</p></body></html><p>Two.</p>", ["One.", "Two."]),
        ("<p>One." + "<font>" * 5000 + "<p>Two.", ["One.", "Two."]),
    ],
    ids=range(9),
)
def test_html_reads_as_a_browser_shows_it(read, markup, expected):
    assert paragraphs(read("a.HTM", markup)) == expected


def test_a_filing_joins_across_its_page_breaks(read):
    pages = ["The Tenant shall", "pay the rent on", "the first day.", "No pets."]
    markup = '<hr style="page-break-after: always">'.join(
        f"<p>Confidential treatment requested<p>{page}<p>- {number} -"
        for number, page in enumerate(pages, 1)
    )
    assert paragraphs(read("a.html", markup)) == [
        "Confidential treatment requested",
        "The Tenant shall pay the rent on the first day.",
        "No pets.",
    ]


def test_deleted_and_hidden_html_is_left_out_with_a_warning(read):
    document = read("a.html", '<p>Law: <del>Ohio</del>Utah<span style="display: none">Iowa</span>')
    assert paragraphs(document) == ["Law: Utah"]
    assert len(document.warnings) == 2


def test_a_filing_made_of_pictures_is_incomplete(read):
    assert not read("a.htm", '<p>Exhibit 10.1<img src="p1.jpg"><img src="p2.jpg">').complete


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "---\ntitle: x\n---\n# Lease\n**Rent** is [due](http://x)\nnow.",
            ["Lease", "Rent is due now."],
        ),
        (
            "1. A\n1. B\n    1. C\n       a. d\n       b. e\n5. F",
            ["1. A", "2. B", "2.1 C", "a. d", "b. e", "5. F"],
        ),
        (
            "Pay [***] by [***] to <Name> on ____, ____.",
            ["Pay [***] by [***] to <Name> on ____, ____."],
        ),
        ("| Item | Fee |\n|---|---|\n| Rent | $5 |", ["Item | Fee", "Rent | $5"]),
        ("Rent:\n\n    (a) is **due** now", ["Rent:", "(a) is due now"]),
    ],
    ids=range(5),
)
def test_markdown_loses_its_markup_and_nothing_else(read, source, expected):
    assert paragraphs(read("a.md", source)) == expected
