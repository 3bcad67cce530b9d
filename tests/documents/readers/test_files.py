import os
import shutil

import pytest

from clauselab import ClauselabError, read_document
from clauselab.documents.document import Document
from clauselab.documents.language import english_share
from tests.support.docx import docx, paragraph
from tests.support.pdf import lines, pdf

TEXT = (
    "SUPPLY AGREEMENT\n\nCafé Müller (the “Buyer”) shall pay £500 – in full.\n\n"
    "The seller shall deliver the goods to the address in the order within thirty days, and bears "
    "the risk of their loss until then. This agreement is governed by the laws of England.\n"
)
RTF = rb"{\rtf1\ansi The caf\'e9 shall pay.\par Utah law governs.\par}"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman"]
)
def test_text_reads_the_same_however_it_was_saved(read, encoding, ending):
    assert read("a.TXT", TEXT.replace("\n", ending).encode(encoding)).text == TEXT


@pytest.mark.parametrize("text", ["£5", "Pay £500.\n", "The Buyer’s agent’s fee"])
def test_short_windows_text_is_not_taken_for_chinese(read, text):
    assert read("a.txt", text.encode("cp1252")).text == text


def test_utf_8_is_never_taken_for_a_code_page(read):
    text = "The Li\xadcen\xadsee shall in\xaddem\xadni\xadfy the Li\xadcen\xadsor.\n" * 20
    assert read("a.txt", text).text == text.replace("\xad", "")


def test_central_european_text_is_read_in_its_code_page(read):
    text = "Żółć Spółka z o.o. of Łódź, ul. Świętokrzyska (the “Buyer”)\n"
    assert read("a.txt", text.encode("cp1250")).text == text


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_letters_are_composed_alike(read, name):
    assert read(name, "Socie\u0301te\u0301 Paciﬁque\n").text == "Société Pacifique\n"


def test_a_stray_nul_is_a_space(read):
    assert read("a.txt", TEXT.replace(" shall", "\0shall")).text == TEXT


@pytest.mark.parametrize(
    ("declared", "actual", "name"),
    [
        ("windows-1250", "cp1250", "Łódź"),
        ("windows-1250", "utf-8", "Łódź"),
        ("macintosh", "mac_roman", "Café"),
        ("gb2312", "gb2312", "北京"),
        ("iso-8859-1", "cp1252", "Café"),
        ("utf-8", "cp1252", "Café"),
    ],
)
def test_a_page_is_read_in_the_encoding_that_it_has(read, declared, actual, name):
    text = f"{name} (the “Buyer”) shall pay."
    page = f'<meta charset="{declared}"><p>{text}</p>'.encode(actual)
    assert read("a.html", page).text == f"{text}\n"


def test_form_feeds_give_pages(read):
    document = read("a.txt", "one\ftwo")
    assert (document.page_at(0), document.page_at(4)) == (1, 2)


def test_the_content_overrules_a_wrong_extension(read):
    assert read("a.txt", pdf(lines("Utah law governs."))).text == "Utah law governs.\n"
    assert read("a.doc", docx(paragraph("Utah law governs."))).text == "Utah law governs.\n"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "the file is empty"),
        ("a.txt", b" \n\t", "holds no text"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 4, "damaged"),
        ("a.txt", bytes(1000), "binary file"),
        ("a.txt", b"a" * 10_000_001, "limit of 10 million characters"),
        ("a.pdf", b"Sign in to download this file", "damaged, or is not a PDF"),
        ("a.pdf", pdf(""), "holds no text"),
        ("a.docx", docx(paragraph("Cut short"))[:300], "damaged, or is not a Word document"),
        ("a.docx", docx("<w:p>"), "damaged, or is not a Word document"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "locked"),
        ("a.doc", b"\x01\x02\x03", "damaged"),
        ("a.html", b"<script>load()</script>", "holds no text"),
    ],
    ids=range(12),
)
def test_bad_input_gets_one_line_with_the_file_and_the_cause(read, name, content, cause):
    with pytest.raises(ClauselabError, match=rf"{name}: [^\n]*{cause}[^\n]*$"):
        read(name, content)


def test_what_is_not_a_file_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    for name, cause in {"pipe.txt": "a pipe", "gone.txt": "no such file", "": "a folder"}.items():
        with pytest.raises(ClauselabError, match=cause):
            read_document(tmp_path / name)


def test_a_huge_file_is_refused_before_it_is_read(tmp_path):
    with (tmp_path / "a.pdf").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(ClauselabError, match="limit of 200 MB"):
        read_document(tmp_path / "a.pdf")


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_rtf_goes_through_libreoffice(read):
    assert read("a.rtf", RTF).text == "The café shall pay.\n\nUtah law governs.\n"


def test_rtf_without_libreoffice_says_what_to_do(read, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(ClauselabError, match="needs LibreOffice"):
        read("a.rtf", RTF)


@pytest.mark.parametrize(
    ("text", "share"),
    [
        ("The Buyer shall pay the price within thirty days of each invoice. " * 40, 1),
        ("The Buyer shall pay for these goods. " * 30 + "Steel Bolt M8 120 $4.50\n" * 500, 1),
        ("Governing law: Utah.", 1),
        ("The Buyer shall pay for these words. " * 30 + "cheap flights, hotel deals, " * 200, 1),
        ("Le présent contrat est régi par le droit français et conclu pour un an.", 0),
        (
            "De koper is verplicht de prijs of een deel daarvan binnen dertig dagen te betalen. "
            * 40,
            0,
        ),
        ("Der Käufer zahlt den Preis innerhalb von dreißig Tagen nach der Lieferung. " * 40, 0),
        ("本合同受中华人民共和国法律管辖，双方应当友好协商解决争议。" * 80, 0),
        ("本合同受中华人民共和国法律管辖。", 0),
    ],
    ids=range(9),
)
def test_english_is_told_from_other_languages(text, share):
    assert english_share(Document(text)) == share
