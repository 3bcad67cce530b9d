import pytest

from clauselab.clauses.values.caps import find_cap
from clauselab.clauses.values.percentages import read_percentages
from clauselab.extraction.questions.limits import Relation, find_limit
from clauselab.extraction.questions.values import mentions_in


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("up to five percent (5%) each year", ["5% a year"]),
        ("99.9% uptime, and 1.5 per cent per month", ["99.9%", "1.5% a month"]),
        ("between 3% and 5%", ["unread"]),
        ("30 days", []),
    ],
)
def test_percentages(text, values):
    assert [str(each.value) for each in read_percentages(text)] == values


@pytest.mark.parametrize(
    ("relation", "bound", "kind", "value", "expected"),
    [
        ("at least", "1 month", "duration", "30 days", True),
        ("more than", "1 month", "duration", "30 days", False),
        ("at most", "72 hours", "duration", "2 days", True),
        ("at most", "72 hours", "duration", "2 business days", None),
        ("at most", "5% a year", "percent", "7%", False),
        ("at most", "18% a year", "percent", "1.5% per month", True),
        ("at least", "$1m", "amount", "USD 2,000,000", True),
        ("at least", "$1m", "amount", "€2,000,000", None),
        ("equal to", "in the US", "place", "Texas", True),
        ("equal to", "in Texas", "place", "the United States", None),
        ("equal to", "outside the EU", "place", "Ireland", False),
        ("equal to", "never outside the EU", "place", "Ireland and India", False),
    ],
)
def test_a_limit(relation, bound, kind, value, expected):
    limit = find_limit(bound, [kind], Relation(relation))
    assert limit.is_met_by([each.value for each in mentions_in(value, kind)]) is expected


@pytest.mark.parametrize(
    ("bound", "cap", "expected"),
    [
        ("24 months of fees", "two times the fees paid in the last 12 months", True),
        ("twice the annual fees", "the fees paid in the last 12 months", False),
        ("12 months of fees", "the greater of $100 and the fees paid in the last 12 months", True),
        ("12 months of fees", "the lesser of $100 and the fees paid in the last 12 months", None),
        ("12 months of fees or $50,000", "$100", False),
    ],
)
def test_a_cap(bound, cap, expected):
    limit = find_limit(f"Is the cap at least {bound}?", ["amount"], Relation.AT_LEAST)
    assert limit.is_met_by([find_cap(f"Liability shall not exceed {cap}.").value]) is expected


def test_a_sum_in_words_and_figures_is_one_limit():
    text = "Liability will not exceed the greater of ten U.S. dollars (U.S. $10) or the fees paid."
    assert str(find_cap(text).value) == "greater of $10 and 1x fees"
