"""Typed answers from given quotes, and from the cues alone when a model finds nothing."""

from datetime import date

import pytest

from clauselab.clauses.answer import (
    AGREED,
    ANSWERED,
    CAP,
    EFFECTIVE,
    EXPIRY,
    LAW,
    NOTICE,
    PARTIES,
    RENEWAL,
    TERM,
)
from clauselab.clauses.catalogue import Catalogue
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from clauselab.extraction.extended import ExtendedModel

NOTHING = {name: Clause(Status.ABSENT) for name in ANSWERED if name != TERM}


class BlindModel:
    names, learned = tuple(NOTHING), tuple(NOTHING)

    def find(self, document, stage):
        return NOTHING


def answer(quotes, text=None):
    """The clauses of a contract in which a model found exactly these quotes."""
    quotes = {name: [q] if isinstance(q, str) else q for name, q in quotes.items()}
    text = text or "\n\n".join(dict.fromkeys(q for some in quotes.values() for q in some))
    document = Document(text)
    found = {
        name: Clause(
            Status.FOUND,
            tuple(Quote(document, text.index(q), text.index(q) + len(q), 0.9) for q in some),
        )
        for name, some in quotes.items()
    }
    return Contract(document, NOTHING | found).clauses


def by_cues(text):
    document = Document(text)
    return Contract(document, ExtendedModel(BlindModel(), Catalogue([])).find(document)).clauses


def value(clause):
    return (clause.answer and clause.answer.value) or None


def test_one_sentence_gives_the_whole_timeline_with_its_working():
    sentence = (
        "Unless either party gives ninety (90) days' notice, this Agreement runs for three (3) "
        "years from March 1, 2024 and then renews for successive one-year terms."
    )
    clauses = answer(dict.fromkeys((EFFECTIVE, EXPIRY, RENEWAL, NOTICE), sentence))
    assert {name: value(clauses[name]) for name in (EFFECTIVE, EXPIRY, TERM, RENEWAL, NOTICE)} == {
        EFFECTIVE: "2024-03-01",
        EXPIRY: "2027-03-01",
        TERM: "3 years",
        RENEWAL: "1 year",
        NOTICE: "90 days",
    }
    assert clauses[EXPIRY].answer.day == date(2027, 3, 1)
    assert clauses[EXPIRY].answer.working == "2024-03-01 + 3 years"
    assert clauses[NOTICE].answer.details() == {
        "notice_by": "2026-11-30",
        "working": "last day to give notice: 2027-02-28 - 90 days = 2026-11-30, "
        "taking the term's first day as part of it",
    }


@pytest.mark.parametrize(
    ("start", "clause", "expiry", "term"),
    [
        ("May 1, 2020", "It ends on April 30, 2022.", "2022-04-30", "2 years"),
        ("May 1, 2020", "It lasts until the fifth anniversary hereof.", "2025-05-01", "5 years"),
        ("May __, 2020", "The term is eighteen months.", "2021-11", "18 months"),
        ("________", "The term is two years.", None, "2 years"),
        ("[***]", "The term is two years.", "redacted", "2 years"),
        ("May 1, 2020", "The term is [***] years, and renews for 1 year.", "redacted", "redacted"),
        ("May 1, 2020", "The term is ___ years, and renews for 1 year.", None, None),
        (
            "May 1, 2020",
            "It continues until terminated on 30 days' notice.",
            "perpetual",
            "perpetual",
        ),
        ("May 1, 2020", "It ends at the end of Contract Year 3.", "2023-05-01", "3 years"),
        ("May 1, 2020", "It runs to the end of that calendar year.", "2020-12-31", None),
        ("May 1, 2020", "It may be terminated on notice if a party is insolvent.", None, None),
        ("May 1, 2020", "It continues until the last Patent expires.", None, None),
        ("May 1, 2020", "Unless terminated earlier, it ends with the Lease.", None, None),
        ("May 1, 2020", "It ends two years after the first sale.", None, "2 years"),
        ("May 1, 2020", "It survives for two years after termination.", None, None),
    ],
)
def test_expiry_and_term_are_computed_but_never_invented(start, clause, expiry, term):
    clauses = answer({EFFECTIVE: start, EXPIRY: clause})
    assert (value(clauses[EXPIRY]), value(clauses[TERM])) == (expiry, term)


def test_an_end_that_is_one_of_two_is_flagged():
    clauses = answer({EXPIRY: "It ends on the later of May 1, 2030 and the last delivery."})
    assert value(clauses[EXPIRY]) == "2030-05-01"
    assert "the later one applies" in clauses[EXPIRY].answer.flags[0]


def test_a_term_runs_from_the_date_that_the_contract_defines():
    clause = "It lasts for two years from the Launch Date."
    text = f'Effective May 1, 2020. {clause} "Launch Date" means July 4, 2020.'
    assert value(answer({EFFECTIVE: "May 1, 2020", EXPIRY: clause}, text)[EXPIRY]) == "2022-07-04"


def test_doubt_about_the_start_reaches_what_is_computed_from_it():
    clauses = answer(
        {EFFECTIVE: "03/04/2020", EXPIRY: "The term is 1 year.", NOTICE: "Give 30 days' notice."}
    )
    doubt = ("03/04/2020 is ambiguous: it could also be 2020-04-03",)
    assert [clauses[name].answer.flags for name in (EFFECTIVE, EXPIRY, NOTICE)] == [doubt] * 3


def test_an_effective_date_taken_from_the_agreement_date_quotes_it():
    clauses = answer(
        {AGREED: "June 5, 2021", EFFECTIVE: "It takes effect on the date first written."}
    )
    assert value(clauses[EFFECTIVE]) == "2021-06-05"
    assert "June 5, 2021" in [quote.text for quote in clauses[EFFECTIVE].spans]


def test_an_effective_date_that_is_only_presumed_is_unsure():
    clause = answer({AGREED: "June 5, 2021"})[EFFECTIVE]
    assert (clause.status, value(clause)) == (Status.UNSURE, "2021-06-05")


def test_a_start_on_an_event_has_no_date():
    clauses = answer({AGREED: "June 5, 2021", EFFECTIVE: "It becomes effective upon the Closing."})
    assert value(clauses[EFFECTIVE]) is None


def test_an_unread_clause_gets_no_answer():
    document = Document("June 5, 2021")
    agreed = Clause(Status.FOUND, (Quote(document, 0, 12, 0.9),))
    unknown = Clause(Status.UNKNOWN)
    clauses = Contract(document, {AGREED: agreed, EFFECTIVE: unknown, EXPIRY: unknown}).clauses
    assert [clauses[name] for name in (EFFECTIVE, EXPIRY, TERM)] == [unknown] * 3


def test_a_candidate_that_gives_the_answer_joins_the_spans():
    document = Document("Venue lies in Ohio. Utah law governs.")
    venue, law = Quote(document, 0, 19, 0.6), Quote(document, 20, 37, 0.3)
    clause = Contract(document, {LAW: Clause(Status.FOUND, (venue,), (venue, law))}).clauses[LAW]
    assert (value(clause), clause.spans) == ("Utah", (venue, law))


def test_a_second_law_or_cap_is_flagged():
    clauses = answer(
        {
            LAW: "The laws of England and Wales govern, but Swiss law governs Part B.",
            CAP: ["Vendor's liability is capped at $500.", "Buyer's liability is capped at $90."],
        }
    )
    assert value(clauses[LAW]) == "England and Wales"
    assert clauses[LAW].answer.flags == ("the clause also names the law of Switzerland",)
    assert (value(clauses[CAP]), clauses[CAP].answer.flags) == ("$500", ("another cap is $90",))


OPENING = (
    "This Agreement is between Birch & Alder Co., Ltd., an Ohio company (“Birch” or the “Vendor”), "
    "and Mara J. Quill (“Customer”)."
)


@pytest.mark.parametrize(
    "quotes", [["Birch & Alder Co., Ltd.", "Vendor", "Mara J. Quill", "Customer"], [OPENING]]
)
def test_parties_come_with_roles_from_names_or_from_their_sentence(quotes):
    parties = answer({PARTIES: quotes}, OPENING)[PARTIES].answer
    assert parties.value == ("Birch & Alder Co., Ltd.", "Mara J. Quill")
    assert parties.text == "Birch & Alder Co., Ltd. (Vendor); Mara J. Quill (Customer)"


def test_a_blank_party_lends_its_role_to_nobody():
    clauses = by_cues("This Agreement is between Birch LLC and ________ (“Employee”).")
    assert clauses[PARTIES].answer.text == "Birch LLC"


def test_cues_read_a_letter_agreement():
    clauses = by_cues(
        "April 9, 2018\n\nTarn Capital LLC\n1 Quay Street\n\nLadies and Gentlemen:\n\n"
        "You will keep our information secret. For one year you will not solicit our staff. "
        "This letter agreement is governed by Delaware law. Your obligations under this letter "
        "agreement shall terminate on the second anniversary of the date hereof.\n\n"
        "Very truly yours,\n\nFENWICK MILLS, INC.\n\nBy: /s/ Ann Oakes\nTitle: President\n\n"
        "Accepted and agreed:\n\nTARN CAPITAL LLC\n\nBy: /s/ Bo Reed\nTitle: Partner\n"
    )
    assert {name: value(clauses[name]) for name in (PARTIES, AGREED, TERM, EXPIRY, LAW)} == {
        PARTIES: ("Tarn Capital LLC", "FENWICK MILLS, INC."),
        AGREED: "2018-04-09",
        TERM: "2 years",
        EXPIRY: "2020-04-09",
        LAW: "Delaware",
    }


def test_cues_read_an_employees_undertaking():
    clauses = by_cues(
        "As a condition of my employment with Fenwick Mills, Inc. (the “Company”), I agree to keep "
        "its secrets. My obligation not to compete shall continue for two years after my "
        "employment ends.\n\nDate: 6/14/19\n\n/s/ Ida Marsh\n"
    )
    assert value(clauses[PARTIES]) == ("Fenwick Mills, Inc.", "Ida Marsh")
    assert value(clauses[AGREED]) == "2019-06-14"
    assert clauses[TERM] == Clause(Status.ABSENT)


def test_cues_find_nothing_where_there_is_nothing():
    clauses = by_cues("Minutes of 3 May 2020. The board met for two hours, between Lunch and Tea.")
    assert {clause.status for clause in clauses.values()} == {Status.ABSENT}
