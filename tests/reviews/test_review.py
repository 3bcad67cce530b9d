import json
import pickle
import textwrap

import pytest

import clauselab
from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.pipeline import review_contract
from clauselab.reviews.playbooks import load_playbook
from clauselab.reviews.review import Review
from tests.support.reviews import DPA, NDA, TWIN, VENDOR, flags, judgement, reviewed, text_of

PLANTED = {
    VENDOR: (
        "vendor",
        {
            "liability-cap": "violation",
            "indemnity": "missing",
            "breach-notice": "missing",
            "termination-for-convenience": "violation",
        },
    ),
    TWIN: ("vendor", {}),
    NDA: (
        "nda",
        {
            "confidentiality-term": "violation",
            "non-solicitation": "violation",
            "exclusion-independent": "missing",
            "governing-law": "violation",
        },
    ),
    DPA: (
        "dpa",
        {
            "security-measures": "violation",
            "breach-notice": "violation",
            "audit": "missing",
            "subprocessor-approval": "missing",
            "subprocessor-terms": "missing",
            "data-liability": "violation",
        },
    ),
}
SAVED_AS = {
    "as written": lambda text: text,
    "wrapped": lambda text: "\n\n".join(textwrap.fill(p, 70) for p in text.split("\n\n")),
    "curly": lambda text: (
        text.replace("'", "’").replace('("', "(“").replace(' "', " “").replace('"', "”")
    ),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "hard spaces": lambda text: text.replace(") ", ")\u00a0").replace(" shall ", " shall\u00a0"),
}


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("path", PLANTED, ids=lambda path: path.stem)
def test_each_example_has_exactly_its_planted_flaws(path, form):
    review = reviewed(SAVED_AS[form](text_of(path)))
    assert (review.document_type, flags(review)) == PLANTED[path]
    assert review.type_confidence > 0.9


@pytest.mark.parametrize("path", PLANTED, ids=lambda path: path.stem)
def test_every_clause_has_a_result_with_its_sources(path):
    text, review = text_of(path), reviewed(text_of(path))
    rules = load_playbook().chapters[review.document_type].rules
    assert sorted(j.rule for j in review.judgements) == sorted(rules)
    assert [j.rank for j in review.judgements] == sorted(j.rank for j in review.judgements)
    for j in review.judgements:
        risks = rules[j.rule].risks
        assert j.risk == {"violation": risks.violation, "missing": risks.missing}.get(j.outcome)
        assert j.policy.source == f"{review.document_type}/policy.md"
        assert j.wording and "{" not in "".join(j.wording)
        assert all(text[span.start : span.end] == span.text for span in j.spans)
        assert bool(j.spans) or j.outcome != "violation"


def test_the_python_api_gives_the_twin_no_flags_and_survives_a_bad_file(tmp_path):
    (tmp_path / "empty.txt").touch()
    twin, flawed, empty = reviews = clauselab.review([TWIN, VENDOR, tmp_path / "empty.txt"], jobs=1)
    assert not flags(twin) and not any(finding.accepted for finding in twin.findings)
    assert flags(flawed) == PLANTED[VENDOR][1]
    assert empty.error == "the file is empty"
    frame = reviews.to_frame().set_index(["source", "rule"])
    row = frame.loc[(str(VENDOR), "liability-cap")]
    assert (row.outcome, row.kind, row.section) == ("violation", "policy_violation", "9.1")


def test_a_review_survives_json_and_a_process_boundary():
    review = reviewed(text_of(DPA), transcript=True, keep_text=True)
    assert Review.from_record(json.loads(json.dumps(review.to_record()))) == review
    assert pickle.loads(pickle.dumps(review)) == review
    with pytest.raises(clauselab.ClauselabError, match="format 2"):
        Review.from_record(review.to_record() | {"format": 2})


@pytest.mark.parametrize(
    ("path", "rule", "old", "new"),
    [
        (VENDOR, "termination-for-convenience", "one hundred eighty (180)", "30"),
        (DPA, "breach-notice", "ten (10) business days", "48 hours"),
        (NDA, "governing-law", "Texas", "Delaware"),
    ],
)
def test_a_wrong_term_gets_the_smallest_edit(path, rule, old, new):
    review = reviewed(text_of(path))
    rewrite = review.finding_for(judgement(review, rule)).rewrite
    assert (rewrite.span.text, rewrite.replacement) == (old, new)


@pytest.mark.parametrize("path", [VENDOR, NDA, DPA], ids=lambda path: path.stem)
def test_taking_every_rewrite_cures_the_contract(path):
    text, review = text_of(path), reviewed(text_of(path))
    rewrites = [review.finding_for(j).rewrite for j in review.judgements if j.risk]
    for rewrite in sorted(rewrites, key=lambda rewrite: -rewrite.span.start):
        assert "playbook" not in rewrite.comment
        text = text[: rewrite.span.start] + rewrite.replacement + text[rewrite.span.end :]
    assert flags(reviewed(text)) == {}


@pytest.mark.parametrize(
    "cap",
    [
        "Except for fraud, each party's liability shall not exceed $100.",
        "Each party's liability shall not exceed $100, other than for fraud.",
        "Each party's liability is limited to $100 (excluding liability for fraud).",
        "Save for fraud, each party's maximum liability shall be $100.",
    ],
)
def test_a_new_cap_keeps_the_carve_outs(cap):
    review = reviewed(f"1. Supplier shall serve Customer.\n\n2. {cap}", document_type="vendor")
    rewrite = review.finding_for(judgement(review, "liability-cap")).rewrite
    assert "fraud" not in rewrite.span.text and "1,000,000" in rewrite.replacement


def test_what_another_contract_may_supply_is_not_missing():
    text = "Ex. 4 SERVICING AGREEMENT between Customer and Supplier, who shall answer calls. " * 2
    assert flags(reviewed(text))["governing-law"] == "missing"
    text += "The terms and conditions of the Licence Agreement shall also apply."
    assert "missing" not in flags(reviewed(text)).values()


def test_a_cap_that_is_added_comes_with_its_carve_outs():
    text = "1. Supplier shall serve Customer."
    review = reviewed(text, document_type="vendor")
    text += review.finding_for(judgement(review, "liability-cap")).rewrite.replacement
    left = flags(reviewed(text, document_type="vendor"))
    assert not left.keys() & {"liability-cap", "liability-carve-outs", "mutual-cap"}


@pytest.mark.parametrize("party", ["Tessellate Routing LLC", "tessellate", "vendor", "the Vendor"])
def test_naming_the_vendor_changes_sides(party):
    review = reviewed(text_of(VENDOR), party=party)
    assert review.role == "vendor" and flags(review) == {}
    assert "Left out" in review.assumptions[-1]


def test_a_party_that_is_not_in_the_contract_is_said_to_be_unknown():
    review = reviewed(text_of(VENDOR), party="Nobody (.*) Ltd")
    assert review.role == "customer" and "Could not tell which side" in review.assumptions[1]


def test_sides_with_no_telling_names_go_by_what_they_promise():
    text = text_of(VENDOR).replace("Vendor", "Tessellate").replace("Customer", "Harrowgate")
    review = reviewed(text)
    assert flags(review) == PLANTED[VENDOR][1]
    assert judgement(review, "indemnity").wording[0].startswith("Tessellate will defend")


def test_the_type_comes_from_the_subject_where_there_is_no_title():
    body = text_of(DPA).split("1. Definitions")[1]
    assert reviewed(body).document_type == "dpa"


def test_a_type_that_the_playbook_lacks_gets_no_policy_findings():
    review = reviewed("LEASE AGREEMENT\n\n1. The Tenant shall pay the rent of the flat each month.")
    assert (review.document_type, review.judgements) == ("other", ())
    assert reviewed(text_of(NDA), document_type="Vendor").document_type == "vendor"


def test_nothing_is_missing_from_a_file_that_was_partly_read():
    review = reviewed(Document(text_of(VENDOR), complete=False))
    assert "missing" not in flags(review).values()
    assert flags(review)["indemnity"] == flags(review)["exclusivity"] == "needs_review"
    assert not review.finding_for(judgement(review, "indemnity")).accepted


def test_nothing_is_missing_from_a_cover_page_alone():
    cover = (
        "Mutual NDA\n\nThis Cover Page incorporates the Standard Terms.\n\nGoverning Law | Ohio\n"
    )
    outcomes = flags(reviewed(cover))
    assert outcomes["governing-law"] == "violation" and "missing" not in outcomes.values()


def test_a_contract_in_another_language_is_not_reviewed():
    german = "Die Parteien verpflichten sich, alle Informationen vertraulich zu behandeln. " * 30
    review = reviewed(german)
    assert "not in English" in review.error and not review.judgements


def test_each_stage_is_announced():
    events = []
    review_contract(Contract(Document(text_of(NDA))), ReviewOptions(), emit=events.append)
    assert [event.data["stage"] for event in events] == ["playbook", "drafting"]


def test_the_transcript_has_only_the_steps_that_ran():
    review = reviewed(text_of(VENDOR), transcript=True)
    searched_again = {step.asked for step in review.transcript if step.tool == "search_again"}
    outcomes = {judgement.rule: judgement.outcome for judgement in review.judgements}
    assert {rule for rule, outcome in outcomes.items() if outcome == "missing"} <= searched_again
    assert searched_again < outcomes.keys()
    assert not {"finalise", "query_precedents"} & {step.tool for step in review.transcript}
