"""What a plain text's pages add to it, and what only looks the part."""

import textwrap

import pytest

from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from tests.support.contract import CLEAN

TERM = "This Agreement starts on 1 May 2025 and continues for an initial term of\nthree years."
LINES = [*textwrap.wrap(CLEAN, 70)[:9], *TERM.split("\n"), *textwrap.wrap(CLEAN, 70)[9:]]


@pytest.mark.parametrize("page_break", ["\n\n\n\n", "\n\f", "\n\n7\n\n"])
@pytest.mark.parametrize(
    "line",
    [
        "The price rises by a tenth each year.",
        "ALL SALES FINAL.",
        "Governing law: Utah",
        "Monthly Fee ${}00",
        "Notice Period {}0 Days",
    ],
)
def test_wording_that_ends_every_order_form_is_kept(line, page_break):
    forms = (f"Mill {n} takes ten sacks.\n\n{line.format(n)}{page_break}" for n in (1, 2, 3))
    body = Document("".join(forms)).body
    assert body.count(line[:12]) == 3


@pytest.mark.parametrize(
    ("footer", "page"),
    [
        ("This draft is not an offer.", "{} flour that the Supplier sends to the"),
        ("Portions of this page are omitted.", "The Supplier sends {} flour."),
    ],
    ids=["in mid-sentence", "a legend"],
)
def test_a_footer_may_be_a_sentence(footer, page):
    text = "".join(f"{page.format(kind)}\n\n{footer}\n\f" for kind in ("rye", "oat", "corn"))
    assert footer not in Document(text).body


@pytest.mark.parametrize(
    "number",
    [lambda n: n, lambda n: (n - 1) % 28 + 1, lambda n: "" if n % 5 else n],
    ids=["throughout", "by the page", "every fifth"],
)
@pytest.mark.parametrize("spacing", ["\n", "\n\n"])
def test_numbers_down_the_margin_are_not_wording(number, spacing):
    text = spacing.join(f"{number(n):>3}  {line}" for n, line in enumerate(LINES, 1))
    document = Document(text)
    assert document.body.split() == " ".join(LINES).split()
    assert Contract(document).clauses["Term"].answer.value == "3 years"


@pytest.mark.parametrize(
    "row",
    [
        "The Buyer shall pay for each sack that it accepts at the mill.",
        "sacks of white flour delivered to the mill at Orrin",
        "Rye Flour In Sacks Delivered To The Mill At Orrin",
        "years after the start, the price is that of the mill's list; and",
    ],
)
def test_the_numbers_of_a_list_or_table_are_kept(row):
    text = "\n".join(f"{n} {row}" for n in range(1, 15))
    assert Document(text).body == text
