"""A quote's place is one that a lawyer can find."""

import pytest

from clauselab.documents.document import Document
from clauselab.extraction.result import Passage

OPENING = "FLOUR AGREEMENT\n\nThis Agreement is made for the supply of flour."
TEXT = "The Buyer shall pay for each sack that it accepts at the mill."
SOUGHT = "The laws of Utah govern whatever the parties do under it."


def place(outline):
    """The outline's items are set off by "/". A number stands for a clause, and "*" is sought."""
    items = (item + f" {TEXT}" * item.endswith(".") for item in outline.split(" / "))
    text = "\n\n".join([OPENING, *items]).replace("*", SOUGHT)
    start = text.index(SOUGHT)
    return Passage.of(Document(text).span(start, start + 8)).place


@pytest.mark.parametrize(
    ("outline", "expected"),
    [
        ("K. Supply / 1. / 2. / L. General / 1. / 2. / 3. *", "§ L.3"),
        ("K. Supply / 1. / 2. * / L. General / 1. / 2.", "§ K.2"),
        ("A. Supply / 1. / 2. / B. Law / * / C. General / 1.", "§ B"),
        ("A. Supply / 1. / B. Price / 1. / C. Law / *", "§ C"),
        ("H. Supply / 1. / 2. / I. Price / 1. / 2. * / J. Law / 1.", "§ I.2"),
        ("H. Supply / 1. / 2. / I. Price / 1. / 2. / J. Law / 1. *", "§ J.1"),
        ("H. Supply / 1. / 2. * / I. Price / 1. / 2. / J. Law / 1.", "§ H.2"),
        ("Part A - Supply / 1. / 2. / Part B - Law / 1. / 2. *", "§ B.2"),
        ("I. Supply / 1. / 2. / II. Law / 1. / 2. *", "§ II.2"),
        ("ARTICLE 1 SUPPLY / 1. / 2. / ARTICLE 2 LAW / 1. / 2. / 3. *", "§ 2.3"),
        ("Supply Terms / 1. / 2. / Support Terms / 1. / 2. *", "Support Terms, § 2"),
        ("Supply Terms / 1. / 2. * / Support Terms / 1. / 2.", "Supply Terms, § 2"),
        ("1. / 2. / Exhibit A / 1. / 2. / 3. *", "Exhibit A, § 3"),
        ("1. / 2. / ANNEX 2 / A. Supply / 1. / B. Law / 1. *", "ANNEX 2, § B.1"),
        ("1. / 2. / Addendum B: Data / 1. / 2. *", "Addendum B, § 2"),
        ("1. / 2. / 3. / 4. These apply: / 1. / 2. * / 5.", "§ 4(2)"),
    ],
)
def test_a_number_that_comes_again_is_cited_with_its_heading(outline, expected):
    assert place(outline) == expected


@pytest.mark.parametrize(
    ("outline", "expected"),
    [
        ("1. / 2. * / Exhibit A / 1. / 2.", "§ 2"),
        ("A. Supply / 1. / 2. / B. Law / 3. *", "§ 3"),
        ("ARTICLE I SUPPLY / 1.1. / 1.2. / ARTICLE II LAW / 2.1. *", "§ 2.1"),
        ("A. / B. / 1. / 2. * / Support Terms / 1.", "§ 2"),
        ("1. / 2. / Exhibit A Prices / 3. *", "§ 3"),
        ("Exhibit 10 / 1. / 2. *", "§ 2"),
        ("1. / 2. / 3. / 4. These apply: / 1. / 2. / 5. *", "§ 5"),
    ],
)
def test_a_number_of_the_main_run_stands_alone(outline, expected):
    assert place(outline) == expected
