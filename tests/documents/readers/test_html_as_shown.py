"""Style sheets, note marks, forms and tables, in HTML and in Markdown."""

import pytest

from clauselab.documents.readers.paragraphs import HIDDEN, STRUCK, join_cells

STRIKE = "{text-decoration: line-through}"


def paragraphs(document):
    return document.text.strip().split("\n\n")


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        (f"h1, span.old {STRIKE}", STRUCK),
        (f"#was{STRIKE}", STRUCK),
        (f"div.terms span{STRIKE}", STRUCK),
        (f"div > p > .c3.old{STRIKE}", STRUCK),
        (f'[data-change="cut"]{STRIKE}', STRUCK),
        (f"<!-- /* Styles */ @font-face{{font-family:x}} span.OLD\n\t{STRIKE} -->", STRUCK),
        (f"@import url(x.css);@media screen{{.old{STRIKE}}}", STRUCK),
        (".c3{color:#000;TEXT-DECORATION-LINE:underline line-through}", STRUCK),
        (".old{text-decoration:line-through!important} #was{text-decoration:none}", STRUCK),
        (f".old{STRIKE} .old:hover{{text-decoration:none}}", STRUCK),
        (".old{display:none}", HIDDEN),
        (".old{visibility:hidden}", HIDDEN),
    ],
)
def test_a_style_sheet_strikes_or_hides_wording(read, sheet, warning):
    old = '<span class="c3 old" id=was data-change=cut><b>$9</b></span>'
    markup = f"<div class=terms><p>Pay {old} $5.</div><style>{sheet}</style><span>Now.</span>"
    document = read("a.html", markup)
    assert paragraphs(document) == ["Pay $5.", "Now."]
    assert document.warnings == (warning,)


@pytest.mark.parametrize(
    "sheet",
    [
        f".a{STRIKE} .a{{text-decoration:none}}",
        f"span.a{{text-decoration:none}} .a{STRIKE}",
        f"div > .a, .b .a, .a.b, p.a, .A, h1 + .a, .a:empty, .a::before {STRIKE}",
        f"/* .a{STRIKE} */",
        "@media print{.a{display:none}} @media (max-width:9px){.a{display:none}}",
        ".a{display:none} .a:first-child{display:inline}",
        ".a{display:none} @media (min-width:9px){.a{display:inline}}",
        "p{visibility:hidden} .a{visibility:visible}",
        "body{display:none}",
        "</style><style media=print>.a{display:none}",
        "</style><noscript><style>.a{display:none}</style></noscript><style>",
    ],
)
def test_a_rule_that_does_not_apply_takes_nothing_away(read, sheet):
    markup = f"<!DOCTYPE html><style>{sheet}</style><i class=b></i><div><p><span class=a>Pay."
    document = read("a.html", markup)
    assert (paragraphs(document), document.warnings) == (["Pay."], ())


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("Pay $7,000<sup>2</sup>.", "Pay $7,000."),
        ("Pay $7,000<sup>1</sup><sup>2, 13</sup>a year", "Pay $7,000 a year"),
        ("Pay $7,000<sup>a</sup> or $5m<sup>2</sup>", "Pay $7,000 or $5m"),
        ("Pay $7,000<a href='#_ftn1'><span>[1]</span></a>.", "Pay $7,000."),
        ("Pay $7,000<a href='#sdendnote1sym'>ii</a>.", "Pay $7,000."),
        ("<style>.c1{vertical-align:super}</style>Ohio<span class=c1>4</span> law", "Ohio law"),
        ("Pay $70<font style='position:relative;top:-3.5pt'>1</font>", "Pay $70"),
        ("Pay $7<font style='position:relative;top:-.5pt'>0</font>", "Pay $70"),
        ("On 1<sup>st</sup> May, 90 m<sup>2</sup> of X<sup>®</sup>", "On 1st May, 90 m² of X®"),
        ("For 2<sup>1</sup>/<sub>2</sub> years", "For 2 1/2 years"),
        ("<sup>3</sup>60 days.", "3 60 days."),
        ("See note <a href='#fn3'>3</a>.", "See note 3."),
        ("<sup>Signature of Buyer</sup>", "Signature of Buyer"),
    ],
)
def test_a_note_mark_is_no_part_of_a_figure(read, markup, expected):
    assert paragraphs(read("a.html", markup)) == [expected]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("Law of <select><option>Utah<option selected>Iowa</select>.", "Law of Iowa."),
        ("Law of<select><optgroup><option>Utah<option>Iowa</select>", "Law of Utah"),
        ("<select multiple><option selected>EU<option>UK<option selected>US</select>", "EU, US"),
        ("Pay $<input value='5'> in <input type=number value=9>days", "Pay $5 in 9 days"),
        ("Pay <input placeholder='$5'><input type=hidden value=x>.", "Pay ____."),
        ("<input type=radio>Utah<input type=RADIO checked>Iowa", "☐ Utah ☒ Iowa"),
        ("<label><input type=checkbox checked hidden>Sole</label>", "☒ Sole"),
        ("<font face=Wingdings>o</font> Utah \uf0fe Iowa", "☐ Utah ☒ Iowa"),
        ("<span style='font-family:\"Wingdings 2\", serif'>R</span> Iowa", "☒ Iowa"),
        ("<font face=Wingdings><span style='mso-list:Ignore'>o</span></font> Pay", "• Pay"),
        ("<p>\n" * 300 + "Pay \x07\x03$5\x08.", "Pay $5."),
        ("Scope:<textarea>all\nwork</textarea>", "Scope: all work"),
        ("Pay<p hidden><input value=5><select><option>Utah</select>", "Pay"),
    ],
    ids=range(13),
)
def test_a_form_reads_as_it_is_filled_in(read, markup, expected):
    assert paragraphs(read("a.html", markup)) == [expected]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            "<tr><td><td>Us<td>Them<tr><td>Tax<td>&nbsp;<td>X<tr><td>Fuel<td>X<td>",
            ["Us | Them", "Tax | | X", "Fuel | X"],
        ),
        ("<tr><td>Us<td>Them<tr><td><td>Pay tax", ["Us | Them", "| Pay tax"]),
        (
            "<tr><td>Item<td><td colspan=2>Us<td><td colspan=2>Them"
            "<tr><td>Tax<td><td>$<td>5<td><td><td><tr><td>Fuel<td><td><td><td><td>$<td>7"
            "<tr><td>Rent<td><td><td>8<td><td><td>9",
            ["Item | Us | Them", "Tax | $5", "Fuel | | $7", "Rent | 8 | 9"],
        ),
        (
            "<tr><td>1.<td colspan=2>Rent<tr><td><td>(a)<td>is due<tr><td><td><td>Monthly.",
            ["1. Rent", "(a) is due", "Monthly."],
        ),
        ("<tr><td rowspan=2>Fees<td>A<td>5<tr><td>B<td>6", ["Fees | A | 5", "B | 6"]),
        ("<caption>Fees</caption><tr><td>A<td>5</tr><p>After.", ["Fees", "A | 5", "After."]),
        ("<tr><td><font>A<td><font>B<tr><td><font>C<td>D", ["A | B", "C | D"]),
    ],
)
def test_an_empty_cell_keeps_its_place_and_a_spacer_does_not(read, rows, expected):
    assert paragraphs(read("a.html", f"<table>{rows}</table>")) == expected


def test_an_empty_cell_keeps_its_place_after_a_colon():
    assert join_cells([["Tax:"], [" "], ["X"], []]) == ["Tax: | | X"]


@pytest.mark.parametrize("tags", ["<div>", "<ul><li>", "<table><tr><td>", "<blockquote><b>"])
def test_html_of_any_depth_is_read(read, tags):
    text = read("a.html", f"<style>div div i{STRIKE}</style>" + f"{tags}word " * 3000 + "END").text
    assert text.count("word") == 3000
    assert text.endswith("END\n")


@pytest.mark.parametrize(
    "name",
    [
        *("Title", "title", "Address", "Script", "STYLE", "Select one", "Textarea", "Table", "B"),
        *(
            "Input",
            "a fair period",
            "Buyer-Name",
            "Template",
            "Del",
            "S",
            "Plaintext",
            "?",
            "!-- x",
        ),
    ],
)
def test_a_markdown_placeholder_stays_as_typed(read, name):
    source = f"<{name}>\n\nTo **the** <{name}>, `<{name}>` <a href='x'>now</a>.\n\nEnd."
    assert paragraphs(read("a.md", source)) == [
        f"<{name}>",
        f"To the <{name}>, <{name}> now.",
        "End.",
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "<address>1 Elm St</address>\n\nAt <address>.<br>End.",
            ["1 Elm St", "At <address>.", "End."],
        ),
        ("<script>\nx()\n</script>\n\nA <B>big</B><!-- no --> fee", ["A big fee"]),
        (f"<style>.x{STRIKE}</style>\n\nPay <span class=x>$9</span> $5", ["Pay $5"]),
        (
            "Pay ~~$9~~ <del>$8</del> {--$7--}{~~$6~>$5~~} in ~5 to ~9 days",
            ["Pay $5 in ~5 to ~9 days"],
        ),
        ("Pay $70[^1] or $80^2^.\n\n[^1]: Net.", ["Pay $70 or $80.", "Footnote: Net."]),
        ("- [ ] Utah\n- [x] Iowa\n- [x](y) z", ["☐ Utah", "☒ Iowa", "• x z"]),
        ("[Buyer]: Alder\n\nSee [it].\n\n[it]: terms.md", ["[Buyer]: Alder", "See it."]),
        ("| | Us | Them |\n|-|-|-|\n| Tax | | X |", ["Us | Them", "Tax | | X"]),
    ],
    ids=range(8),
)
def test_markdown_reads_as_it_is_shown(read, source, expected):
    assert paragraphs(read("a.md", source)) == expected


@pytest.mark.parametrize(
    "opening", [lambda n: "  " * n + "- ", lambda n: "   " * n + "1. ", lambda n: "> " * n]
)
def test_markdown_of_any_depth_is_read(read, opening):
    source = "".join(f"{opening(depth)}word{depth}.\n" for depth in range(300)) + "\nEND"
    words = [word for word in read("a.md", source).text.split() if word[0] in "wE"]
    assert words == [*(f"word{depth}." for depth in range(300)), "END"]
