"""Cover pages, forms, and British and European drafting, read by the rules alone."""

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
    TITLE,
)
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Document
from clauselab.experiments.scoring.typed_answers import answer_all


def read(text, quotes=()):
    """The answers, where a model found only these (clause type, quote, confidence)."""
    document = Document(text)
    verdicts = {name: Clause(Status.ABSENT) for name in ANSWERED if name != TERM}
    for name, words, confidence in quotes:
        quote = Quote(document, text.index(words), text.index(words) + len(words), confidence)
        verdicts[name] = Clause(Status.FOUND, (*verdicts[name].spans, quote))
    clauses = answer_all(document, verdicts)
    return {name: clause.answer.text for name, clause in clauses.items() if clause.answer}


ROWS = {
    "Supplier": "Orrery Labs, Inc.",
    "Customer": "Whitlow Dunn B.V.",
    "Start Date": "1 February 2025",
    "Subscription Period": "24 months",
    "Renewal Term": "12 months",
    "Renewal notice": "sixty (60) days",
    "Governing Law": "Netherlands",
    "Liability Cap": "€200,000",
}


@pytest.mark.parametrize("between_rows", ["\n", "\n\n"])
@pytest.mark.parametrize("between_cells", [" | ", ": ", "\t", " "])
def test_a_cover_table_gives_every_answer(between_cells, between_rows):
    rows = between_rows.join(map(between_cells.join, ROWS.items()))
    assert read(f"Order Form\n\n{rows}\n") == {
        TITLE: "Order Form",
        PARTIES: "Orrery Labs, Inc. (Supplier); Whitlow Dunn B.V. (Customer)",
        EFFECTIVE: "2025-02-01",
        EXPIRY: "2027-02-01",
        TERM: "24 months",
        RENEWAL: "12 months",
        NOTICE: "60 days",
        LAW: "Netherlands",
        CAP: "€200,000",
    }


@pytest.mark.parametrize(
    "text",
    [
        "Effective Date | [Fill in]\n\nGoverning Law | {state}\n\nTerm | [ # ] years",
        "Effective Date\n\nInvoice Date | 1 May 2020",
        "Payment Term: 30 days\n\nAmendment Effective Date: 1 May 2020",
    ],
)
def test_an_empty_field_or_another_label_gives_nothing(text):
    assert read(text) == {}


def test_only_the_ticked_option_counts():
    endless = "Continues until terminated."
    text = (
        f"NDA Term\n\nPeriod for sharing secrets\n\n[ ] {endless}\n\n[ x ] Expires 2 years later."
    )
    assert read(text, [(EXPIRY, endless, 0.9)]) == {TERM: "2 years"}


@pytest.mark.parametrize(
    "definition",
    [
        "“Service Period” means 1 May 2020 through 30 April 2023.",
        'We host the site from 1 May 2020 until 30 April 2023 (the "Service Period").',
    ],
)
def test_a_defined_period_is_looked_up(definition):
    clause = "This Agreement continues for the Service Period."
    assert read(f"{definition} {clause}", [(EXPIRY, clause, 0.9)])[EXPIRY] == "2023-04-30"


def test_a_list_of_ends_is_read_on_past_its_colon():
    lead = "This Agreement lasts until the earlier of:"
    text = f"Effective Date: 1 May 2020\n\n{lead}\n\n(a) its fifth anniversary; and\n\n(b) a sale."
    assert read(text, [(EXPIRY, lead, 0.7)])[EXPIRY] == "2025-05-01"


@pytest.mark.parametrize(
    ("opening", "parties"),
    [
        (
            "THIS AGREEMENT is dated 14 October 2022\n\nPARTIES\n\n(1) HALYARD (UK) LIMITED "
            "incorporated in England and Wales whose office is at 4 Dock Road, Hull (Supplier).\n\n"
            "(2) MARKS AND PELHAM PLC incorporated in Scotland (Customer).",
            "HALYARD (UK) LIMITED (Supplier); MARKS AND PELHAM PLC (Customer)",
        ),
        (
            "Supply Agreement\n\nbetween\n\nBrückner GmbH & Co. KG, Ringstraße 12, Ulm\n"
            '– hereinafter "Supplier" –\n\nand\n\nLumière S.A.S., Lyon\n– hereinafter "Buyer" –',
            "Brückner GmbH & Co. KG (Supplier); Lumière S.A.S. (Buyer)",
        ),
        (
            "This Agreement is between tern.io, inc., an Ohio firm, and k9 Tools, LLC (“Buyer”).",
            "tern.io, inc.; k9 Tools, LLC (Buyer)",
        ),
        (
            "1 May 2020\n\nIda Marsh\n4 Elm Road\n\nDear Ms. Marsh:\n\n"
            "This letter sets out your work for Fenwick Mills, Inc. (the “Company”).",
            "Ida Marsh; Fenwick Mills, Inc. (Company)",
        ),
    ],
)
def test_parties_as_they_are_introduced(opening, parties):
    assert read(opening)[PARTIES] == parties


def test_an_address_or_a_defined_term_is_no_party():
    text = "This deal is between Birch LLC, of Memphis, TN 38112, and you (the “Transaction”)."
    quotes = [(PARTIES, words, 0.9) for words in ("Birch LLC", "Memphis, TN 38112", "Transaction")]
    assert read(text, quotes)[PARTIES] == "Birch LLC"


def test_a_sentence_is_no_title():
    sentence = "If there is a conflict, this Addendum will govern."
    answers = read(f"Data Processing Addendum\n\n{sentence}", [(TITLE, sentence, 0.6)])
    assert answers[TITLE] == "Data Processing Addendum"


def test_a_laws_date_is_not_the_contracts():
    text = "Words have the meaning in Directive 95/46/EC of 24 October 1995."
    assert read(text, [(name, "24 October 1995", 0.6) for name in (AGREED, EFFECTIVE)]) == {}


def test_the_last_signature_dates_the_contract():
    text = "By: /s/ Ann Oakes\nDate: May 1, 2020\n\nBy: /s/ Bo Reed\nDate: May 4, 2020"
    assert read(text, [(AGREED, "May 1, 2020", 0.8)])[AGREED] == "2020-05-04"


def test_a_doubtful_quote_gives_a_term_only_if_it_is_the_contracts():
    other, own = "Audits are repeated after two years.", "This Agreement lasts five years."
    assert TERM not in read(other, [(EXPIRY, other, 0.2)])
    assert read(own, [(EXPIRY, own, 0.2)])[TERM] == "5 years"


def test_a_cap_that_the_model_missed_is_found_but_insurance_is_no_cap():
    assert read("Vendor liability is capped at $50,000 in total.") == {CAP: "$50,000"}
    assert read("Vendor's liability insurance is limited to $50,000.") == {}


def test_an_unticked_option_is_no_clause():
    document = Document("☐ The Buyer shall buy from nobody else.\n\n☒ The Seller shall be insured.")
    exclusivity, insurance = (Quote(document, s.start, s.end, 0.9) for s in document.sentences)
    found = {
        "Exclusivity": Clause(Status.FOUND, (exclusivity,)),
        "Insurance": Clause(Status.FOUND, (insurance,)),
    }
    clauses = answer_all(document, found)
    assert [clauses[name].status for name in found] == [Status.ABSENT, Status.FOUND]


def test_a_signing_services_record_dates_a_contract_from_afar():
    schedule = "The seller shall pack the goods with care. " * 40
    text = f"By: ______\n\n{schedule}\n\n/s/ signed electronically on 2025-06-03 and 2025-06-09\n"
    assert read(text)[AGREED] == "2025-06-09"
