"""A PDF's text is what its pages show."""

import shutil
import subprocess

import pytest

from clauselab.contract.parties.signatures import last_signed
from clauselab.documents.readers.paragraphs import HIDDEN, STRUCK, join_cells
from tests.support.docx import docx, paragraph
from tests.support.generated import STYLES
from tests.support.pdf import COURIER, box, lines, pdf, picture, rule, stream, text, typed

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")

# In `typed`, each character is 6 points wide: "$900" runs from 138 to 162.
CAP = typed("The cap is $900 $75 in all.", 72, 120)
BOTH, NEW = "The cap is $900 $75 in all.", "The cap is $75 in all."
TERM = """\
2. Term. This Agreement starts on the day on which it is signed and continues for
three years, after which it renews for further periods of twelve months unless one
party tells the other that it does not want it to, and does so no later than ninety
days before the end of the period then running, by a letter sent to the address that
is given above or to any other address of which it has been told in good time and in
writing by an officer of the party to whom the letter is to be sent or by any of its
agents who has been appointed for that purpose under the terms of this Agreement or
under any other written agreement that the parties have made with one another, and
the notice takes effect on the day on which it arrives there or would have arrived
in the ordinary course of the post."""
TERM_AS_READ = TERM.replace("\n", " ")


@pytest.fixture
def shown(read):
    def read_pages(*pages, annotations=(), objects=()):
        first = 5 + len(objects)
        references = " ".join(f"{first + n} 0 R" for n in range(len(annotations)))
        is_form = any("/Widget" in keys for keys in annotations)
        form = f"/AcroForm << /Fields [{references}] /DR << /Font << /F1 3 0 R >> >> >>"
        data = pdf(
            *pages,
            page_keys=f"/Annots [{references}]",
            catalogue_keys=form if is_form else "",
            more_objects=[COURIER, *objects, *(f"<< /Type /Annot {a} >>" for a in annotations)],
        )
        return read("a.pdf", data)

    return read_pages


def paragraphs(document):
    return document.text.strip().split("\n\n")


@pytest.mark.parametrize(
    "strike",
    [
        rule(138, 117, 162, 117),
        box(138, 116.7, 162, 117.3, grey=0),
        rule(138, 116, 162, 116) + rule(138, 118, 162, 118),
        "138 675 m 162 675 l 300 100 m 400 100 l S\n",
        "q 2 0 0 2 0 0 cm 0.3 w 69 337.5 m 81 337.5 l S Q\n",
    ],
    ids=["line", "thin box", "double", "one path of several", "scaled"],
)
def test_struck_words_are_left_out(shown, strike):
    document = shown(CAP + strike)
    assert (paragraphs(document), document.warnings) == ([NEW], (STRUCK,))


def test_a_strike_out_annotation_is_obeyed(shown):
    quad = "/QuadPoints [138 681 162 681 138 669 162 669]"
    document = shown(CAP, annotations=[f"/Subtype /StrikeOut /Rect [72 669 300 681] {quad}"])
    assert (paragraphs(document), document.warnings) == ([NEW], (STRUCK,))


def test_a_sentence_goes_on_across_a_struck_line(shown):
    rows = [
        "This Agreement is governed by the laws of the",
        "Republic of Ruritania and",
        "Isle of Man.",
    ]
    page = "".join(typed(row, 72, 120 + 14 * n) for n, row in enumerate(rows))
    assert paragraphs(shown(page + rule(72, 131, 222, 131))) == [f"{rows[0]} {rows[2]}"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", rule(138, 121.5, 162, 121.5)),
        ("", rule(40, 117, 560, 117)),
        ("", rule(72, 110, 234, 110)),
        (box(60, 100, 400, 130, grey=0.9), ""),
        (typed(" ", 72, 90) + box(60, 100, 400, 130), ""),
        ("", "q 1 g 130 660 40 30 re 134 664 32 22 re f* Q\n"),
        ("", "q 0 0 1 1 re W n " + box(137, 109, 163, 124) + "Q\n"),
        ("", box(60, 100, 400, 130) + CAP),
    ],
    ids=["underline", "long rule", "rule above", "shading", "white", "frame", "clipped", "redrawn"],
)
def test_other_drawings_take_nothing_away(shown, before, after):
    document = shown(before + CAP + after)
    assert (paragraphs(document), document.warnings) == ([BOTH], ())


@pytest.mark.parametrize(
    "cover",
    [
        box(137, 109, 163, 124),
        box(137, 109, 163, 124, grey=0),
        "q 26 0 0 15 137 668 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID ffffffff> EI Q\n",
    ],
    ids=["white", "black", "picture"],
)
def test_covered_words_are_left_out(shown, cover):
    document = shown(CAP + cover)
    assert (paragraphs(document), document.warnings) == ([NEW], (HIDDEN,))


@pytest.mark.parametrize(("opacity", "expected"), [(1, NEW), (0.3, BOTH)])
def test_an_annotation_covers_words_unless_they_show_through(shown, opacity, expected):
    square = f"/Subtype /Square /Rect [135 666 165 685] /IC [1 1 1] /C [1 1 1] /CA {opacity} /F 4"
    assert paragraphs(shown(CAP, annotations=[square])) == [expected]


@pytest.mark.parametrize("entry", ["$42", "$75"])
@pytest.mark.parametrize("between", ["", typed("Fees are fixed.", 72, 160)], ids=["next", "later"])
def test_words_typed_on_a_cover_take_the_place_of_those_beneath(shown, between, entry):
    page = CAP + between + box(137, 109, 163, 124) + typed(entry, 139, 120)
    assert paragraphs(shown(page))[0] == f"The cap is {entry} $75 in all."


def test_text_behind_its_own_scan_is_kept(shown):
    assert paragraphs(shown(lines(TERM) + picture(lines(TERM)))) == [TERM_AS_READ]


def numbered(every=1, x=40, in_a_block=False):
    rows = lines(TERM, leading=24).splitlines(True)
    numbers = [text(str(n), x, 96 + 24 * n) if n % every == 0 else "" for n in range(1, 11)]
    pairs = zip(numbers, rows, strict=True)
    return "".join(numbers + rows if in_a_block else map("".join, pairs))


@pytest.mark.parametrize("in_a_block", [False, True])
@pytest.mark.parametrize("x", [40, 560])
@pytest.mark.parametrize("every", [1, 5])
def test_line_numbers_are_dropped(shown, every, x, in_a_block):
    assert paragraphs(shown(numbered(every, x, in_a_block))) == [TERM_AS_READ]


def test_pleading_paper_numbers_lines_that_the_text_does_not_keep_to(shown):
    numbers = "".join(text(str(n), 40, 48 + 24 * n) for n in range(1, 29))
    page = numbers + rule(62, 0, 62, 792) + rule(65, 0, 65, 792) + lines(TERM)
    assert paragraphs(shown(page)) == [TERM_AS_READ]


@needs_tesseract
@pytest.mark.parametrize("every", [1, 5])
def test_line_numbers_in_a_scan_are_dropped(shown, every):
    assert paragraphs(shown(picture(numbered(every)))) == [TERM_AS_READ]


def test_clause_numbers_in_the_margin_are_kept(shown):
    clauses = ["The Supplier shall deliver the goods.", "The Buyer shall pay.", "Time matters."]
    page = "".join(
        text(str(n), 40, 100 + 20 * n) + text(clause, 72, 100 + 20 * n)
        for n, clause in enumerate(clauses, 1)
    )
    assert paragraphs(shown(page)) == [f"{n} {clause}" for n, clause in enumerate(clauses, 1)]


@pytest.mark.parametrize(
    ("before", "raised", "after", "expected"),
    [
        ("The cap is $7,500", "2", ".", "The cap is $7,500."),
        ("Notice is 30", "12", " days.", "Notice is 30 days."),
        ("It is fixed.", "(3)", " So is tax.", "It is fixed. So is tax."),
        ("It is $40", "1,2", " a day.", "It is $40 a day."),
        ("Rent of 90 m", "2", " is due.", "Rent of 90 m² is due."),
        ("On the 1", "st", " of May.", "On the 1st of May."),
        ("For 2 ", "1", "/2 years.", "For 2 1/2 years."),
    ],
)
def test_a_note_mark_is_no_part_of_a_figure(shown, before, raised, after, expected):
    x = 72 + 6 * len(before)
    page = typed(before, 72, 120) + text(raised, x, 116.5, size=6, font="F2")
    assert paragraphs(shown(page + typed(after, x + 3.6 * len(raised), 120))) == [expected]


@pytest.mark.parametrize(
    "corners",
    [
        ("3/9/24, 4:05 PM", "Supply terms", "https://example.com/terms", "1/1"),
        ("3/9/2024", "Supply terms", "file:///C:/terms.htm", "1/1"),
        ("Supply terms", "https://example.com/terms", "1 of 1", "09/03/2024, 16:05"),
    ],
)
def test_a_browsers_header_and_footer_are_dropped(shown, corners):
    places = [(26, 22), (400, 22), (26, 776), (500, 776)]
    printed = "".join(text(words, *at, size=8) for words, at in zip(corners, places, strict=True))
    assert paragraphs(shown(printed + lines(TERM, y=40))) == [TERM_AS_READ]


def test_a_date_at_the_top_of_a_letter_is_kept(shown):
    page = text("3/9/2024", 72, 30) + lines(TERM) + text("Page 1 of 1", 280, 776)
    assert paragraphs(shown(page)) == ["3/9/2024", TERM_AS_READ]


CONSENT = """\
ELECTRONIC RECORD AND SIGNATURE DISCLOSURE
You may ask us for paper copies, and may withdraw your consent at any time.
This disclosure is governed by the laws of Utah."""


@pytest.mark.parametrize(
    "record",
    [
        "Certificate Of Completion\nEnvelope Id: 12AB\nSent: 4/1/2024 9:00:00 AM\n"
        "Signed: 4/15/2024 9:10:00 AM\nViewed: 4/20/2024 9:00:00 AM",
        "Final Audit Report 2024-04-20\nTransaction ID: 12AB\nDocument e-signed by Jo Reed\n"
        "Signature Date: 2024-04-15 - 9:10:00 AM GMT\nAgreement completed.\n2024-04-20 - 9:00 AM",
        "Audit trail\n04 / 01 / 2024 Viewed by Jo Reed\n09:00:00 UTC IP: 192.0.2.1\n\n"
        "04 / 15 / 2024 Signed by Jo Reed\n09:10:00 UTC IP: 192.0.2.1",
    ],
)
def test_a_signing_record_gives_only_its_date(shown, record):
    annex = "Annex A lists the goods."
    document = shown(lines(TERM), lines(record), lines(CONSENT), lines(annex))
    term, signed, last = paragraphs(document)
    assert (term, last) == (TERM_AS_READ, annex)
    assert signed.startswith("/s/ signed electronically on ")
    assert str(last_signed(document).value) == "2024-04-15"
    assert document.warnings == ("the e-signature record on pages 2-3 was left out",)


def test_a_builders_certificate_of_completion_is_kept(shown):
    form = "Certificate of Completion\n\nThe works were completed at 4:30 on 4/15/2024."
    assert "The works were completed" in shown(lines(TERM), lines(form)).text


OPTIONS = text("Sole supplier.", 90, 120) + text("Any supplier.", 90, 140)


@pytest.mark.parametrize("flags", [0, 1 << 15], ids=["check box", "radio button"])
def test_form_buttons_read_as_boxes(shown, flags):
    buttons = [
        f"/Subtype /Widget /FT /Btn /Ff {flags} /F 4 /T (b{y}) /V /{state} /AS /{state} "
        f"/Rect [72 {y} 83 {y + 11}] /AP << /N << /Yes 5 0 R >> >>"
        for state, y in [("Off", 670), ("Yes", 650)]
    ]
    tick = stream("0 0 m 9 9 l S", "/Subtype /Form /BBox [0 0 11 11]")
    document = shown(OPTIONS, annotations=buttons, objects=[tick])
    assert paragraphs(document) == ["☐ Sole supplier.", "☒ Any supplier."]


def test_drawn_boxes_are_tick_boxes_only_where_one_is_marked(shown):
    squares = OPTIONS + "72 671 10 10 re S 72 651 10 10 re S\n"
    assert paragraphs(shown(squares)) == ["Sole supplier.", "Any supplier."]
    cross = "72 651 m 82 661 l S 72 661 m 82 651 l S\n"
    assert paragraphs(shown(squares + cross)) == ["☐ Sole supplier.", "☒ Any supplier."]


@pytest.mark.parametrize(
    ("font", "empty", "ticked"), [("Wingdings", "o", "x"), ("Wingdings2", "*", "T")]
)
def test_a_symbol_fonts_boxes_are_read(read, font, empty, ticked):
    symbols = COURIER.replace("Courier", font)
    page = text(empty, 72, 120, font="F2") + text(ticked, 72, 140, font="F2") + OPTIONS
    document = read("a.pdf", pdf(page, more_objects=[symbols]))
    assert paragraphs(document) == ["☐ Sole supplier.", "☒ Any supplier."]


def test_a_drop_down_reads_as_its_chosen_entry(shown):
    field = (
        "/Subtype /Widget /FT /Ch /Ff 131072 /F 4 /T (law) /V (UT) /DA (/F1 11 Tf) "
        "/Opt [[(IA) (Iowa)] [(UT) (Utah)]] /Rect [140 668 220 684]"
    )
    page = text("The law is of", 72, 120) + text("Fees are fixed.", 72, 160)
    assert paragraphs(shown(page, annotations=[field]))[0] == "The law is of Utah"


def table(rows, ruled, top=120, by_line=False):
    """Cells 90 points wide, except the last, with "\\n" where their text wraps."""
    drawn, y = [], top
    edges = [*range(66, 66 + 90 * len(rows[0]), 90), 540]
    for row in rows:
        own = [
            (n, text(words, x + 6, y + 13 * n))
            for x, cell in zip(edges, row, strict=False)
            for n, words in enumerate(cell.splitlines())
        ]
        drawn += [piece for _, piece in (sorted(own, key=lambda p: p[0]) if by_line else own)]
        below = y + 13 * max(n for n, _ in own) + 17
        if ruled:
            drawn += [rule(66, at - 12, 540, at - 12) for at in (y, below)]
            drawn += [rule(x, y - 12, x, below - 12) for x in edges]
        y = below
    return "".join(drawn)


ORDER = [
    ("Customer", "Alder Mills LLC"),
    ("Agreed Start\nDate", "May 5, 2024"),
    ("Limitation of\nLiability", "$7,500"),
    ("Governing\nLanguage", "English"),
]


@pytest.mark.parametrize("by_line", [False, True])
@pytest.mark.parametrize("ruled", [False, True])
def test_a_wrapped_label_stays_with_its_value(shown, ruled, by_line):
    page = lines(TERM) + table(ORDER, ruled, top=280, by_line=by_line) + lines(TERM, y=420)
    expected = [" | ".join(row).replace("\n", " ") for row in ORDER]
    assert paragraphs(shown(page)) == [TERM_AS_READ, *expected, TERM_AS_READ]


@needs_tesseract
def test_a_scanned_table_keeps_its_cells(shown):
    rows = [ORDER[0], *ORDER[2:]]
    expected = [" | ".join(row).replace("\n", " ") for row in rows]
    assert paragraphs(shown(lines(TERM), picture(table(rows, ruled=False))))[1:] == expected


@pytest.mark.parametrize("ruled", [False, True])
def test_an_empty_cell_keeps_its_place(shown, ruled):
    rows = [("Duty", "Buyer", "Seller"), ("Insurance", "", "X"), ("Freight", "X", "")]
    expected = [line for row in rows for line in join_cells([cell] for cell in row)]
    assert paragraphs(shown(table(rows, ruled))) == expected


@pytest.mark.parametrize("ruled", [False, True])
def test_a_repeated_header_row_stays_out_of_a_sentence(shown, ruled):
    header = ("Subject", "What is agreed")
    first = table([header, ("Fees", "Fixed."), ("Cap", "The most that is owed,")], ruled, top=660)
    second = table([header, ("", "for all claims, is $75."), ("Law", "Utah")], ruled)
    assert paragraphs(shown(first, second)) == [
        "Subject | What is agreed",
        "Fees | Fixed.",
        "Cap | The most that is owed, for all claims, is $75.",
        "Law | Utah",
    ]


def test_a_doubled_page_loses_nothing(shown):
    page = text("8. Assignment", 72, 80) + lines(TERM) + text("Neither party may assign", 72, 715)
    document = shown(page, page)
    assert [document.text.count(words) for words in ("Assignment", "may assign")] == [2, 2]


@pytest.mark.parametrize("y", [300, 715])
def test_the_same_last_sentence_on_two_forms_is_no_footer(shown, y):
    last = text("Prices go up by a tenth each year.", 72, y)
    pages = [lines(TERM.replace("the ", f"the {site} ")) + last for site in ("old", "new")]
    assert shown(*pages).text.count("Prices go up") == 2


def test_a_number_keeps_its_hyphen_before_a_unit(shown):
    page = lines(
        "The lease renews, unless it is ended, for two-\nyear terms, for as long as the ten-\n"
        "ant pays."
    )
    assert "two-year terms, for as long as the tenant pays" in shown(page).text


@needs_tesseract
def test_a_lone_one_in_a_scan_is_a_figure(shown):
    bar = (
        typed("Notice is due", 72, 300) + box(158, 293, 159, 300, grey=0) + typed("month", 166, 300)
    )
    assert "due 1 month" in shown(picture(lines(TERM) + bar)).text


@needs_tesseract
@pytest.mark.parametrize(("y", "is_struck"), [(297, True), (301.5, False)])
def test_struck_words_in_a_scan_are_left_out_and_underlined_ones_are_not(shown, y, is_struck):
    law = text("The law is that of", 72, 300) + text("Montana", 158, 300) + text("Utah.", 204, 300)
    document = shown(picture(lines(TERM) + law + rule(158, y, 201, y)))
    assert document.text.endswith("of Utah.\n" if is_struck else "of Montana Utah.\n")
    assert (STRUCK in document.warnings) == is_struck


@needs_tesseract
def test_pale_tracked_changes_in_a_scan_give_the_new_figures(shown):
    page = lines(TERM)
    for y, label in ((300, "The cap is"), (314, "The fee is")):
        changes = text("$960,000$1,310,000", 126, y)
        changes += rule(126, y - 3, 171.5, y - 3) + rule(172, y + 1.3, 227, y + 1.3)
        page += text(label, 72, y) + f"q 0.6 g 0.6 G {changes} Q " + text("in all.", 230, y)
    document = shown(picture(page))
    assert " ".join(document.text.split()).endswith(
        "The cap is $1,310,000 in all. The fee is $1,310,000 in all."
    )


@needs_tesseract
def test_a_note_mark_in_a_scan_is_no_part_of_a_figure(shown):
    marked = text("The cap is $7,500", 72, 300) + text("1", 159, 296, size=7)
    others = 'It rises by 5% under the "Plan 2030" (Part 12).'
    document = shown(picture(lines(TERM) + marked + text(others, 72, 340)))
    assert document.text.split()[-14:] == f"The cap is $7,500 {others}".split()


@needs_tesseract
def test_a_scanned_tables_borders_keep_a_wrapped_label_whole(shown):
    rows = [("Effective\nDate", "June 8, 2023"), ("Governing\nLaw", "Utah")]
    page = "".join(rule(x, 300, x, 380) for x in (66, 130, 400))
    page += "".join(rule(66, y, 400, y) for y in (300, 340, 380))
    for y, (label, value) in zip((315, 355), rows, strict=True):
        page += lines(label, y=y) + text(value, 136, y)
    expected = ["Effective Date | June 8, 2023", "Governing Law | Utah"]
    assert paragraphs(shown(picture(lines(TERM) + page)))[1:] == expected


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_figure_after_a_descender_or_a_bracket_is_no_note_mark(read, tmp_path):
    sentence = "Pay by May 8, 2023 or July 19, giving 30 days (60) or sixty (7) copy 2."
    (tmp_path / "a.docx").write_bytes(docx(paragraph(sentence), styles=STYLES))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "a.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    assert paragraphs(read("b.pdf", (tmp_path / "a.pdf").read_bytes())) == [sentence]


def test_row_numbers_beside_wrapped_cells_are_kept(shown):
    rows = [
        text(str(n), 40, 80 + 60 * n + 14) + lines("\n".join(TERM.split("\n")[:3]), y=80 + 60 * n)
        for n in (5, 6, 7)
    ]
    assert {"5", "6", "7"} <= set(shown("".join(rows)).text.split())
