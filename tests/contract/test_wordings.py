"""The many ways in which contracts say the same thing, and sayings that only look like it."""

from datetime import date

import pytest

from clauselab.clauses.answer import (
    AGREED,
    EFFECTIVE,
    EXPIRY,
    LAW,
    NOTICE,
    PARTIES,
    RENEWAL,
    TERM,
    TITLE,
)
from tests.contract.test_answers import answer, by_cues, value
from tests.contract.test_key_terms import read

FILLER = "The goods are listed in the annex. " * 50
ENDS = {
    "2023-06-30": [
        "It is in force between May 1, 2020 and June 30, 2023.",
        "It expires at the close of business, Ohio time, on June 30, 2023.",
        "This Agreement shall terminate automatically without notice on June 30, 2023.",
        "The expiration date of this Agreement is June 30, 2023.",
        "It shall terminate effective June 30, 2023.",
        "It ends on the first to occur of a sale or the 30th of June in 2023.",
        "It is of no further effect after June 30, 2023.",
        "It continues until 11:59 p.m. (EST) June 30, 2023.",
    ],
    "2023-12-31": ["It remains in effect until the end of 2023."],
    "2022-04-30": ["It ends on the day before the second anniversary of the Effective Date."],
    "2020-10-28": ["The term shall be 180 days, unless either party gives notice."],
    "2022-05-01": [
        "It commences on the date it is signed by both parties and lasts two years.",
        "It takes effect upon being signed and is valid for two years.",
        "It begins on the date specified in the preamble and continues for two years.",
        "The term is two years from and including the Effective Date.",
        "The term is two years from today.",
        "The term is two years from the date it becomes effective.",
        "It lasts two years, after which it renews.",
        "Except as extended under Section 3 this Agreement lasts for two years.",
        "It shall extend over a period of two years.",
    ],
    "perpetual": [
        "It continues until such time as this Agreement is terminated.",
        "It continues until earlier terminated as set out below.",
        "The term of this Agreement shall continue unless terminated for any reason.",
        "It has no expiration date.",
        "It is concluded for an unspecified period.",
    ],
    None: [
        "It continues until 12 months have elapsed since the end of the last order.",
        "It continues until the work is done, or until earlier terminated.",
    ],
}


@pytest.mark.parametrize(
    ("clause", "expiry"), [(clause, end) for end, clauses in ENDS.items() for clause in clauses]
)
def test_ways_to_end(clause, expiry):
    assert value(answer({EFFECTIVE: "May 1, 2020", EXPIRY: clause})[EXPIRY]) == expiry


@pytest.mark.parametrize(
    ("clause", "deadline"),
    [
        ("It lasts for the 12 months beginning on April 1, 2022.", date(2023, 3, 1)),
        ("It ends on March 31, 2023.", date(2023, 3, 1)),
        ("It ends on the day before the first anniversary of its start.", date(2023, 3, 1)),
        ("It ends on the first anniversary of its start.", date(2023, 3, 2)),
    ],
)
def test_the_deadline_for_notice_is_never_late(clause, deadline):
    clauses = answer({EFFECTIVE: "April 1, 2022", EXPIRY: clause, NOTICE: "Give 30 days' notice."})
    assert clauses[NOTICE].answer.notice_by == deadline


@pytest.mark.parametrize(
    "window",
    [
        "no more than 120 days and no less than 30 days",
        "at least thirty (30) but not more than ninety (90) days",
        "not less than 30 nor more than 90 days",
    ],
)
def test_a_window_for_notice_gives_its_deadline(window):
    assert value(answer({NOTICE: f"Give notice {window} before the end."})[NOTICE]) == "30 days"


@pytest.mark.parametrize(
    "clause",
    [
        "Thereafter it continues for consecutive five-year periods.",
        "Ask to renew within thirty days of the offer, and the renewal term is five years.",
    ],
)
def test_ways_to_renew(clause):
    assert value(answer({RENEWAL: clause})[RENEWAL]) == "5 years"


def test_a_term_from_the_date_hereof_ignores_a_later_start():
    clause = "It lasts two years from the date hereof."
    clauses = answer({AGREED: "May 1, 2020", EFFECTIVE: "It starts June 1, 2020.", EXPIRY: clause})
    assert value(clauses[EXPIRY]) == "2022-05-01"


def test_an_initial_term_is_looked_up_though_the_contract_then_rolls_on():
    clause = "It lasts for the Initial Term. Thereafter it continues until terminated."
    text = f"Start date: 1 May 2020\n\nInitial Term: 3 years\n\n{clause}"
    assert read(text, [(EXPIRY, clause, 0.9)])[EXPIRY] == "2023-05-01"


@pytest.mark.parametrize(
    "sentence",
    [
        "Both will obey the Data Protection Act 2018, which came into force on 25 May 2018.",
        "“UK Addendum” means the regulator's transfer template, in force 25 May 2018.",
        "Target Commencement Date: 25 May 2018",
    ],
)
def test_a_date_of_something_else_is_not_the_contracts(sentence):
    assert read(sentence, [(name, "25 May 2018", 0.6) for name in (AGREED, EFFECTIVE)]) == {}


def test_a_doubtful_sentence_gives_a_start_only_if_it_is_the_contracts():
    other = "This applies although, effective May 1, 2020, the rate of sales tax is higher."
    own = "This Order Form binds both of the parties named above effective May 1, 2020."
    assert EFFECTIVE not in read(FILLER + other, [(EFFECTIVE, other, 0.2)])
    assert read(FILLER + own, [(EFFECTIVE, own, 0.2)])[EFFECTIVE] == "2020-05-01"


def test_a_european_contract_is_dated_by_its_signature_block():
    start = "It enters into force on 01.02.2025."
    text = f"{FILLER}{start}\n\nUlm, 15.01.2025\n\nLyon, 17.01.2025"
    answers = read(text, [(name, "01.02.2025", 0.8) for name in (AGREED, EFFECTIVE)])
    assert answers == {AGREED: "2025-01-17", EFFECTIVE: "2025-02-01"}


def test_a_start_on_the_last_signature_has_its_date():
    clause = "It takes effect when the last party has signed."
    text = f"Draft of May 1, 2020. {clause}\n\nBy: /s/ Ann Oakes\nDate: May 4, 2020"
    quotes = [(AGREED, "May 1, 2020", 0.8), (EFFECTIVE, clause, 0.8)]
    assert read(text, quotes)[EFFECTIVE] == "2020-05-04"


def test_an_order_forms_row_counts_though_the_model_doubts_it():
    row = "Subscription End Date | 02/29/2028"
    answers = read(f"Subscription Start Date | 03/01/2025\n\n{row}", [(EXPIRY, row, 0.2)])
    assert answers == {EFFECTIVE: "2025-03-01", EXPIRY: "2028-02-29", TERM: "3 years"}


def test_an_amendment_does_not_take_the_title_of_what_it_amends():
    title = "Second Amendment to Supply Agreement"
    assert read(f"{title}\n\nIt says.", [(TITLE, "Supply Agreement", 0.9)])[TITLE] == title


@pytest.mark.parametrize(
    ("clause", "law"),
    [
        ("English and Welsh law governs.", "England and Wales"),
        ("It is not governed by the laws of Ohio, but by the laws of Texas.", "Texas"),
    ],
)
def test_ways_to_choose_a_law(clause, law):
    chosen = answer({LAW: clause})[LAW].answer
    assert (chosen.value, chosen.flags) == (law, ())


@pytest.mark.parametrize(
    ("listed", "parties"),
    [
        (
            "\n\nBirch Ltd\n\nRiverside House, 2 Mill Lane (“Seller”)\n\nand\n\nTarn S.r.l.\n\n"
            "Tower Point (“Buyer”)",
            "Birch Ltd (Seller); Tarn S.r.l. (Buyer)",
        ),
        (
            "Birch LLC, 12 Main Street, Salem (“Seller”) and Alder College, 1 Elm Road (“Buyer”).",
            "Birch LLC (Seller); Alder College (Buyer)",
        ),
        (
            "Tarn Sp. z o.o., a Polish firm, and Birch Ltd, of England and Wales, 1 Elm Road.",
            "Tarn Sp. z o.o.; Birch Ltd",
        ),
    ],
)
def test_an_address_is_neither_a_party_nor_hides_one(listed, parties):
    assert by_cues(f"This Agreement is between {listed}")[PARTIES].answer.text == parties


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Complain to the Information Commissioner (the “ICO”).", "Information Commissioner"),
        ("“Code” means the rules that are issued by the Trade Board (the “Board”).", "Trade Board"),
    ],
)
def test_a_body_that_is_only_cited_is_no_party(text, name):
    assert PARTIES not in read(text, [(PARTIES, name, 0.9)])
