"""A reviewer's decisions: in results, in exports, as labels, and after another run."""

import io
import re
from datetime import datetime
from zipfile import ZipFile

import openpyxl
import pytest

from clauselab.clauses.answer import AGREED, EFFECTIVE, EXPIRY, NOTICE, TERM, Answer
from clauselab.clauses.clause import Quote, Status
from clauselab.contract.term.start import OWN_DATE
from clauselab.documents.document import Document
from clauselab.extraction.labels import read_labels
from clauselab.extraction.result import Passage, Verdict
from clauselab.reviews.playbooks import SHIPPED
from clauselab.web.decisions.consequences import with_consequences
from tests.support.command import clauselab
from tests.support.docx import docx, paragraph
from tests.web.support import EXAMPLES, FLAWED, contract, serving

LAW = "Governing Law"


@pytest.fixture
def text(request):
    return contract(more=f"The laws of Ohio govern the flour. See {request.node.name}.")


@pytest.fixture
def job(web, text):
    return web.run({"a.txt": text})


@pytest.fixture
def reviewed(web, request):
    lines = [
        *FLAWED.read_text(encoding="utf-8").replace("&", "and").split("\n\n"),
        request.node.name,
    ]
    body = "".join(paragraph(" ".join(line.split())) for line in lines)
    return web.run({"vendor.docx": docx(body)}, kind="review")


def edit(web, job, action, clause=LAW, **more):
    return web.post(f"{job}/files/1/clauses", action=action, clause=clause, **more)["clauses"]


def first_fault(web, job):
    record = web.get(f"{job}/files/1").json()
    return record["items"][0]["key"], record["judgements"][0]


def redline(web, job):
    package = ZipFile(io.BytesIO(web.get(f"{job}/downloads/redline").content))
    return b"".join(map(package.read, package.namelist())).decode()


def test_a_new_passage_gives_a_new_answer_and_undo_brings_back_the_old(web, job, text):
    before = web.get(f"{job}/files/1").json()["clauses"]
    start = text.decode().index("The laws of Ohio")
    after = edit(web, job, "replace", "governing law", start=start - 1, end=start + 34)[LAW]
    assert after["answer"] == "Ohio"
    assert [span["text"] for span in after["spans"]] == ["The laws of Ohio govern the flour."]
    assert edit(web, job, "undo") == before


def test_corrections_show_in_every_export_and_in_later_runs(web, job, text):
    edit(web, job, "replace", "Agreement Date", quote="March 3, 2021", answer="4 March 2021")
    again, uploaded = (
        web.wait(web.post(f"{job}/rerun", kind="review")["id"]),
        web.run({"b.txt": text}),
    )
    web.http.delete(f"/api/jobs/{job}")
    for later in (again["id"], uploaded):
        (record,) = web.get(f"{later}/downloads/json").json()
        assert record["clauses"]["Agreement Date"]["answer"] == "2021-03-04"
        assert record["corrections"].keys() == {"Agreement Date"}
    assert "2021-03-04" in web.get(f"{uploaded}/downloads/markdown").text
    book = openpyxl.load_workbook(io.BytesIO(web.get(f"{uploaded}/downloads/xlsx").content))
    row = dict(zip(*book["Summary"].values, strict=True))
    assert row["Agreement Date"] == datetime(2021, 3, 4) and "by a reviewer" in row["Notes"]


def test_labels_hold_only_what_was_decided(web, job, tmp_path):
    assert web.http.get(f"/api/jobs/{job}/downloads/labels").status_code == 409
    edit(web, job, "replace", quote="governed by the laws of the State of Utah")
    edit(web, job, "reject")
    edit(web, job, "confirm", "Insurance")
    edit(web, job, "add", "Deliveries", quote="flour 🌾 to the Buyer")
    (path := tmp_path / "labels.json").write_bytes(web.get(f"{job}/downloads/labels").content)
    ((labelled,), _) = read_labels(path)
    gold = {name: [span.text for span in spans] for name, spans in labelled.gold.items()}
    assert gold == {LAW: [], "Insurance": [], "Deliveries": ["flour 🌾 to the Buyer"]}
    assert "Utah" in labelled.rejected[LAW][-1].text
    path.write_bytes(web.http.get("/api/labels").content)
    assert labelled.document.text in [each.document.text for each in read_labels(path)[0]]


def test_the_parties_are_those_of_the_quotes_that_are_left(web, job):
    assert edit(web, job, "replace", "Parties", quote="Orrin Mills Ltd")["Parties"]["answer"] == [
        "Orrin Mills Ltd."
    ]
    both = edit(web, job, "add", "Parties", quote="Pell Bakeries, Inc")["Parties"]
    assert len(both["answer"]) == 2
    left = edit(web, job, "remove", "Parties", quote="Orrin Mills")["Parties"]
    assert left["answer"] == ["Pell Bakeries, Inc."]


def test_an_answer_that_was_typed_outlasts_a_change_of_quotes(web, job):
    edit(web, job, "replace", "Parties", quote="Orrin Mills Ltd", answer="Orrin; Pell")
    edit(web, job, "add", "Parties", quote="Pell Bakeries")
    parties = edit(web, job, "remove", "Parties", quote="Orrin Mills")["Parties"]
    assert parties["answer"] == ["Orrin", "Pell"]
    assert [span["text"] for span in parties["spans"]] == ["Pell Bakeries"]


def test_answers_are_worked_out_again_from_corrected_ones(web):
    term = "This Agreement begins on March 3, 2021 and shall continue for a term of two (2) years."
    job = web.run({"a.txt": contract(more=f"None.\n\n4. Term. {term}")})
    clauses = edit(web, job, "replace", EFFECTIVE, quote="March 3, 2021", answer="1 January 2022")
    assert clauses[EXPIRY]["answer"] == "2024-01-01"
    assert (
        edit(web, job, "correct", TERM, answer="five (5) years")[EXPIRY]["answer"] == "2027-01-01"
    )
    clauses = edit(web, job, "replace", NOTICE, quote="continue", answer="thirty days")
    assert (clauses[NOTICE]["answer"], clauses[NOTICE]["notice_by"]) == ("30 days", "2026-12-01")
    assert "2027-01-01" in web.http.get(f"/jobs/{job}/files/1").text

    clauses = edit(web, job, "correct", EFFECTIVE, answer="30 days after delivery")
    assert clauses[EXPIRY]["answer"] is None and "notice_by" not in clauses[NOTICE]
    edit(web, job, "undo", TERM)
    assert edit(web, job, "undo", EFFECTIVE)[EXPIRY]["answer"] == "2023-03-03"

    edit(web, job, "confirm", EXPIRY)
    clauses = edit(web, job, "replace", EFFECTIVE, quote="March 3, 2021", answer="2022-01-01")
    assert (clauses[EXPIRY]["answer"], clauses[NOTICE]["notice_by"]) == ("2023-03-03", "2023-01-31")


@pytest.mark.parametrize(
    ("term", "expiry"),
    [
        ("The term shall expire on June 30, 2025.", "2025-06-30"),
        ("The term begins on May 1, 2021 and continues for two (2) years.", "2023-05-01"),
    ],
)
def test_an_expiry_that_does_not_rest_on_a_corrected_date_stays(term, expiry):
    document = Document(f"This Agreement is effective as of March 3, 2021.\n\n{term}")
    start, end = (Passage.of(Quote(document, s.start, s.end, 0.9)) for s in document.sentences)
    found = {
        EFFECTIVE: Verdict(Status.FOUND, Answer("2021-03-03"), (start,)),
        EXPIRY: Verdict(Status.FOUND, Answer(expiry), (end,)),
    }
    decided = {EFFECTIVE: Verdict(Status.FOUND, Answer("2022-01-01"), (start,))}
    assert with_consequences(document, found, decided) == decided


def test_a_start_that_is_only_the_agreements_date_follows_it():
    document = Document("This Agreement is dated March 3, 2021.")
    spans = (Passage.of(Quote(document, 0, len(document.text), 0.9)),)
    found = {
        AGREED: Verdict(Status.FOUND, Answer("2021-03-03"), spans),
        EFFECTIVE: Verdict(Status.UNSURE, Answer("2021-03-03", working=OWN_DATE), spans),
    }
    decided = {AGREED: Verdict(Status.FOUND, Answer("2022-04"), spans)}
    assert with_consequences(document, found, decided)[EFFECTIVE].answer.value == "2022-04"


def test_weights_trained_on_corrections_serve_a_review(web, job, text, tmp_path):
    edit(web, job, "add", "Flour", quote="The laws of Ohio govern the flour.")
    (labels := tmp_path / "labels.json").write_bytes(web.get(f"{job}/downloads/labels").content)
    assert clauselab("train", "--labels", labels, "--output", tmp_path / "model").returncode == 0
    with serving(tmp_path, "--weights", tmp_path / "model") as taught:
        review = taught.run({"a.txt": text}, kind="review")
        flour = taught.get(f"{review}/files/1").json()["clauses"]["Flour"]
    assert flour["spans"][0]["text"] == "The laws of Ohio govern the flour."


def test_a_clause_that_needs_review_is_no_clean_bill(web):
    text = (EXAMPLES / "contracts" / "vendor-agreement-compliant.txt").read_text(encoding="utf-8")
    vague = re.sub(r"State\s+of\s+[A-Z]\w+(?:\s+York)?", "place named in the Order Form", text)
    job = web.run({"clean.txt": text.encode(), "vague.txt": vague.encode()}, kind="review")
    clean, doubted = (web.http.get(f"/jobs/{job}/files/{number}").text for number in (1, 2))
    assert "No faults" in clean and "No faults" not in doubted
    assert "1 to review" in web.http.get(f"/jobs/{job}").text


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"action": "add", "start": 5, "end": 10**6}, "not a passage"),
        ({"action": "add", "quote": "words that nobody wrote"}, "not in the contract"),
        ({"action": "confirm", "clause": "Nonsense"}, "no clause type"),
        ({"action": "correct", "clause": "Insurance", "answer": "Yes"}, "needs a quote"),
        (
            {"action": "add", "clause": "Effective Date", "quote": "2021", "answer": "03/04/2021"},
            "reads two ways",
        ),
    ],
)
def test_a_faulty_correction_is_refused_and_changes_nothing(web, job, body, cause):
    reply = web.http.post(f"/api/jobs/{job}/files/1/clauses", json={"clause": LAW} | body)
    assert cause in reply.json()["detail"]
    assert web.get(f"{job}/files/1").json()["corrections"] == {}


def test_the_redline_follows_decisions_and_keeps_our_reasons_out(web, reviewed):
    key, judgement = first_fault(web, reviewed)
    findings = f"{reviewed}/files/1/findings"
    web.post(findings, action="correct", key=key, summary="Wombat", wording="Quokka", risk="low")
    web.post(
        findings, action="add", quote="keeps_our_reasons_out", summary="Numbat", wording="Dingo"
    )
    marked = redline(web, reviewed)
    assert "Quokka" in marked and "Dingo" in marked
    assert "Wombat" not in marked and "Numbat" not in marked
    report = web.get(f"{reviewed}/downloads/markdown").text
    assert "low risk.** Wombat" in report and "Added by a reviewer: Numbat" in report

    web.post(findings, action="reject", key=key)
    again = web.wait(web.post(f"{reviewed}/rerun")["id"])["id"]
    assert "Quokka" not in redline(web, again) and "Dingo" in redline(web, again)
    outcomes = {j["rule"]: j["outcome"] for j in web.get(f"{again}/files/1").json()["judgements"]}
    assert outcomes[judgement["rule"]] == "compliant"


def test_a_decision_for_one_side_does_not_hold_for_the_other(web, reviewed):
    key, _ = first_fault(web, reviewed)
    web.post(f"{reviewed}/files/1/findings", action="reject", key=key)
    other = web.wait(web.post(f"{reviewed}/rerun", party="vendor")["id"])["id"]
    assert web.get(f"{other}/files/1").json()["corrections"] == {}


def test_a_precedent_is_offered_by_the_next_review(web, reviewed):
    key, judgement = first_fault(web, reviewed)
    web.post(f"{reviewed}/files/1/precedents", key=key, text="{them} shall feed the platypus.")
    _, later = first_fault(web, web.wait(web.post(f"{reviewed}/rerun")["id"])["id"])
    assert later["wording"][:-1] == judgement["wording"]
    assert later["wording"][-1].endswith(" shall feed the platypus.")
    assert "platypus" not in (SHIPPED / "vendor" / "wording.toml").read_text(encoding="utf-8")
