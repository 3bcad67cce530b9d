"""The common ways to write a figure are read, and no part of any other is given for the whole."""

import pytest

from clauselab.clauses.values.caps import find_cap
from clauselab.clauses.values.dates import read_dates
from clauselab.clauses.values.durations import read_durations
from clauselab.clauses.values.numbers import Gap


def cap(text):
    return find_cap(f"Vendor's liability shall not exceed {text} in total.")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("half a million dollars", "$500,000"),
        ("two and a half million pounds", "£2,500,000"),
        ("a million and a half dollars", "$1,500,000"),
        ("three quarters of a million euros", "€750,000"),
        ("two point five million euros", "€2,500,000"),
        ("two (2) million dollars", "$2,000,000"),
        ("$3½ million", "$3,500,000"),
        ("$3 1/4 million", "$3,250,000"),
        ("EUR 7,5 Mio.", "€7,500,000"),
        ("1,2 Mrd. Euro", "€1,200,000,000"),
        ("1.000.000,50 EUR", "€1,000,000.50"),
        ("CHF 1'000'000.–", "CHF 1,000,000"),
        ("$1 000 000", "$1,000,000"),
        ("$250k", "$250,000"),
        ("£1.5bn", "£1,500,000,000"),
        ("Rs. 7,50,000/- (Rupees Seven Lakh Fifty Thousand only)", "INR 750,000"),
        ("₹ 2.5 crores", "INR 25,000,000"),
        ("Rs 3 crore 50 lakh", "INR 35,000,000"),
        ("Five Million, Two Hundred Thousand Dollars ($5,200,000)", "$5,200,000"),
        ("Seven Hundred and No/100 Dollars ($700.00)", "$700"),
        ("ten dollars and fifty cents", "$10.50"),
        ("2½ times the fees", "2.5x fees"),
        ("12,5% of the fees", "0.125x fees"),
        ("one hundred fifty percent (150%) of the fees", "1.5x fees"),
        ("three quarters of the fees", "0.75x fees"),
        ("six months of fees", "1x fees over 6 months"),
        ("the greater of $1 million or 2 times the fees", "greater of $1,000,000 and 2x fees"),
        ("the greater of $500 and one half of the fees", "greater of $500 and 0.5x fees"),
        ("the greater of $100 or 12 months' fees", "greater of $100 and 1x fees over 12 months"),
    ],
)
def test_a_cap_is_read_whole(text, expected):
    assert (str(cap(text).value), cap(text).doubt) == (expected, None)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("$1-2 million", "range"),
        ("between $1m and $2m", "range"),
        ("one or two million dollars", "range"),
        ("100-150% of the fees", "range"),
        ("the fees paid in the last 12-18 months", "range"),
        ("£60,0002", "digits"),
        ("$250.000", "digits"),
        ("$1,310.000", "digits"),
        ("£2·5 million", "digits"),
        ("31∕2 times the fees", "digits"),
        ("1·5 times the fees", "digits"),
        ("$1, 000,000", "digits"),
        ("$1,OOO,OOO", "digits"),
        ("€2 Millionen", "not understood"),
        ("the greater of $5 mil or the fees", "not understood"),
        ("the fees paid multiplied by 2", "not understood"),
        ("$50,000 plus the fees paid", "adds up"),
        ("one third of the fees", "exact"),
    ],
)
def test_a_cap_that_cannot_be_read_whole_says_why(text, reason):
    assert cap(text).value.is_unread
    assert reason in cap(text).doubt


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 1/2 years", "42 months"),
        ("2½ yrs", "30 months"),
        ("2,5 years", "30 months"),
        ("18 mos.", "18 months"),
        ("a year and a half", "18 months"),
        ("two and one-half (2 1/2) years", "30 months"),
        ("2 yrs 6 mos", "30 months"),
        ("two weeks and three days", "17 days"),
        ("three one-year periods", "1 year"),
        ("30-60 days", Gap.UNREAD),
        ("thirty (30) to sixty (60) days", Gap.UNREAD),
        ("2/3 years", Gap.UNREAD),
        ("21/2 years", Gap.UNREAD),
        ("1.5 months", Gap.UNREAD),
        ("a year and a day", Gap.UNREAD),
        ("five years less one day", Gap.UNREAD),
        ("two years, six months and ten days", Gap.UNREAD),
        ("the forty-fifth anniversary", Gap.UNREAD),
    ],
)
def test_a_period_is_read_whole_or_not_at_all(text, expected):
    [period] = read_durations(f"It lasts for {text} from now.")
    assert (str(period.value), bool(period.doubt)) == (expected, expected is Gap.UNREAD)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the first of May, twenty twenty-six", "2026-05-01"),
        ("May 1, two thousand and five", "2005-05-01"),
        ("the 3rd day of June in the year nineteen hundred and ninety-nine", "1999-06-03"),
        ("15/16 June 2025", Gap.UNREAD),
        ("June or July 2025", Gap.UNREAD),
        ("June 1, 2025/26", Gap.UNREAD),
        ("the first Monday of June 2025", Gap.UNREAD),
        ("115 June 2025", Gap.UNREAD),
    ],
)
def test_a_date_is_read_whole_or_not_at_all(text, expected):
    [date] = read_dates(f"It starts on {text} at noon.")
    assert (str(date.value), bool(date.doubt)) == (expected, expected is Gap.UNREAD)
