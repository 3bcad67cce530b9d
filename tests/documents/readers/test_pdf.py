import shutil

import pypdfium2
import pytest

from clauselab import ClauselabError, read_document
from tests.support.pdf import lines, pdf, picture, stream, text

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")

LAW = """\
9. Governing Law. This Agreement and any dispute that arises from it are governed by the
laws of the State of Oregon, without regard to its rules on the conflict of laws."""
LAW_AS_READ = LAW.replace("\n", " ")
STAMP = text("Envelope ID: 7F3A-0001", 20, 20, size=8)
LEFT = """\
1. Supply. The Supplier shall deliver the
goods to the site that the Buyer names in
each order, and shall bear the risk of any
loss until they have been unloaded there
and counted by the Buyer or by its agent."""
RIGHT = """\
2. Price. The Buyer shall pay the price of
the goods within thirty days of the date of
each invoice, and shall pay interest on any
sum that is overdue at the rate that is set
out in the schedule to this Agreement."""


def paragraphs(document):
    return document.text.strip().split("\n\n")


@pytest.fixture
def no_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", "")


def test_wrapped_lines_make_one_paragraph_and_short_lines_do_not(read):
    page = lines(f"SUPPLY AGREEMENT\n\n{LAW}\n10. Notices go to:\nAlder Mills LLC\n4 Dock Road")
    assert paragraphs(read("a.PDF", pdf(page))) == [
        "SUPPLY AGREEMENT",
        LAW_AS_READ,
        "10. Notices go to:",
        "Alder Mills LLC",
        "4 Dock Road",
    ]


def test_a_sentence_crosses_a_page_without_its_header_and_footer(read):
    bodies = ["Schedule 1", *LAW.split("\n"), "Schedule 4"]
    pages = [
        text("Alder Mills / Confidential", 72, 40)
        + text(f"Supply Agreement, page {number} of 4", 72, 760)
        + lines(body)
        for number, body in enumerate(bodies, 1)
    ]
    document = read("a.pdf", pdf(*pages))
    expected = ["Alder Mills / Confidential", "Schedule 1", LAW_AS_READ, "Schedule 4"]
    assert paragraphs(document) == expected
    assert [document.page_at(document.text.index(w)) for w in ("Governing", "Oregon")] == [2, 3]


def test_headings_that_count_with_the_pages_are_kept(read):
    pages = [text(f"Schedule {n}", 72, 60) + lines(f"Item {'ABC'[n - 1]}.") for n in (1, 2, 3)]
    assert read("a.pdf", pdf(*pages)).text.count("Schedule") == 3


@pytest.mark.parametrize("row_by_row", [False, True])
def test_two_columns_are_read_one_after_the_other(read, row_by_row):
    left, right = lines(LEFT, x=60).splitlines(True), lines(RIGHT, x=310).splitlines(True)
    drawn = [a + b for a, b in zip(left, right, strict=True)] if row_by_row else left + right
    document = read("a.pdf", pdf(text("TERMS OF SUPPLY", 240, 90) + "".join(drawn)))
    expected = ["TERMS OF SUPPLY", LEFT.replace("\n", " "), RIGHT.replace("\n", " ")]
    assert paragraphs(document) == expected


def test_a_table_is_not_taken_for_columns(read):
    rows = [
        (f"Fee for the supply of lot {lot} each month", f"Ten dollars for each {lot} unit sold.")
        for lot in "ABCDEF"
    ]
    page = "".join(
        text(a, 60, 120 + 20 * n) + text(b, 330, 120 + 20 * n) for n, (a, b) in enumerate(rows)
    )
    assert paragraphs(read("a.pdf", pdf(page))) == [f"{a} | {b}" for a, b in rows]


def test_a_hyphen_at_the_end_of_a_line_stays_only_in_a_compound(read):
    page = lines(
        "The Supplier grants the Buyer, until the termi-\nnation of this Agreement, a non-\n"
        "exclusive licence that is royalty-\nfree, so that no royalty is due."
    )
    assert read("a.pdf", pdf(page)).text.strip() == (
        "The Supplier grants the Buyer, until the termination of this Agreement, a non-exclusive "
        "licence that is royalty-free, so that no royalty is due."
    )


@pytest.mark.parametrize("drawn_again", ["at once", "afterwards"])
def test_overprinted_text_is_read_once(read, drawn_again):
    first, second = lines(LEFT + "\n" + RIGHT), lines(LEFT + "\n" + RIGHT, x=72.4)
    pairs = zip(first.splitlines(True), second.splitlines(True), strict=True)
    page = "".join(a + b for a, b in pairs) if drawn_again == "at once" else first + second
    assert read("a.pdf", pdf(page)).text == read("b.pdf", pdf(first)).text


def test_each_entry_goes_into_its_own_blank(read):
    page = (
        lines("Made between ________________ and ________________ today.\n\nFees are fixed.")
        + text("Orrin Mills", 150, 119)
        + text("Pell Bakeries", 275, 119)
    )
    expected = "Made between Orrin Mills and Pell Bakeries today."
    assert paragraphs(read("a.pdf", pdf(page)))[0] == expected


def test_text_drawn_late_goes_where_it_stands(read):
    page = (
        lines("The term starts on ____________________ and lasts a year.\n\nFees are fixed.", x=100)
        + text("1.", 72, 120)
        + text("May 5, 2024", 200, 119)
        + text("LEASE", 110, 90)
    )
    expected = ["LEASE", "1. The term starts on May 5, 2024 and lasts a year.", "Fees are fixed."]
    assert paragraphs(read("a.pdf", pdf(page))) == expected


@pytest.mark.parametrize("appearance", ["/AP << /N 5 0 R >>", ""])
def test_a_filled_form_field_is_read(read, appearance):
    field = (
        "<< /Type /Annot /Subtype /Widget /FT /Tx /T (law) /V (Oregon) /F 4 /DA (/F1 11 Tf) "
        f"/Rect [220 668 320 684] {appearance} >>"
    )
    look = "/Type /XObject /Subtype /Form /BBox [0 0 100 16] /Resources << /Font << /F1 3 0 R >> >>"
    data = pdf(
        lines("This is governed by the law of ____________________ alone.\n\nFees are fixed."),
        page_keys="/Annots [4 0 R]",
        catalogue_keys="/AcroForm << /Fields [4 0 R] /DR << /Font << /F1 3 0 R >> >> >>",
        more_objects=[field, stream("BT /F1 11 Tf 2 4 Td (Oregon) Tj ET", look)],
    )
    assert "the law of Oregon alone." in read("a.pdf", data).text


def test_a_slanting_watermark_is_dropped(read):
    mark = "BT /F1 90 Tf .7 .7 -.7 .7 150 300 Tm (DRAFT) Tj ET\n"
    assert paragraphs(read("a.pdf", pdf(lines(LAW) + mark))) == [LAW_AS_READ]


@pytest.mark.parametrize(
    ("turn", "rotate", "left_to_turn"),
    [("", 0, 0), ("0 1 -1 0 792 0 cm ", 90, 0), ("0 1 -1 0 792 0 cm ", 0, 90), ("", 180, 180)],
)
def test_a_span_has_a_box_on_each_of_its_lines(read, turn, rotate, left_to_turn):
    document = read("a.pdf", pdf("", turn + lines(LAW, y=300), page_keys=f"/Rotate {rotate}"))
    assert paragraphs(document) == [LAW_AS_READ]
    first, second = document.span(document.text.index("This"), document.text.index(",")).boxes
    assert (first.page, second.page, first.rotation) == (2, 2, left_to_turn)
    assert second.top - first.top == pytest.approx(14, abs=0.1)
    assert (first.left, second.left, second.right) == pytest.approx((165, 72, 206), abs=12)


@needs_tesseract
@pytest.mark.parametrize("rotation", [0, 180])
def test_a_scan_with_only_a_stamp_is_read_by_ocr(read, rotation):
    document = read("a.pdf", pdf(lines(LEFT), picture(lines(LAW), rotation) + STAMP))
    assert LAW_AS_READ in paragraphs(document)
    assert document.page_at(document.text.index("Oregon")) == 2
    assert document.complete
    assert document.warnings == ("page 2 came from OCR; check names and figures",)


def test_without_tesseract_the_unread_pages_are_named(read, no_tesseract):
    scan = picture(lines(LAW)) + STAMP
    document = read("a.pdf", pdf(lines(LEFT), scan, scan, "", scan))
    assert not document.complete
    [warning] = document.warnings
    assert warning.startswith("pages 2-3, 5 could not be read: install Tesseract")


def test_a_searchable_scan_and_a_blank_page_need_no_ocr(read, no_tesseract):
    words = "\n".join([LEFT, RIGHT, LAW, LEFT])
    document = read("a.pdf", pdf(picture(lines(words)) + "3 Tr " + lines(words), ""))
    assert (document.complete, document.warnings) == (True, ())


def test_a_gibberish_text_layer_is_not_trusted(shared, no_tesseract):
    with pytest.raises(ClauselabError, match="pages 1-26 could not be read: install Tesseract"):
        read_document(shared / "contracts" / "basecamp-dpa-201805.pdf")


def test_born_digital_contracts_need_no_ocr(shared, no_tesseract):
    files = [path for path in shared.glob("contracts/*.pdf") if "201805" not in path.name]
    assert len(files) > 5
    assert [path.name for path in files if read_document(path).warnings] == []


def test_an_attached_contract_makes_the_reading_incomplete(tmp_path):
    cover = pypdfium2.PdfDocument(pdf(lines("Open this portfolio in a PDF reader.")))
    cover.new_attachment("lease.pdf").set_data(pdf(lines(LAW)))
    cover.save(tmp_path / "a.pdf")
    document = read_document(tmp_path / "a.pdf")
    assert not document.complete
    assert "lease.pdf" in document.warnings[0]


def test_a_locked_file_says_so(read):
    lock = f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"
    data = pdf(lines(LAW), more_objects=[lock], trailer_keys="/Encrypt 4 0 R /ID [<01> <01>]")
    with pytest.raises(ClauselabError, match="locked; save a copy without its password"):
        read("a.pdf", data)


def test_too_many_pages_are_refused(read):
    with pytest.raises(ClauselabError, match="limit of 3,000 pages"):
        read("a.pdf", pdf(*[""] * 3001))
