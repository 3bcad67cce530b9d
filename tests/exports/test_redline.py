"""Tracked changes in a Word file, and the issues list for other formats."""

import random
import re
import shutil
import subprocess
from dataclasses import replace
from zipfile import ZipFile

import pytest
from lxml import etree

from clauselab.documents.readers import read_document
from clauselab.documents.readers.office import PLACES
from clauselab.errors import ClauselabError, UsageError
from clauselab.exports.redline import RedlineSummary, tracked, write_redline
from clauselab.exports.redline.markup import WORD
from clauselab.extraction.result import Passage
from clauselab.reviews.finding import Evidence, Finding, Kind, Rewrite, Risk
from tests.support.docx import RAISED, docx, field, level, numbered, paragraph, run

THEM = 'w:author="Them" w:date="2025-01-01T00:00:00Z"'
NUMBERING = (
    f'<w:abstractNum w:abstractNumId="0">{level(0, "%1.")}{level(1, "(%2)", "lowerLetter")}'
    '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)
CLAUSES = (
    numbered(run("Payment. ", "<w:b/>") + run("Pay within 9") + run("0 days of invoice."))
    + numbered("Audit. The Seller may audit.")
    + numbered("Law. Utah law governs:")
    + numbered("every claim.", depth=1)
)


def finding(document, old, new, risk=Risk.LOW):
    """`old` is words to replace, or an offset at which to insert."""
    start, old = (old, "") if isinstance(old, int) else (document.text.index(old), old)
    span = Passage(old, start, start + len(old), 1, None, None)
    evidence = (Evidence("SECRET", "SECRET", "SECRET", 1),)
    rewrite = Rewrite(span, new, "SECRET", "We ask <this> & that.", author="SECRET")
    about = (Kind.POLICY_VIOLATION, "SECRET", risk, "SECRET", "SECRET", (span,), evidence)
    return Finding(*about, rewrite=rewrite)


class Redline:
    def __init__(self, source, *changes):
        self.path, document = source.with_name("redline.docx"), read_document(source)
        findings = [finding(document, *change) for change in changes]
        self.outcome = write_redline(source, document, findings, self.path)
        self.accepted = read_document(self.path).text
        with ZipFile(self.path) as package:
            self.parts = {name: package.read(name) for name in package.namelist()}

    def select(self, path, part="document"):
        return etree.fromstring(self.parts[f"word/{part}.xml"]).xpath(path, namespaces={"w": WORD})

    def words(self, kind, author="clauselab"):
        found = self.select(f"//w:{kind}[@w:author='{author}'][w:r or w:del]")
        return ["".join(element.itertext()) for element in found]


@pytest.fixture
def word(tmp_path):
    def save(body=CLAUSES, **parts):
        (path := tmp_path / "contract.docx").write_bytes(docx(body, numbering=NUMBERING, **parts))
        return path

    return save


def test_only_the_words_that_differ_are_tracked(word):
    redline = Redline(word(), ("Pay within 90 days of invoice.", "Pay within 30 days of receipt."))
    assert (redline.words("del"), redline.words("ins")) == (["90", "invoice"], ["30", "receipt"])
    assert "1. Payment. Pay within 30 days of receipt.\n" in redline.accepted
    assert redline.select("//w:t/text()", "comments") == ["We ask <this> & that."]
    [key] = redline.select("//w:comment/@w:id", "comments")
    for mark in ("RangeStart", "RangeEnd", "Reference"):
        assert redline.select(f"//w:comment{mark}/@w:id") == [key]


def test_ligatures_loose_accents_and_soft_hyphens_shift_nothing(word):
    source = word(paragraph(run("\t The ﬁrst cafe\u0301 re\xadcipe  costs  90.")))
    redline = Redline(source, ("first café", "last bar"), ("90", "30"))
    assert redline.words("del") == ["ﬁrst cafe\u0301", "90"]


def test_new_words_look_like_the_old(word):
    redline = Redline(word(), ("Payment", "Fees"))
    assert redline.select("//w:ins/w:r[w:rPr/w:b]/w:t/text()") == ["Fees"]


def test_the_other_sides_changes_and_comments_stay(word):
    theirs = (
        f'<w:del w:id="1" {THEM}><w:r><w:delText>never</w:delText></w:r></w:del>'
        f'<w:ins w:id="2" {THEM}>{run("within 90 days at most")}</w:ins>'
    )
    comment = f'<w:comment w:id="7" {THEM}>{paragraph("Our position.")}</w:comment>'
    source = word(paragraph(run("Pay ") + theirs + run(".")), comments=comment)
    redline = Redline(source, ("90", "30"))
    assert redline.accepted == "Pay within 30 days at most.\n"
    assert redline.words("del", "Them") == ["never"]
    assert redline.words("ins", "Them") == ["within 90", " days at most"]
    assert redline.select("//w:ins//w:ins") == []
    assert redline.select("//w:comment/@w:author", "comments") == ["Them", "clauselab"]
    keys = redline.select("//w:ins/@w:id | //w:del/@w:id")
    assert len(set(keys)) == len(keys)


def test_a_redline_can_be_redlined_again(word):
    first = Redline(word(), ("90", "30")).path
    second = Redline(first.rename(first.with_name("second.docx")), ("30 days", "45 days"))
    assert "within 45 days" in second.accepted
    assert sorted(second.words("del")) == ["30", "90"]


@pytest.mark.parametrize("after", ["", paragraph("Signed:")])
def test_new_clauses_take_the_next_numbers(word, after):
    source = word(CLAUSES + after)
    end = read_document(source).text.index("claim.") + len("claim.")
    redline = Redline(source, (end, "\n\nNotices. In writing."), (end, "\n\n9. Costs. Shared."))
    assert "(a) every claim.\n\n4. Costs. Shared.\n\n5. Notices. In writing.\n" in redline.accepted


def test_a_new_clause_aimed_at_the_footer_ends_the_body(word):
    source = word(footer=paragraph("Form 7."))
    redline = Redline(source, (len(read_document(source).text) - 1, "\n\nCosts. Shared."))
    assert redline.accepted.endswith("4. Costs. Shared.\n\nForm 7.\n")


def test_a_new_paragraph_pushes_no_number_down(word):
    source = word()
    redline = Redline(source, (read_document(source).text.index(" of invoice"), "\n\nNo set-off."))
    assert "of invoice.\n\nNo set-off.\n\n2. Audit." in redline.accepted


def test_a_deleted_clause_leaves_no_number_behind(word):
    redline = Redline(word(), ("2. Audit. The Seller may audit.", ""))
    assert "of invoice.\n\n2. Law." in redline.accepted


def test_an_insertion_beside_a_deletion(word):
    source = word(paragraph("Alpha beta."))
    assert Redline(source, ("Alpha", "Gamma"), (0, "First ")).accepted == "First Gamma beta.\n"


def test_a_cross_reference_goes_with_its_field(word):
    begin, middle, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    field = f"{begin}<w:r><w:instrText>REF cap</w:instrText></w:r>{middle}{run('12')}{end}"
    redline = Redline(word(paragraph(run("See Section ") + field + run("."))), ("12", "10"))
    assert redline.accepted == "See Section 10.\n"
    assert redline.select("//w:del//w:delInstrText/text()") == ["REF cap"]
    assert len(redline.select("//w:del//w:fldChar")) == 3


def test_a_title_that_the_header_repeats_is_changed_in_the_body(word):
    source = word(paragraph("Supply Terms"), header=paragraph("Supply Terms"))
    assert Redline(source, (26, " 2025")).accepted == "Supply Terms\n\nSupply Terms 2025\n"


@pytest.mark.parametrize(("old", "new"), [("2.", "7."), ("Draft", "Final")])
def test_an_automatic_number_or_a_header_gets_a_comment(word, old, new):
    source = word(header=paragraph("Draft"))
    redline = Redline(source, (old, new))
    assert redline.outcome == RedlineSummary(commented=1)
    assert redline.accepted == read_document(source).text
    assert f"Proposed: replace “{old}” with “{new}”" in redline.select("//w:t/text()", "comments")


def test_of_two_rewrites_of_the_same_words_the_graver_is_tracked(word):
    redline = Redline(word(), ("90 days", "ninety days"), ("90", "30", Risk.HIGH))
    assert redline.outcome == RedlineSummary(tracked=1, commented=1)
    assert redline.words("ins") == ["30"]


def test_another_format_gets_an_issues_list(tmp_path):
    (source := tmp_path / "contract.txt").write_text(
        "1. Fees. Pay \x02within 90 days.\n\n2. Delivery. The seller shall deliver the goods to "
        "the address in the order, and bears the risk of their loss until then.\n"
    )
    redline = Redline(source, ("90", "30"))
    assert redline.outcome == RedlineSummary(listed=1)
    assert "1 | § 1 | 1. Fees. Pay within 30 days. | We ask <this> & that." in redline.accepted
    assert redline.select("//w:r[w:rPr/w:strike]/w:t/text()") == ["90"]
    assert not any(b"SECRET" in part for part in redline.parts.values())


def test_nothing_internal_reaches_the_file(word, tmp_path):
    document, output = read_document(source := word()), tmp_path / "out.docx"
    findings = [
        finding(document, "90", "30"),
        finding(document, "2.", "7."),
        replace(finding(document, "Utah", "SECRET"), accepted=False),
        replace(finding(document, "audit", ""), rewrite=None),
    ]
    assert write_redline(source, document, findings, output) == RedlineSummary(1, 1, left_out=1)
    with ZipFile(output) as package:
        assert not any(b"SECRET" in package.read(name) for name in package.namelist())


def test_never_over_the_input_or_under_a_name_that_word_refuses(word, tmp_path):
    document = read_document(source := word())
    (tmp_path / "link.docx").symlink_to(source)
    for name, cause in (("link.docx", "one of the inputs"), ("out.pdf", "must end in .docx")):
        with pytest.raises(UsageError, match=cause):
            write_redline(source, document, [], tmp_path / name)


def test_a_file_that_changed_since_its_review_is_refused(word, tmp_path):
    document = read_document(word())
    with pytest.raises(ClauselabError, match="has changed"):
        write_redline(word(paragraph("Other words.")), document, [], tmp_path / "out.docx")


@pytest.mark.parametrize(
    "harm", [lambda run: setattr(run[-1], "text", "x"), lambda run: run[0].clear()]
)
def test_nothing_is_saved_if_rejecting_would_not_restore_the_original(word, monkeypatch, harm):
    def careless(pen, runs, delete=tracked.delete):
        harm(runs[0])
        return delete(pen, runs)

    monkeypatch.setattr(tracked, "delete", careless)
    with pytest.raises(ClauselabError, match="given back the original"):
        Redline(source := word(), ("Payment", "Fees"))
    assert not source.with_name("redline.docx").exists()


def test_real_files_accept_to_what_was_proposed(shared, tmp_path):
    for path in [*shared.glob("contracts/*.docx"), shared / "awkward/tracked-changes.docx"]:
        document, output = read_document(path), tmp_path / "out.docx"
        places = [m.end() for m in re.finditer(r"(?<=[a-z] )[a-z]{4,}(?= [a-z])", document.text)]
        chosen = random.Random(0).sample(places, min(len(places), 15))
        findings = [finding(document, at, f" Zebra{at}") for at in chosen]
        outcome = write_redline(path, document, findings, output)
        accepted = read_document(output).text
        assert re.sub(r" Zebra\d+", "", accepted) == document.text
        made = [at for at in chosen if f"{document.text[at - 4 : at]} Zebra{at} " in accepted]
        assert len(made) == outcome.tracked > len(chosen) / 2


@pytest.mark.skipif(not any(map(shutil.which, PLACES)), reason="needs LibreOffice")
def test_libreoffice_reads_the_changes(word, tmp_path):
    redline = Redline(word(), ("90", "30"))
    command = [next(filter(None, map(shutil.which, PLACES))), "--headless", "--convert-to", "fodt"]
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run([*command, profile, redline.path], cwd=tmp_path, check=True, capture_output=True)
    flat = etree.parse(tmp_path / "redline.fodt")
    for kind in ("insertion", "deletion", "annotation"):
        assert {e.findtext(".//{*}creator") for e in flat.iter("{*}" + kind)} == {"clauselab"}


def test_note_marks_fields_and_empty_cells_shift_nothing(word):
    def row(*texts):
        return "<w:tr>" + "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in texts) + "</w:tr>"

    table = f"<w:tbl>{row(*'ABCDEFGHIJKLMNOPQRSTUVWXYZ')}{row('Tax', *[''] * 24, 'Ours')}</w:tbl>"
    clause = field("AUTONUM") + run(" Pay $80") + run("12", RAISED) + run(" in 90 days.")
    source = word(table + paragraph(clause))
    redline = Redline(source, ("Ours", "Yours"), ("$80 in 90", "$60 in 30"), ("1. Pay", "7. Pay"))
    assert redline.accepted.endswith("| Yours\n\n1. Pay $60 in 30 days.\n")
    assert redline.outcome == RedlineSummary(tracked=2, commented=1)
