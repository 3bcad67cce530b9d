"""An answer is whole or null, a start is never guessed, and a second cap or law is never hidden."""

import pytest

import clauselab
from clauselab.clauses.answer import AGREED, CAP, EFFECTIVE, EXPIRY, LAW, NOTICE, PARTIES, TERM
from clauselab.contract.company import Company, save_company
from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from clauselab.extraction.settings import Settings
from clauselab.reviews.judgement import Outcome
from tests.contract.test_answers import answer, by_cues, value

MADE = "This Agreement is made on June 2, 2031."
OPENING = (
    "MASTER SERVICES AGREEMENT\n\nThis Master Services Agreement is made on June 2, 2031 between "
    'Birch LLC ("Customer") and Quill Ltd ("Supplier").\n\n1. Supplier shall provide the services.'
)
BY_COUNTRY = [
    "If Customer is located in the EEA, this Agreement is governed by the laws of Ireland. "
    "If Customer is located anywhere else, this Agreement is governed by the laws of Utah.",
    "This Agreement is governed by (a) the laws of Ireland, if Customer is domiciled in Europe, "
    "or (b) the laws of Utah, if Customer is domiciled outside Europe.",
    "If you reside in Norway or a country located in the EU, Irish law governs these Terms. "
    "Otherwise these Terms are governed by the laws of Utah.",
    "For customers in Spain or Italy, Irish law governs this Agreement. "
    "For all other customers, the laws of Utah apply.",
    "Customer's country | Governing law\n\nEuropean Union | Ireland\n\nRest of world | Utah",
]


def timeline(start, end=""):
    clause = f"This Agreement {start} and continues for three years."
    quotes = {AGREED: "June 2, 2031", EXPIRY: clause}
    return answer(quotes, f"{MADE}\n\n{clause}\n\n{end}")


@pytest.mark.parametrize(
    ("start", "day"),
    [
        ("starts ten (10) days after July 25, 2031", "2031-08-04"),
        ("begins on the date that is two months after July 25, 2031", "2031-09-25"),
        ("starts 30 days after signature", "2031-07-02"),
        ("commences two weeks after the date of this Agreement", "2031-06-16"),
        ("starts on the ninth day of July, two thousand thirty-one", "2031-07-09"),
        ("is effective when both parties have signed it", "2031-06-02"),
    ],
)
def test_a_start_is_worked_out(start, day):
    clauses = timeline(start)
    assert [value(clauses[name]) for name in (EFFECTIVE, TERM, EXPIRY)] == [
        day,
        "3 years",
        day.replace("2031", "2034"),
    ]


@pytest.mark.parametrize(
    "start",
    [
        "starts when the site is ready",
        "starts in Q3 2031",
        "starts ten days after delivery",
        "starts 30-60 days after signature",
        "starts on the first day of the month following July 25, 2031",
        "starts on 1 July or 1 August 2031",
        "starts between July 1, 2031 and July 31, 2031",
    ],
)
def test_a_start_that_cannot_be_worked_out_is_not_the_signing_date(start):
    clauses = timeline(start)
    assert (value(clauses[EFFECTIVE]), value(clauses[EXPIRY])) == (None, None)
    assert clauses[EFFECTIVE].answer.flags


def test_an_end_after_a_date_is_no_term():
    clause = "This Agreement starts on May 1, 2031 and ends 31 days after May 1, 2033."
    clauses = answer({EXPIRY: clause})
    assert (value(clauses[EXPIRY]), value(clauses[TERM])) == ("2033-06-01", "25 months")


@pytest.mark.parametrize(
    "block",
    [
        "Name: Bo Reed | Name: Al Wu\n\nDate: July 3, 2031 | Date: July 19, 2031",
        "Name | Bo Reed | Al Wu\n\nDate | July 19, 2031 | July 3, 2031",
        "Name: Bo Reed\nDate: July 3, 2031\n\nName: Al Wu\nDate: July 19, 2031",
        f"By: ___ | By: ___\n\nName: {'Bo ' * 30}| Name: {'Al ' * 30}\n\n"
        "Date: July 3, 2031 | Date: July 19, 2031\n\nRenewal Date: July 30, 2032",
    ],
)
def test_the_last_of_several_signatures_counts(block):
    clauses = timeline("is effective on the date of the last signature", block)
    assert value(clauses[EFFECTIVE]) == "2031-07-19"


def test_nothing_is_computed_from_an_unread_period():
    clause = "It ends on May 1, 2033 and renews unless a party gives 30-60 days' notice."
    notice = answer({EXPIRY: clause, NOTICE: clause})[NOTICE].answer
    assert (notice.value, notice.notice_by) == ((), None)
    assert notice.flags == ('"30-60 days" was not read, as it is a range or a choice',)


@pytest.mark.parametrize("quoted", [0, 1])
def test_the_first_of_two_counts_with_a_flag_whichever_was_quoted(quoted):
    caps = [f"Quill's total liability shall not exceed {sum}." for sum in ("$700", "$9,000")]
    laws = [f"This Agreement is governed by the laws of {place}." for place in ("Utah", "Peru")]
    clauses = answer({CAP: caps[quoted], LAW: laws[quoted]}, "\n\n".join(caps + laws))
    assert (value(clauses[CAP]), clauses[CAP].answer.flags) == ("$700", ("another cap is $9,000",))
    assert value(clauses[LAW]) == "Utah"
    assert clauses[LAW].answer.flags == ("the contract also names the law of Peru",)


def test_a_cap_for_a_trial_comes_after_the_general_one():
    trial = "For a free trial, Quill's liability shall not exceed $50."
    general = "Quill's total liability shall not exceed $9,000."
    cap = answer({CAP: general}, f"{trial}\n\n{general}")[CAP].answer
    assert (cap.value, cap.flags) == ("$9,000", ("another cap is $50",))


def test_a_sum_is_read_past_the_full_stop_of_its_sign():
    assert value(by_cues("Quill's liability is capped at Rs. 3,00,000/-.")[CAP]) == "INR 300,000"


@pytest.mark.parametrize("clause", BY_COUNTRY)
@pytest.mark.parametrize(
    ("country", "law"), [("Spain", "Ireland"), ("Japan", "Utah"), (None, "Ireland or Utah")]
)
def test_a_law_follows_the_country_or_gives_both(clause, country, law):
    found = Contract(Document(clause), None, country).clauses[LAW].answer
    assert (found.value, bool(found.flags)) == (law, country is None)


@pytest.mark.parametrize("region", ["APAC", "Texas"])
def test_a_region_that_may_hold_the_customer_settles_nothing(region):
    clause = f"If Customer is in {region}, Irish law governs this Agreement; otherwise Utah law."
    contract = Contract(Document(clause), None, "United States")
    assert value(contract.clauses[LAW]) == "Ireland or Utah"


@pytest.mark.parametrize(
    ("text", "law"),
    [
        ("For Clause 17 of the SCCs, Option 1 applies. The governing law is Irish law.", None),
        ("The parties agree that the laws of Ireland govern the Model Clauses.", None),
        ("EU SCCs\n\nClause 17\n\nGoverning law: Ireland", None),
        ("Except for the SCCs, this DPA is governed by the laws of Utah.", "Utah"),
        ("This DPA is governed by Utah law, but the SCCs are governed by Irish law.", "Utah"),
        ("The SCCs are governed by Irish law. This DPA is governed by Utah law.", "Utah"),
    ],
)
def test_standard_clauses_do_not_supply_the_law(text, law):
    found = by_cues(text)[LAW].answer
    assert (found and (found.value, found.flags)) == (law and (law, ()))


@pytest.mark.parametrize("name", ["Ege İplik Limited", "İzmir Şeker Ltd", "Żabno Ćma GmbH"])
def test_a_name_with_any_capital_stays_whole(name):
    text = f'This Agreement is made between {name} ("Buyer") and Quill Ltd ("Seller").'
    assert value(by_cues(text)[PARTIES]) == (name, "Quill Ltd")


def reviewed(file, rule):
    [review] = clauselab.review(file, fast=True)
    return next(each for each in review.judgements if rule in each.rule)


def test_an_unread_cap_is_null_in_the_records_and_needs_review(tmp_path):
    file = tmp_path / "deal.txt"
    file.write_text(f"{OPENING}\n\n2. Supplier's total liability shall not exceed $3-4 million.\n")
    [result] = clauselab.extract(file, CAP, fast=True)
    record, row = result.to_record()["clauses"][CAP], next(result.rows())
    flag = '"$3-4 million" was not read, as it is a range or a choice'
    assert (record["answer"], record["flags"]) == (None, [flag])
    assert (row.answer, row.notes) == (None, flag)
    assert reviewed(file, "liability-cap").outcome is Outcome.NEEDS_REVIEW


def test_the_stated_country_reaches_extract_review_and_the_checkpoint(tmp_path):
    file = tmp_path / "deal.txt"
    file.write_text(f"{OPENING}\n\n2. Governing Law. {BY_COUNTRY[0]}\n")
    unstated = repr(Settings.choose())
    assert reviewed(file, "governing-law").outcome is Outcome.NEEDS_REVIEW
    save_company(Company(country="Japan"))
    [result] = clauselab.extract(file, LAW, fast=True)
    assert result.clauses[LAW].answer.value == "Utah"
    assert reviewed(file, "governing-law").summary.startswith("The law is Utah;")
    assert repr(Settings.choose()) != unstated
