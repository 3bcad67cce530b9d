"""Which side is which in a review, and how a user puts that right."""

import pytest

from tests.support.reviews import DPA, flags, judgement, reviewed, text_of

CONTRACT = """Services Agreement

This Agreement is between Alder Ltd ("Alder") and {0} Inc. ("{0}").

1. {0} shall provide the services. Alder shall pay the fees.

2. {0} shall indemnify Alder against third-party claims.
"""
ONLINE_TERMS = """Quillon Terms of Service

These Terms are an agreement between you and Quillon, Inc. ("Quillon", "we" or "us"). They govern \
your use of our services. "Quillon Entities" means Quillon and its affiliates.

1. Services. We will provide the Services to you. We may change or suspend the Services. You may \
submit prompts and receive results ("Output"). Output may be inaccurate. Output will not be unique.

2. Fees. You must pay all fees when due. You agree that we may charge your card.

3. Indemnity. You will defend and indemnify the Quillon Entities against all claims and losses \
that arise from your use of the Services.

4. Law. These Terms are governed by the laws of California.
"""


@pytest.mark.parametrize("name", ["Birch", "eBirch", "e.Birch", "birchsoft", "birch.io", "3birch"])
def test_a_name_is_found_however_it_begins(name):
    review = reviewed(CONTRACT.format(name))
    assert name in review.sides.them.names
    assert "indemnity" not in flags(review)
    assert judgement(review, "warranty").wording[0].startswith(f"{name} warrants")


@pytest.mark.parametrize("party", ["Birch as customer", "Birch Inc. as the Customer"])
def test_a_role_that_is_given_overrules_the_one_that_was_found(party):
    review = reviewed(CONTRACT.format("Birch"), party=party)
    assert (review.role, flags(review)["indemnity"]) == ("customer", "violation")
    assert (review.sides.us.name, review.sides.them.name) == ("Birch Inc.", "Alder Ltd")


def test_you_are_not_taken_for_the_customer_if_you_do_the_work():
    text = (
        "Consulting Agreement\n\nYou shall provide the services. Alder shall pay. Alder may audit."
    )
    assert reviewed(text).sides.are_guessed
    assert reviewed(text, party="Alder as customer").sides.them.names == ("you",)


@pytest.mark.parametrize("capitals", [str, lambda text: text.replace("You will", "YOU WILL")])
def test_online_terms_give_every_name_of_each_side_and_no_defined_thing(capitals):
    sides = reviewed(capitals(ONLINE_TERMS)).to_record()["sides"]
    assert (sides["us"]["name"], sides["us"]["role"]) == ("you", "customer")
    assert (sides["them"]["name"], sides["them"]["role"]) == ("Quillon, Inc.", "vendor")
    assert set(sides["them"]["aliases"]) == {"Quillon", "we", "Quillon Entities"}


def test_the_customers_own_indemnity_does_not_favour_it():
    review = reviewed(ONLINE_TERMS)
    assert not any(finding.favours_us for finding in review.findings)
    assert judgement(review, "indemnity").wording[0].startswith("Quillon will defend")


def test_sides_in_doubt_are_reported_and_get_no_wording():
    text = """Services Agreement\n\nThis Agreement is between Alder Ltd and Birch Ltd.

1. Alder Ltd shall attend the meetings. Birch Ltd shall attend the meetings."""
    review = reviewed(text, document_type="vendor")
    assert review.sides.doubt in " ".join(review.assumptions)
    wording = " ".join(words for each in review.judgements for words in each.wording)
    assert "Alder" not in wording and "Birch" not in wording
    named = reviewed(text, document_type="vendor", party="Alder as customer")
    assert judgement(named, "warranty").wording[0].startswith("Birch Ltd")


def test_a_party_named_in_an_aside_does_not_give_the_indemnity():
    text = ONLINE_TERMS.replace("You will defend", "You, who answer to Quillon, will defend")
    [finding] = (f for f in reviewed(text).findings if f.rule == "uncapped-one-way-indemnity")
    assert not finding.favours_us


def test_terms_that_take_their_meanings_from_a_law_are_not_one_party():
    sides = reviewed(text_of(DPA)).sides
    assert (sides.us.aliases, sides.them.aliases) == (("Controller",), ("Processor",))
