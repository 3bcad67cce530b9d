import csv
import json

import pytest
from openpyxl import load_workbook

import clauselab as library
from tests.support.command import clauselab, records
from tests.support.terms import NEVER_TRAINS, TRAINS, terms

TRAINING, PAYING = "May the vendor train on our data?", "How long do we have to pay?"
COFFEE = "Does the vendor bring us coffee?"
REFRESHMENTS = "Larkspur keeps the Customer's kitchen stocked with beans throughout the term."


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.txt").write_text(terms(Content=TRAINS))
    (tmp_path / "in" / "b.txt").write_text(terms(Content=NEVER_TRAINS))
    return tmp_path


def test_the_record(folder):
    done = clauselab("ask", "in", "--question", TRAINING, PAYING, "--format=jsonl", cwd=folder)
    first, second = records(done.stdout)
    assert list(first) == ["source", "error", "warnings", "sides", "answers"]
    assert first["sides"]["them"]["name"] == "Larkspur Systems, Inc."
    assert [each["answers"][TRAINING]["answer"] for each in (first, second)] == ["yes", "no"]
    paying = first["answers"][PAYING]
    assert {"answer", "value", "confidence", "read_as", "spans", "conditions"} <= paying.keys()
    [span] = paying["spans"]
    assert terms(Content=TRAINS)[span["start"] : span["end"]] == span["text"]
    assert (paying["value"], span["section"]) == ("45 days", "2")


def test_the_workbook_has_each_answer_in_a_cell_with_its_quote(folder):
    (folder / "in" / "c.pdf").write_text("%PDF-1.4 torn")
    (folder / "q.txt").write_text(f"{TRAINING}\n={PAYING}\n")
    done = clauselab("ask", "in", "--questions", "q.txt", "--output", "out.xlsx", cwd=folder)
    assert done.returncode == 1
    book = load_workbook(folder / "out.xlsx")
    header, a, b, c = book["Summary"].iter_rows()
    assert [(cell.value, cell.data_type) for cell in header[1:3]] == [
        (TRAINING, "s"),
        (f"={PAYING}", "s"),
    ]
    assert [row[1].value for row in (a, b, c)] == ["yes, with conditions", "no", "unknown"]
    assert NEVER_TRAINS in b[1].comment.text
    assert book["Failures"]["A2"].value == "in/c.pdf"


def test_the_table_and_the_page(folder):
    table = clauselab("ask", "-q", TRAINING, "in/b.txt", cwd=folder).stdout
    assert all(part in table for part in ("No (", NEVER_TRAINS, "Read as", "We are the customer"))
    page = clauselab("ask", "in", "-q", f"<b>{TRAINING}", "--format=html", cwd=folder).stdout
    assert f"&lt;b&gt;{TRAINING}" in page


def test_from_python(folder):
    results = library.ask(folder / "in", [TRAINING, PAYING])
    assert results[1].answers[TRAINING].answer == "no"
    assert results.to_frame()["answer"].tolist() == ["yes", "yes", "no", "yes"]


def test_every_public_name_can_be_imported():
    assert all(getattr(library, name) for name in library.__all__)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "nothing to ask"),
        (("-q", "Who won the World Cup?"), "is not a question about what a contract says"),
        (("-q", " "), "is not a question about what a contract says"),
        (("-q", "Can we? " * 100), "over 500 characters"),
        (("--questions", "none.txt"), "none.txt"),
    ],
)
def test_a_wrong_call_is_refused_in_a_line(folder, arguments, message):
    done = clauselab("ask", "in", *arguments, cwd=folder)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def answers_to(question, folder, *options):
    done = clauselab("ask", "in", "-q", question, "--format=jsonl", *options, cwd=folder)
    return [each["answers"][question]["answer"] for each in records(done.stdout)]


def test_a_corrected_table_teaches_it(folder):
    (folder / "in" / "a.txt").write_text(terms(Kitchen=REFRESHMENTS))
    (folder / "in" / "c.txt").write_text(terms(Other=REFRESHMENTS.replace("throughout", "during")))
    clauselab("ask", "in/a.txt", "-q", COFFEE, "--output=out.csv", cwd=folder)
    [row] = csv.DictReader((folder / "out.csv").read_text("utf-8-sig").splitlines())
    assert row["answer"] != "yes"
    with (folder / "out.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [row, (row | {"answer": "Yes", "text": REFRESHMENTS}).values()]
        )
    assert clauselab("train", "--labels=out.csv", cwd=folder).returncode == 0
    assert answers_to(COFFEE, folder, "--weights=weights") == ["yes", "silent", "yes"]
    assert b"kitchen" not in (folder / "weights" / "lessons.npz").read_bytes()


def test_a_corrected_cell_teaches_every_wording_and_spares_the_opposite(folder):
    clauselab("ask", "in", "-q", TRAINING, "--output=out.xlsx", cwd=folder)
    untouched = clauselab("train", "--labels=out.xlsx", cwd=folder)
    assert "corrects nothing" in untouched.stderr
    book = load_workbook(folder / "out.xlsx")
    book["Summary"]["B2"] = "silent"
    book.save(folder / "out.xlsx")
    assert clauselab("train", "--labels=out.xlsx", cwd=folder).returncode == 0
    reworded = "Can our content be used for machine learning?"
    assert answers_to(reworded, folder, "--weights=weights") == ["silent", "no"]


def test_labels_in_squad_format_teach_it(folder):
    text = terms(Kitchen=REFRESHMENTS)
    (folder / "in" / "a.txt").write_text(text)
    quote = {"text": REFRESHMENTS, "answer_start": text.index(REFRESHMENTS)}
    question = {"question": COFFEE, "answer": "no", "answers": [quote]}
    contract = {"title": "a", "paragraphs": [{"context": text, "qas": [question]}]}
    (folder / "labels.json").write_text(json.dumps({"data": [contract]}))
    assert clauselab("train", "--labels=labels.json", cwd=folder).returncode == 0
    assert answers_to(COFFEE, folder, "--weights=weights") == ["no", "silent"]
