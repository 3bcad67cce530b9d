import re
import shutil
import subprocess
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from clauselab import ClauselabError, read_document
from tests.support.docx import RAISED, docx, field, level, numbered, paragraph, run

CHANGE = 'w:id="1" w:author="Counsel"'
NUMBERING = (
    '<w:abstractNum w:abstractNumId="1">'
    + level(0, "Article %1", "upperRoman")
    + level(1, "%1.%2", "decimalZero", '<w:pStyle w:val="Clause"/><w:isLgl/>')
    + level(2, "(%3)", "lowerLetter")
    + level(3, "%4)", "lowerRoman", '<w:lvlRestart w:val="0"/>')
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="1"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>'
)
STYLES = (
    '<w:style w:styleId="Clause"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    '<w:style w:styleId="Bold"><w:basedOn w:val="Clause"/></w:style>'
)


def paragraphs(document):
    return document.text.strip().split("\n\n")


def table(*rows):
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>"


def cells(*contents):
    return "".join(f"<w:tc>{c if '<' in c else paragraph(c)}</w:tc>" for c in contents)


def test_clause_numbers_follow_styles_levels_and_restarts(read):
    styled = '<w:pStyle w:val="Bold"/>'
    body = [
        (numbered("Supply"), "Article I Supply"),
        (paragraph("Goods", styled), "1.01 Goods"),
        (numbered("bolts", 2), "(a) bolts"),
        (numbered("steel", 3), "i) steel"),
        (numbered("nuts", 2), "(b) nuts"),
        (numbered("brass", 3), "ii) brass"),
        (numbered("No number", 0, 0, styled), "No number"),
        (numbered("Price"), "Article II Price"),
        (numbered("Tax", 1), "2.01 Tax"),
        (numbered("duty", 2), "(a) duty"),
        (numbered("Annex", 0, 2), "Article IX Annex"),
        (numbered("More", 0, 2), "Article X More"),
    ]
    data = docx("".join(xml for xml, _ in body), numbering=NUMBERING, styles=STYLES)
    assert paragraphs(read("a.DOCX", data)) == [shown for _, shown in body]


def test_tracked_changes_read_as_accepted(read):
    deleted = f"<w:del {CHANGE}><w:r><w:delText>Ohio</w:delText></w:r></w:del>"
    gone = f"<w:rPr><w:del {CHANGE}/></w:rPr>"
    body = (
        numbered(deleted, properties=gone)
        + numbered("Law: ", properties=gone)
        + numbered(f"{deleted}<w:ins {CHANGE}>{run('Utah')}</w:ins>")
        + paragraph(f"<w:moveFrom {CHANGE}>{run('Moved')}</w:moveFrom>")
        + table(f"<w:trPr><w:del {CHANGE}/></w:trPr>" + cells("Old row"))
        + numbered(f"<w:moveTo {CHANGE}>{run('Moved')}</w:moveTo>")
    )
    document = read("a.docx", docx(body, numbering=NUMBERING))
    assert paragraphs(document) == ["Article I Law: Utah", "Article II Moved"]
    assert document.warnings == ("the file has tracked changes, which were read as accepted",)


def test_every_place_that_holds_text_is_read_once(read):
    box = f"<w:txbxContent>{paragraph('In a box.')}</w:txbxContent>"
    body = (
        f"<w:sdt><w:sdtContent>{paragraph('In a control.')}</w:sdtContent></w:sdt>"
        + paragraph(
            run("See clause ")
            + "<w:r><w:instrText>REF _Ref1</w:instrText></w:r>"
            + run("4.")
            + '<w:r><w:footnoteReference w:id="2"/></w:r>'
            + f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
            + f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
        )
        + table(cells("Notice", "90 days"), cells("4.2", paragraph("One.") + paragraph("Two.")))
    )
    data = docx(
        body,
        footnotes=f'<w:footnote w:id="2">{paragraph("As amended.")}</w:footnote>',
        header=paragraph("Lease 12"),
        footer=paragraph("Subject to the online terms") + paragraph("Page 1 of 9"),
    )
    assert paragraphs(read("a.docx", data)) == [
        *("Lease 12", "In a control.", "See clause 4.", "Footnote: As amended.", "In a box."),
        *("Notice | 90 days", "4.2 One.", "Two.", "Subject to the online terms"),
    ]


def test_hidden_and_struck_text_is_left_out_with_a_warning(read):
    runs = run("Pay ") + run("$9 ", "<w:strike/>") + run("$5", '<w:strike w:val="0"/>')
    document = read("a.docx", docx(paragraph(runs + run(" (ask for more)", "<w:vanish/>"))))
    assert paragraphs(document) == ["Pay $5"]
    assert document.warnings == ("struck-through text was left out", "hidden text was left out")


def test_an_embedded_file_makes_the_reading_incomplete(read):
    assert not read("a.docx", docx(paragraph("Terms:") + '<w:altChunk r:id="x"/>')).complete


def test_a_file_that_unzips_to_too_much_is_refused(tmp_path):
    with ZipFile(tmp_path / "a.docx", "w", ZIP_DEFLATED) as package:
        package.writestr("word/document.xml", "")
        package.infolist()[0].file_size = 500_000_001
    with pytest.raises(ClauselabError, match="limit of 500 MB when unzipped"):
        read_document(tmp_path / "a.docx")


def test_a_real_file_with_tracked_changes(shared):
    lines = paragraphs(read_document(shared / "awkward" / "tracked-changes.docx"))
    assert "2.1 Vendor liability is capped at $50,000 in total." in lines
    assert "2.2 This Agreement is governed by the laws of the State of Texas." in lines
    assert "This Agreement is between Globex LLC and Acme Corp." in lines


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_clause_numbers_agree_with_libreoffice(shared, tmp_path):
    files = sorted(shared.glob("contracts/*.docx"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    export = ["--headless", "--convert-to", "txt:Text (encoded):UTF8", "--outdir", tmp_path]
    subprocess.run(["soffice", profile, *export, *files], check=True, capture_output=True)
    total = 0
    for file in files:
        theirs = openings((tmp_path / f"{file.stem}.txt").read_text(encoding="utf-8-sig"))
        assert openings(read_document(file).text.replace(" | ", "\n")) == theirs, file.name
        total += len(theirs)
    print(f"\n{total:,} clause numbers in {len(files)} files agree with LibreOffice's")
    assert total > 500


def openings(text):
    """Each clause number that opens a line, with the word after it."""
    return re.findall(r"(?m)^[ \t]*(\(?\w{1,4}[.)][\d.]*)[^\S\n]+\u200b*(\S+)", text)


def style(name, look="", more=""):
    return f'<w:style w:styleId="{name}">{more}<w:rPr>{look}</w:rPr></w:style>'


def test_styles_strike_and_hide_text(read):
    styles = style("Cut", "<w:strike/>") + style("Old", more='<w:basedOn w:val="Cut"/>')
    styles += style("Advice", "<w:vanish/>")
    old = '<w:rStyle w:val="Old"/>'
    body = (
        paragraph(run("Pay ") + run("$9 ", old) + run("$5", old + '<w:strike w:val="0"/>'))
        + numbered("Ask for more.", properties='<w:pStyle w:val="Advice"/>')
        + paragraph(run("Gone. ") + run("Twice is not struck.", old), '<w:pStyle w:val="Cut"/>')
        + numbered("Law")
    )
    document = read("a.docx", docx(body, styles=styles, numbering=NUMBERING))
    assert paragraphs(document) == ["Pay $5", "Twice is not struck.", "Article I Law"]
    assert document.warnings == ("struck-through text was left out", "hidden text was left out")


def test_a_note_mark_is_no_part_of_a_figure(read):
    runs = [run("Pay $7,000"), run("1", RAISED), run("2", RAISED), run(" or $80")]
    runs += [run("3", '<w:rStyle w:val="Mark"/>'), run(" by the 1"), run("s", RAISED)]
    runs += [run("t", RAISED), run(" for 9 m"), run("2", RAISED)]
    data = docx(paragraph("".join(runs)), styles=style("Mark", RAISED))
    assert paragraphs(read("a.docx", data)) == ["Pay $7,000 or $80 by the 1st for 9 m²"]


ENTRIES = '<w:listEntry w:val="Utah"/><w:listEntry w:val="Iowa"/>'


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (field("FORMDROPDOWN", f'<w:ddList><w:result w:val="1"/>{ENTRIES}</w:ddList>'), "Iowa"),
        (field("FORMDROPDOWN", f"<w:ddList>{ENTRIES}</w:ddList>"), "Utah"),
        (field("FORMDROPDOWN", f"<w:ddList>{ENTRIES}</w:ddList>", result="Utah"), "Utah"),
        (field("FORMCHECKBOX", "<w:checkBox><w:checked/></w:checkBox>"), "☒"),
        (field("FORMTEXT", '<w:textInput><w:default w:val="$1"/></w:textInput>', "$5"), "$5"),
        (field(r'SYMBOL 254 \f "Wingdings"'), "☒"),
        (field("MACROBUTTON NoMacro [Your name]"), "[Your name]"),
        ('<w:r><w:sym w:font="Wingdings 2" w:char="F052"/></w:r>', "☒"),
        ('<w:r><w:sym w:font="Wingdings 2" w:char="00A3"/></w:r>', "☐"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>', "≤"),
        (run("þ", '<w:rFonts w:ascii="Wingdings"/>'), "☒"),
        (run("\uf0a8", '<w:rFonts w:ascii="Wingdings"/>'), "☐"),
        (run("proxy", '<w:rFonts w:ascii="Wingdings"/>'), "proxy"),
    ],
    ids=range(13),
)
def test_a_form_reads_as_it_is_filled_in(read, content, shown):
    body = paragraph(run("Choice: ") + content)
    assert paragraphs(read("a.docx", docx(body))) == [f"Choice: {shown}"]


@pytest.mark.parametrize(
    ("codes", "expected"),
    [
        (["AUTONUM", r"AUTONUM \* ALPHABETIC \s )"], "1. B)"),
        (["LISTNUM", r"LISTNUM \l 2", "LISTNUM", r"LISTNUM \l 1 \s 7"], "1) a) b) 7)"),
        ([r"LISTNUM LegalDefault \l 1", r"LISTNUM LegalDefault \l 2"], "1. 1.1."),
        (["SEQ a", r"SEQ b \r 4 \* ROMAN", r"SEQ a \h", "SEQ a", r"SEQ a \c"], "1 IV 3 3"),
    ],
)
def test_fields_count(read, codes, expected):
    body = paragraph(run(" ").join(map(field, codes)))
    assert paragraphs(read("a.docx", docx(body))) == [expected]


def test_fields_count_by_heading_and_within_a_list(read):
    first, second = '<w:pStyle w:val="H"/>', '<w:outlineLvl w:val="1"/>'
    simple = '<w:fldSimple w:instr=" AUTONUMLGL "/>'
    body = [paragraph(simple + run(" A"), level) for level in (first, second, second, first)]
    body += [numbered(field("LISTNUM") + run(" x ") + field("LISTNUM"), 1), numbered("y", 2)]
    styles = style("H", more='<w:name w:val="heading 1"/>')
    assert paragraphs(read("a.docx", docx("".join(body), styles=styles, numbering=NUMBERING))) == [
        *("1. A", "1.1. A", "1.2. A", "2. A", "1.01 (a) x (b)", "(c) y")
    ]


def test_an_empty_cell_keeps_its_place_and_a_merged_one_does_not(read):
    merged = f"<w:tcPr><w:vMerge/></w:tcPr>{paragraph('')}"
    wide = f'<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>{paragraph("All")}'
    rows = [("Cost", "", "Us", "Them"), ("Tax", "", "", "X"), ("Fuel", "", "X", "")]
    rows += [(merged, "", "$5", "$6"), (wide, "", "X")]
    assert paragraphs(read("a.docx", docx(table(*(cells(*row) for row in rows))))) == [
        *("Cost | Us | Them", "Tax | | X", "Fuel | X", "$5 | $6", "All | | X")
    ]
