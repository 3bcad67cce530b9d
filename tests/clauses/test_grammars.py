"""Dates, durations, money, caps and places: what each reads, and what it refuses to."""

from datetime import date

import pytest

from clauselab.clauses.values.caps import find_cap
from clauselab.clauses.values.dates import Date, find_dates
from clauselab.clauses.values.durations import Duration, Unit, between, find_durations
from clauselab.clauses.values.money import find_money
from clauselab.clauses.values.places import governing_places, named_places
from clauselab.documents.document import Document


def values(mentions):
    return [str(mention.value) for mention in mentions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("March 1, 2024", "2024-03-01"),
        ("MARCH 1,2024", "2024-03-01"),
        ("March\u00a01,\r\n2024", "2024-03-01"),
        ("this 17t h day of Feb., 2016", "2016-02-17"),
        ("the twenty-first day of July, 2017", "2017-07-21"),
        ("1st of Sept 2021", "2021-09-01"),
        ("15-Jan-20", "2020-01-15"),
        ("2021-06-30", "2021-06-30"),
        ("25/12/1999", "1999-12-25"),
        ("12/25/99", "1999-12-25"),
        ("31.01.2020", "2020-01-31"),
        ("the ___ day of March, 2019", "2019-03"),
        ("March [***], 2019", "2019-03"),
        ("the ___ day of _______, 2019", "2019"),
        ("[●], 2020", "2020"),
    ],
)
def test_a_date_gives_only_the_parts_that_it_has(text, expected):
    assert values(find_dates(f"Made on {text} by the parties.")) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "the ___ day of March",
        "March 3, 20__",
        "Section 3.4.12 may apply",
        "the Securities Act of 1933",
        "Suite 2000, 12 Market Street",
        "call 555-12-12-2020-1",
        "13/13/2020",
    ],
)
def test_no_date_is_invented(text):
    assert find_dates(text) == []


def test_an_impossible_day_is_dropped_with_a_doubt():
    (mention,) = find_dates("February 30, 2021")
    assert (mention.value, mention.doubt) == (Date(2021, 2), "February 30, 2021 is not a real date")


@pytest.mark.parametrize(
    ("elsewhere", "expected", "settled"),
    [
        ("Signed 25/03/2020.", "2020-04-03", True),
        ("Signed 03/25/2020.", "2020-03-04", True),
        ("Signed on April 3, 2020.", "2020-04-03", True),
        ("Signed on 9 June 2019.", "2020-04-03", False),
        ("Signed 25/03/2020 and 03/25/2020.", "2020-03-04", False),
        ("", "2020-03-04", False),
    ],
)
def test_an_ambiguous_date_is_settled_by_the_others_or_doubted(elsewhere, expected, settled):
    (mention,) = find_dates("03/04/2020", context=Document(f"Dated 03/04/2020. {elsewhere}"))
    assert (str(mention.value), mention.doubt is None) == (expected, settled)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("thirty (30) days' notice", ["30 days"]),
        ("ONE HUNDRED AND EIGHTY (180) CALENDAR DAYS", ["180 days"]),
        ("30 (thirty) days", ["30 days"]),
        ("a five-year term", ["5 years"]),
        ("two (2) additional one (1) year terms", ["1 year"]),
        ("within 72 hours or five business days", ["72 hours", "5 business days"]),
        ("two years and six months", ["30 months"]),
        ("one and a half years", ["18 months"]),
        ("half a year", ["6 months"]),
        ("the third (3rd) anniversary", ["3 years"]),
        ("the 31 day of July", []),
        ("18 years of age", []),
        ("[***] days", []),
    ],
)
def test_durations(text, expected):
    assert values(find_durations(text)) == expected


def test_words_prevail_over_figures_with_a_doubt():
    (mention,) = find_durations("on sixty (90) days' notice")
    assert str(mention.value) == "60 days"
    assert "words and figures differ" in mention.doubt


@pytest.mark.parametrize(
    ("length", "start", "end"),
    [
        (Duration(1, Unit.YEAR), Date(2020, 2, 29), Date(2021, 2, 28)),
        (Duration(18, Unit.MONTH), Date(2005, 4), Date(2006, 10)),
        (Duration(2, Unit.BUSINESS_DAY), Date(2024, 3, 1), Date(2024, 3, 5)),
        (Duration(90, Unit.DAY), Date(2005, 4), None),
        (Duration(6, Unit.MONTH), Date(2005), None),
        (Duration(99999, Unit.YEAR), Date(2020, 1, 1), None),
    ],
)
def test_arithmetic_is_no_more_exact_than_its_start(length, start, end):
    assert length.after(start) == end


def test_a_period_is_whole_whether_or_not_its_last_day_counts():
    assert str(between(date(2020, 1, 1), date(2022, 12, 31))) == "3 years"
    assert str(between(date(2020, 1, 1), date(2020, 7, 1))) == "6 months"
    assert str(between(date(2020, 1, 1), date(2020, 1, 20))) == "19 days"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$50,000", "$50,000"),
        ("US$1.5 million", "$1,500,000"),
        ("£2m", "£2,000,000"),
        ("$0.125", "$0.125"),
        ("EUR 1.250.000,50", "€1,250,000.50"),
        ("100 000 €", "€100,000"),
        ("$500 CAD", "CAD 500"),
        ("two hundred fifty thousand dollars", "$250,000"),
        ("Five Million Dollars ($5,000,000)", "$5,000,000"),
    ],
)
def test_money(text, expected):
    sentence = f"It costs {text} a year."
    (mention,) = find_money(sentence)
    assert (str(mention.value), sentence[mention.start : mention.end]) == (expected, text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("is capped at $50,000 in total", "$50,000"),
        (
            "shall not exceed the fees paid in the twelve (12) months before",
            "1x fees over 12 months",
        ),
        ("is limited to two times (2x) the annual charges", "2x fees over 1 year"),
        ("is limited to 150% of the amounts paid", "1.5x fees"),
        ("SHALL NOT EXCEED ONE HALF OF THE AMOUNT PAID", "0.5x fees"),
        ("will not exceed the greater of $1m or 3x the fees", "greater of $1,000,000 and 3x fees"),
        ("is limited to £500 or the fees paid, whichever is less", "lesser of £500 and 1x fees"),
        (
            "will not exceed the greater of $10 or its insurance",
            "greater of $10 and another amount",
        ),
        ("shall not exceed $[***]", "redacted"),
        ("shall not exceed [***] times the fees", "redacted"),
        ("shall not exceed the fees paid in the prior [***]", "1x fees over a redacted period"),
        ("includes but is not limited to fees of $300", None),
        ("is unlimited for fraud, and excludes lost profits", None),
    ],
)
def test_caps(text, expected):
    cap = find_cap(f"Vendor's liability {text}.")
    assert (cap and str(cap.value)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("governed by the laws of the State of West Virginia", ["West Virginia"]),
        ("GOVERNED BY THE LAWS OF THE COMMONWEALTH OF VIRGINIA", ["Virginia"]),
        ("governed by PRC law", ["China"]),
        ("governed by the laws of the Republic of China", ["Taiwan"]),
        ("governed by English law, and the courts of Paris, France decide", ["England"]),
        ("governed by the laws of Ontario and the federal laws of Canada", ["Ontario"]),
        ("Acme, a Delaware corporation, accepts that Texas law governs", ["Texas"]),
        ("made in Nevada and governed by the laws thereof", ["Nevada"]),
        ("Governing Law: New South Wales", ["New South Wales"]),
        ("a company organised under the laws of Delaware", []),
        ("any suit at law shall be brought in the courts of Ohio", []),
        ("the laws that apply to us", []),
    ],
)
def test_governing_places(text, expected):
    assert [mention.value.name for mention in governing_places(text)] == expected


def test_a_bare_answer_names_its_most_exact_place():
    assert named_places("Province of Ontario, Canada") == {"Ontario"}
