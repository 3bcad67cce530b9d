"""Which side is which, and how a user puts that right."""

import pytest

from tests.support.reviews import flags, judgement, reviewed

CONTRACT = """Services Agreement

This Agreement is between Alder Ltd ("Alder") and {0} Inc. ("{0}").

1. {0} shall provide the services. Alder shall pay the fees.

2. {0} shall indemnify Alder against third-party claims.
"""


@pytest.mark.parametrize("name", ["Birch", "eBirch", "e.Birch", "birchsoft", "birch.io", "3birch"])
def test_a_name_is_found_however_it_begins(name):
    review = reviewed(CONTRACT.format(name))
    assert f"the other side is the vendor (“{name}”)" in review.assumptions[1]
    assert "indemnity" not in flags(review)
    assert judgement(review, "warranty").wording[0].startswith(f"{name} warrants")


@pytest.mark.parametrize("party", ["Birch as customer", "Birch Inc. as the Customer"])
def test_a_role_that_is_given_overrules_the_one_that_was_found(party):
    review = reviewed(CONTRACT.format("Birch"), party=party)
    assert (review.role, flags(review)["indemnity"]) == ("customer", "violation")
    assert (
        "the customer (“Birch”) and the other side is the vendor (“Alder”)" in review.assumptions[1]
    )


def test_you_are_the_vendor_if_you_do_the_work():
    text = (
        "Consulting Agreement\n\nYou shall provide the services. Alder shall pay. Alder may audit."
    )
    assert "the other side is the vendor (“You”)" in reviewed(text).assumptions[1]
