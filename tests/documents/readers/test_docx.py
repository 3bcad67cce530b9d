import re
import shutil
import subprocess
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from clauselab import ClauselabError, read_document
from tests.support.docx import docx, level, numbered, paragraph, run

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
