import tempfile
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

from clauselab import ClauselabError, read_document
from clauselab.batch.inputs import find_inputs
from clauselab.documents.readers import list_contents
from clauselab.documents.readers.contents import COVER_NOTE, LOGO
from tests.support.containers import (
    claiming,
    compound_file,
    logo,
    mail,
    outlook,
    saved,
    scan,
    zipped,
)
from tests.support.docx import docx, paragraph
from tests.support.pdf import lines, pdf

PDF, WORD = pdf(lines("Utah law governs.")), docx(paragraph("Ohio law governs."))
TERMS = "You agree to buy our flour. You shall pay in 30 days. This is governed by Iowa law."
DISCLAIMER = "You are hereby notified that this is private. We shall not be liable for viruses.\n"


@pytest.fixture
def opened(tmp_path):
    """Each contract's text or failure, and why each other member was skipped."""

    def outcome(path):
        try:
            return read_document(path).text.strip()
        except ClauselabError as error:
            return str(error).removeprefix(f"{path}: ")

    def opened(name, content):
        (path := tmp_path / name).write_bytes(bytes(content))
        contracts, skipped = list_contents(path, named=True)
        return {member: outcome(path / member) for member in contracts}, skipped

    return opened


def test_contracts_are_found_at_any_depth_and_the_rest_is_listed(opened):
    message = mail("See attached.", {"more.zip": zipped({"b.docx": WORD}), "logo.png": logo()})
    members = {"x/": "", "x/a.pdf": PDF, "__MACOSX/x/a.pdf": "?", "fees.xlsx": "?"}
    assert opened(
        "deal.zip", zipped(members | {"Signed 3.1.21": PDF, "m.eml": bytes(message)})
    ) == (
        {
            "x/a.pdf": "Utah law governs.",
            "Signed 3.1.21": "Utah law governs.",
            "m.eml/more.zip/b.docx": "Ohio law governs.",
        },
        {
            "__MACOSX/x/a.pdf": "hidden",
            "fees.xlsx": ".xlsx files are not read",
            "m.eml/message.txt": COVER_NOTE,
            "m.eml/logo.png": LOGO,
        },
    )


def test_a_zip_file_is_told_from_a_word_file_by_its_content(read):
    assert read("a.zip", WORD).text == "Ohio law governs.\n"
    assert read("a.docx", zipped({"b.docx": WORD}, ZIP_STORED)).text == "Ohio law governs.\n"


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"a.pdf": PDF, "b.docx": WORD}, "2 contracts; name one of d.zip/a.pdf, d.zip/b.docx"),
        ({"a.xlsx": "?"}, r"no contract, only a.xlsx \(.xlsx files are not read\)"),
        ({}, "it is empty"),
    ],
)
def test_a_container_without_exactly_one_contract_says_what_it_holds(read, members, message):
    with pytest.raises(ClauselabError, match=message):
        read("d.zip", zipped(members))


def test_a_member_or_a_folder_of_members_can_be_named(tmp_path):
    (tmp_path / "d.zip").write_bytes(zipped({"x/a.pdf": PDF, "x/b.txt": "B", "NOTES": "Notes"}))
    inputs = find_inputs([f"{tmp_path}/d.zip/x", f"{tmp_path}/d.zip/NOTES"])
    assert [Path(file).name for file in inputs.files] == ["a.pdf", "b.txt", "NOTES"]
    assert read_document(inputs.files[2]).text == "Notes"
    with pytest.raises(ClauselabError, match=r"no such file in d\.zip, which holds x/a\.pdf"):
        read_document(tmp_path / "d.zip" / "c.pdf")


def test_names_stay_apart_and_are_never_paths(opened, tmp_path, monkeypatch):
    (scratch := tmp_path / "a" / "scratch").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    names = ["a.txt", "a.txt", "../../a.txt", "..\\b.txt", "c" * 400 + ".txt"]
    found, _ = opened("d.zip", zipped([(name, f"{n}") for n, name in enumerate(names)]))
    assert list(found)[:4] == ["a.txt", "a (2).txt", "a (3).txt", "b.txt"]
    assert list(found.values()) == list("01234")
    assert {path.name for path in tmp_path.rglob("*")} == {"a", "scratch", "d.zip"}


@pytest.mark.parametrize(
    ("content", "claims", "cause"),
    [
        ("Secret", {"flags": 1}, "locked"),
        ("a" * 1_000_000, {"size": 10}, "damaged"),
        ("a", {"size": 200_000_001}, "200 MB"),
    ],
    ids=range(3),
)
def test_a_bad_member_costs_only_itself(opened, content, claims, cause):
    found, _ = opened("d.zip", claiming(zipped({"a.pdf": PDF, "b.txt": content}), **claims))
    assert (found["a.pdf"], cause in found["b.txt"]) == ("Utah law governs.", True)


def nested(levels):
    return zipped({"z.zip": nested(levels - 1)} if levels > 1 else {"a.txt": "Deep"})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({f"{n}.txt": "a" for n in range(5_001)}), "5,000 files"),
        (
            lambda: zipped(dict.fromkeys("ab", zipped({f"{n}.txt": "a" for n in range(2_500)}))),
            "5,000 files",
        ),
        (
            lambda: zipped(dict.fromkeys("ab", claiming(zipped({"a": "a"}), size=300_000_000))),
            "500 MB",
        ),
        (lambda: nested(6), "5 ZIP files or e-mails"),
        (lambda: zipped({"a.txt": "a"}, ZIP_BZIP2), "unusual method"),
        (lambda: zipped({"a.pdf": PDF})[:200], "damaged, or is not a ZIP"),
    ],
)
def test_a_container_past_a_limit_is_refused(read, make, cause):
    with pytest.raises(ClauselabError, match=cause):
        read("d.zip", make())


def test_an_e_mail_is_not_parsed_past_its_limit_of_parts(read):
    with pytest.raises(ClauselabError, match="5,000 files"):
        read("m.eml", "Content-Type: multipart/mixed; boundary=x\n\n" + "--x\n\n\n" * 5_001)


def test_five_levels_are_read(read):
    assert read("d.zip", nested(5)).text == "Deep"


@pytest.mark.parametrize(
    ("text", "attachments", "contracts"),
    [
        ("Flour at $5, for a year.", {"logo.png": logo()}, ["message.txt"]),
        (TERMS, {"a.pdf": PDF}, ["message.txt", "a.pdf"]),
        (DISCLAIMER * 9, {"a.pdf": PDF}, ["a.pdf"]),
        ("Signed copy attached.", {"a.heic": b"?"}, []),
        ("See below.", {"": mail("Here.", {"a.pdf": PDF}, "Re: a/b")}, ["Re: a b.eml/a.pdf"]),
        ("Scanned.", {"image001.png": saved(scan(f"{TERMS}\n" * 5), "PNG")}, ["image001.png"]),
    ],
    ids=range(6),
)
def test_an_e_mails_own_text_is_read_where_it_may_be_the_contract(
    tmp_path, text, attachments, contracts
):
    (tmp_path / "m.eml").write_bytes(bytes(mail(text, attachments)))
    assert list_contents(tmp_path / "m.eml", named=True).contracts == contracts


def test_an_e_mail_is_read_once_as_its_reader_sees_it(read):
    message = mail("Pay 9 5 euros.")
    message.add_alternative("<p>Pay <s>9</s> 5 €.</p>", "html", charset="iso-8859-15")
    assert read("saved", bytes(message)).text == "Pay 5 €.\n"


def test_text_on_both_sides_of_an_attachment_is_kept(opened):
    message = mail(TERMS, {"Société.pdf": PDF})
    message.add_attachment("The term is a year.", disposition="inline")
    found, _ = opened("m.eml", message)
    assert list(found) == ["message.txt", "Société.pdf"]
    assert found["message.txt"].split() == f"{TERMS} The term is a year.".split()


def test_an_outlook_message_gives_its_attachments_and_attached_messages(opened):
    message = outlook("See these.", {"a.pdf": PDF, "Terms": outlook(TERMS)})
    assert opened("m.msg", compound_file(message)) == (
        {"a.pdf": "Utah law governs.", "Terms.msg/message.txt": TERMS},
        {"message.txt": COVER_NOTE},
    )


def test_a_damaged_outlook_message_says_so(read):
    with pytest.raises(ClauselabError, match="damaged, or is not an Outlook message"):
        read("m.msg", compound_file(outlook(TERMS))[:700])
