import csv
import io
from datetime import date, datetime

import lxml.html
import openpyxl
import pytest

from clauselab import UsageError
from clauselab.clauses.answer import Answer
from clauselab.clauses.catalogue import full_catalogue
from clauselab.clauses.clause import Status
from clauselab.exports import workbook
from clauselab.exports.formats import Format
from clauselab.exports.results import write_results
from clauselab.exports.results.stream import ResultStream
from clauselab.extraction.result import Passage, Result, Verdict
from clauselab.files import write_atomically

TEXT = '=SUM(A1) <b onclick="x">[red]&amp; \x1b[2J starts on 1 May 2020. Utah law governs.'
NAMES = ("Effective Date", "Governing Law", "Insurance", "Force Majeure")


def passage(start, end, text=TEXT):
    return Passage(text[start:end], start, end, 0.75, 3, "14.2")


START = Answer("2020-05-01", day=date(2020, 5, 1), flags=("it reads two ways",))
VERDICTS = (
    Verdict(Status.FOUND, START, (passage(0, 61),)),
    Verdict(Status.FOUND, Answer("Utah"), (passage(40, len(TEXT)),)),
    Verdict(Status.ABSENT),
    Verdict(Status.UNKNOWN),
)
GOOD = Result("@deals/<i>.pdf", dict(zip(NAMES, VERDICTS, strict=True)), ("by OCR",), text=TEXT)
FAILED = Result("locked.pdf", error="the PDF is locked")


def export(format, results=(GOOD, FAILED)):
    file, clauses = io.BytesIO(), [full_catalogue()[name] for name in NAMES]
    write_results(ResultStream(iter(results), clauses, {"logo.png": "not read"}), format, file)
    file.seek(0)
    return file


def test_the_summary_has_a_row_for_each_contract_with_real_dates():
    sheet = openpyxl.load_workbook(export(Format.XLSX))["Summary"]
    notes = "by OCR; Effective Date: it reads two ways"
    assert list(sheet.values) == [
        ("File", "Effective Date", "Governing Law", "Insurance", "Force Majeure", "Notes"),
        (GOOD.source, datetime(2020, 5, 1), "Utah", "absent", "unknown", notes),
        (FAILED.source, *["unknown"] * 4, FAILED.error),
    ]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", "A1:F3")
    assert sheet["A2"].hyperlink.location == "'Quotes'!A2"


def test_the_workbook_traces_quotes_lists_failures_and_holds_no_formula():
    book = openpyxl.load_workbook(export(Format.XLSX))
    header, first, _ = book["Quotes"].values
    quote = dict(zip(header, first, strict=True))
    assert (quote["Page"], quote["Section"], quote["Confidence"]) == (3, "14.2", 0.75)
    assert quote["Quote"].startswith("=SUM(A1)")
    assert list(book["Failures"].values)[1:] == [
        ("locked.pdf", "failed", "the PDF is locked"),
        ("logo.png", "skipped", "not read"),
    ]
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def test_what_excel_cannot_hold_is_never_dropped_silently(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_ROWS", 2)
    spans = (passage(0, 40_000, "a" * 40_000), passage(0, 12, "<r>a & b</r>"))
    result = Result("a.txt", {"Insurance": Verdict(Status.FOUND, spans=spans)})
    book = openpyxl.load_workbook(export(Format.XLSX, [result]))
    assert book["Quotes"]["E2"].value.endswith("[cut to fit a cell]")
    assert book["Quotes"].row_dimensions[2].height == workbook.TALLEST_ROW
    assert book["Quotes 2"]["E2"].value.strip() == "<r>a & b</r>"


def test_csv_opens_in_excel_without_running_anything():
    content = export(Format.CSV).read()
    assert content.startswith(b"\xef\xbb\xbfsource,")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row["status"] for row in rows] == ["found", "found", "absent", "unknown", ""]
    assert (rows[0]["source"], rows[0]["text"]) == (f"'{GOOD.source}", f"'{TEXT[:61]}")
    assert rows[-1]["error"] == FAILED.error


def test_the_page_highlights_overlapping_quotes_and_keeps_markup_as_text():
    page = lxml.html.parse(export(Format.HTML)).getroot()
    [body] = page.find_class("text")
    assert body.text_content() == TEXT.replace("\x1b", "\\x1b")
    titles = [mark.get("title") for mark in body]
    assert titles == ["Effective Date", "Effective Date, Governing Law", "Governing Law"]
    assert not page.xpath("//script | //i | //*[@onclick or @src] | //link")
    assert {link[1:] for link in page.xpath("//@href")} <= set(page.xpath("//@id"))
    assert "Failed: the PDF is locked" in page.text_content()
    assert "2020-05-01 (check)" in page.xpath("//td/a/text()")


def test_the_table_gives_no_orders_to_the_terminal():
    table = " ".join(export(Format.TABLE).read().decode().split())
    assert "[red]&amp; \\x1b[2J" in table
    assert "check: it reads two ways" in table
    assert "Not found: Insurance Unknown: Force Majeure" in table


def test_an_output_is_replaced_whole_or_not_at_all(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")
    path.chmod(0o640)
    with pytest.raises(KeyboardInterrupt), write_atomically(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
    with write_atomically(path) as file:
        file.write(b"new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o640)
    with pytest.raises(UsageError, match="cannot write"), write_atomically(path / "below.csv"):
        pass
