import io
import json
import textwrap
from dataclasses import replace

import pytest

from clauselab.clauses.clause import Clause, Status
from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from clauselab.documents.readers import read_document
from clauselab.exports.redline.proposals import proposals_of
from clauselab.extraction.result import Passage
from clauselab.records import fields_of
from clauselab.reviews.drafting import check_drafting
from clauselab.reviews.events import Event, jsonl
from clauselab.reviews.finding import ScoreParts
from clauselab.reviews.inventory import take_inventory
from clauselab.reviews.review import Review
from clauselab.reviews.rewrites import fit_wording, smallest_edit
from tests.support.contract import CLEAN, changed, rewritten, with_sentence

LAW = "This Agreement is governed by the laws of the State of Ohio."


def saved_and_opened(finding):
    record = json.loads(json.dumps(Review("a.txt", findings=(finding,)).to_record()))
    return Review.from_record(record).findings[0]


def accepted(document, party=None, found=None, **options):
    contract = Contract(document, found)
    sides = contract.sides([party] if party else [])
    return [f for f in check_drafting(contract, sides, **options) if f.accepted]


def test_a_clean_contract_has_no_finding():
    assert accepted(Document(CLEAN)) == []


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("Section 3 (", "Section 4 (", "wrong-clause"),
        ("Section 3 (", "Section 13 (", "no-such-clause"),
        ("2.2 Inspection", "2.1 Inspection", "duplicate-number"),
        ("2.2 Inspection", "2.7 Inspection", "skipped-number"),
        ("3.2 Return", "3.4 Return", "skipped-number"),
        ("3. Confidentiality", "2. Confidentiality", "duplicate-number"),
        ("(b) wrongly", "(c) wrongly", "skipped-number"),
        ("thirty (30)", "thirty (60)", "words-and-figures"),
        ("return the Confidential", "return the Proprietary", "drifting-term"),
        ("Supplier shall", "Vendor shall", "drifting-term"),
        ("This Widget Supply", "This Widget Lease", "two-titles"),
    ],
)
def test_the_rewrite_undoes_a_slip(old, new, rule):
    document = changed(old, new)
    [finding] = accepted(document)
    assert finding.rule == rule
    assert rewritten(document, finding.rewrite) == CLEAN


@pytest.mark.parametrize(
    ("sentence", "rule", "quoted"),
    [
        ("Delay is dealt with in Section 2.9.", "no-such-clause", "Section 2.9"),
        ("Delay is dealt with in Section 2.2(f).", "no-such-clause", "Section 2.2(f)"),
        ("Time under this Section 2.3 is vital.", "wrong-clause", "Section 2.3"),
        ("The sizes are given in Exhibit C.", "no-such-attachment", "Exhibit C"),
        ("The deposit is Two Thousand Dollars ($20,000).", "words-and-figures", "$20,000"),
        ("Records are kept for 7 (five) years.", "words-and-figures", "7 (five)"),
        ('"Products" means every sort of gadget.', "defined-twice", "gadget"),
        ("Texas law governs this Agreement.", "two-governing-laws", "Texas"),
        ("Customer shall pay within 45 days after each invoice.", "two-periods", "45 days"),
        ("The trial runs from 1 May 2025 to 1 May 2024.", "end-before-start", "1 May 2024"),
        ("The first order is due on 30 February 2025.", "impossible-date", "30 February"),
        ("The deposit is [insert amount].", "placeholder", "[insert amount]"),
        ("The deposit is $______ for each order.", "placeholder", "______"),
        ("Supplier shall refund it in due course.", "no-deadline", "in due course"),
        ("Supplier may change the prices at any time.", "unilateral-change", "at any time"),
        (
            "Supplier may terminate this Agreement for any reason.",
            "unilateral-exit",
            "any reason",
        ),
    ],
)
def test_a_defect_is_found_where_it_stands(sentence, rule, quoted):
    document = with_sentence(sentence)
    [finding] = accepted(document)
    assert finding.rule == rule
    assert any(quoted in span.text for span in finding.spans)
    assert all(document.text[span.start : span.end] == span.text for span in finding.spans)
    assert saved_and_opened(finding) == finding


@pytest.mark.parametrize(
    "sentence",
    [
        "It shall comply with Section 13 of the Securities Act.",
        "The Standard Contractual Clauses apply. In Clause 2 (Law) and Clause 17, use Option 1.",
        "It waives Civil Code Section 1542.",
        "It shall heed Sections 7.1, 7.2 and 9 of the Lease and Exhibit F thereto.",
        "It shall heed Article 28 GDPR and 15 U.S.C. § 78.",
        "Interest is one and one-half percent (1.5%) for one year (12 months).",
        "The deposit is Ten and 50/100 Dollars ($10.50), or two (2) million pence.",
        "The deposit is [***] for each order.",
        "It shall follow Appendix K, which is available at https://example.com.",
        "Payments shall be made by wire, with Attorney's Fees.",
        "Supplier is organized under the laws of the State of Texas.",
        "Either party may terminate this Agreement for any reason.",
    ],
)
def test_what_only_looks_wrong_is_left_alone(sentence):
    assert accepted(with_sentence(sentence)) == []


@pytest.mark.parametrize(
    "lay_out",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "  "),
        lambda text: text.replace("Section ", "Section\xa0").replace("thirty", "thir\xadty"),
        lambda text: "\n\n".join(textwrap.fill(part, 60) for part in text.split("\n\n")),
    ],
)
def test_layout_changes_nothing(lay_out):
    text = CLEAN.replace("(30)", "(60)").replace("Section 2.3", "Section 2.8")
    findings = accepted(Document(lay_out(text)))
    assert [f.rule for f in findings] == ["words-and-figures", "no-such-clause"]
    assert findings[0].rewrite.span.text == "60"


def test_a_missing_provision_is_added_after_the_last_clause():
    document = changed(LAW, "It shall be read fairly.")
    [finding] = accepted(document)
    assert "in writing.\n\nGoverning Law. This" in rewritten(document, finding.rewrite)
    assert accepted(document, skip=["Governing Law"]) == []
    assert accepted(document, found={"Governing Law": Clause(Status.UNSURE)}) == []


def test_what_went_unread_is_never_missing():
    document = Document(CLEAN.replace(LAW, "See Section 9.9 for more."))
    assert len(accepted(document)) == 2
    assert accepted(replace(document, complete=False)) == []


def test_no_rewrite_gives_away_a_right_of_ours():
    text = with_sentence("Supplier shall indemnify Customer against all claims.").text
    document = Document(text.replace("Neither party's liability shall exceed", "We audit"))
    theirs, ours = (
        next(f for f in accepted(document, role) if f.rule == "uncapped-one-way-indemnity")
        for role in ("Supplier", "Customer")
    )
    assert theirs.rewrite.replacement.startswith(" Supplier's total liability")
    assert (ours.favours_us, ours.rewrite, ours.risk) == (True, None, "low")


def test_offline_the_model_parts_are_absent_and_the_others_reweighted():
    [finding] = accepted(changed("(30)", "(60)"))
    assert finding.parts.reasoning_confidence is finding.parts.verifier_agreement is None
    assert ScoreParts(1, 0, None, None, 1).total == pytest.approx(0.40 / 0.65, abs=1e-4)
    assert ScoreParts(1, 0, 1, 0, 0.5).total == 0.55


def test_the_inventory():
    contract = Contract(Document(CLEAN))
    inventory = take_inventory(contract, contract.sides())
    labels = {name: [row["label"] for row in rows] for name, rows in fields_of(inventory).items()}
    assert labels["parties"] == ["Alder Tools Inc. (Supplier)", "Birch Stores Ltd (Customer)"]
    assert labels["dates"] == ["2024-03-01", "2024-03-01", "2026-02-28"]
    assert labels["amounts"] == ["$5,000"]
    assert labels["obligations"][:3] == ["Supplier", "Customer", "Each party"]
    assert labels["terms"][-2:] == ["Products", "Confidential Information"]
    review = Review("a.txt", inventory=inventory)
    assert Review.from_record(review.to_record()).inventory == inventory


def test_wording_is_fitted_and_trimmed():
    assert fit_wording("{us} pays {them}.", {"us": "the Buyer"}) == "The Buyer pays [them]."
    document = Document("Pay within 90\ndays of it.")
    edit = smallest_edit(
        document, Passage.of(document.span(0, 25)), "Pay within 30 days of it.", "", ""
    )
    assert (edit.span.text, edit.replacement) == ("90", "30")


def test_events_are_versioned_lines():
    jsonl(stream := io.StringIO())(Event("stage", "a.pdf", {"stage": "verify"}))
    record = {"format": 1, "event": "stage", "source": "a.pdf", "stage": "verify"}
    assert json.loads(stream.getvalue()) == record


@pytest.mark.parametrize(
    ("name", "rules"),
    [("commonpaper-csa-v2.0.md", ["wrong-clause"]), ("commonpaper-csa-v2.1.md", [])],
)
def test_a_real_wrong_reference_and_its_mending(shared, name, rules):
    findings = accepted(read_document(shared / "contracts" / name))
    assert [f.rule for f in findings if f.kind == "broken_reference"] == rules


def test_a_drift_is_mended_at_every_use():
    text = with_sentence("Vendor shall pack the Products. All Vendors shall say so.").text
    [finding] = accepted(Document(text))
    changes = [(p.old, p.new) for p in proposals_of([finding], text)]
    assert changes == [("Vendor", "Supplier"), ("Vendors", "Supplier")]
    assert saved_and_opened(finding) == finding


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2.2 Inspection", "2,2 Inspection"),
        ("2.2 Inspection", "2-2 Inspection"),
        ("2.2 Inspection", "[***] Inspection"),
        ('("Supplier")', '("the Supplier")'),
    ],
)
def test_a_garbled_or_redacted_label_is_no_defect(old, new):
    assert old in CLEAN
    assert accepted(changed(old, new)) == []


def test_a_law_for_one_case_is_meant_only_beside_the_rule():
    exception = " If Customer is in Europe, this Agreement is governed by the laws of Ireland."
    assert accepted(changed(LAW, LAW + exception)) == []
    padding = " The parties shall deal fairly with each other in all things." * 20
    [finding] = accepted(changed(LAW, LAW + padding + exception))
    assert finding.rule == "two-governing-laws"
