"""Every tool asks one `Contract`, so all say the same of one file."""

import pytest

import clauselab
from tests.support.reviews import CONTRACTS, VENDOR, flags, judgement, text_of

LAW = "This Agreement is governed by the laws of"


@pytest.mark.parametrize("path", sorted(CONTRACTS.glob("*.txt")), ids=lambda path: path.name)
def test_extract_and_review_name_the_same_parties(path):
    [result], [review] = clauselab.extract(path, fast=True), clauselab.review(path, fast=True)
    parties = result.clauses["Parties"].answer.parties
    listed = [item.label.partition(" (")[0] for item in review.inventory.parties]
    assert listed == [party.name for party in parties]


def test_extract_and_review_name_the_same_law(tmp_path):
    (path := tmp_path / "a.txt").write_text(
        'Services Agreement\n\nThis Agreement is between Alder Ltd ("Customer") and Birch Inc. '
        '("Supplier"), a company organised under the laws of Delaware.\n\n'
        f"1. Supplier shall provide the services.\n\n2. {LAW} Singapore.\n"
    )
    [result], [review] = clauselab.extract(path, fast=True), clauselab.review(path, fast=True)
    assert result.clauses["Governing Law"].answer.value == "Singapore"
    assert "Singapore" in judgement(review, "governing-law").summary


def test_soft_hyphens_hide_no_violation(tmp_path):
    (path := tmp_path / "a.txt").write_text(text_of(VENDOR).replace("i", "i\xad"), "utf-8")
    clean, hyphenated = clauselab.review([VENDOR, path], fast=True)
    assert flags(hyphenated) == flags(clean)
    assert "violation" in flags(clean).values()
