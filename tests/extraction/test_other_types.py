# ruff: noqa: E501
from pathlib import Path

import pytest

from clauselab.clauses.catalogue import ClauseType, cuad_catalogue, full_catalogue
from clauselab.clauses.clause import Status
from clauselab.documents.document import Document
from clauselab.extraction.pipeline import read_contract
from clauselab.extraction.settings import Settings
from clauselab.extraction.statements.clause_types import tags_by_type

CLAUSES = {
    "Confidentiality": "Each side must keep the other's Confidential Information in confidence and may not disclose it to anyone else.",
    "Indemnification": "The Host will defend and indemnify the Client against third-party claims and the resulting losses.",
    "Force Majeure": "The Host is not liable for any delay caused by a flood, a war or anything else beyond its reasonable control.",
    "Payment Terms": "Invoices are payable within 20 days of the invoice date, and overdue amounts bear interest.",
    "Dispute Resolution": "Any dispute arising out of this Agreement goes to binding arbitration before one arbitrator.",
    "Breach Notification": "The Host must notify the Client of a security incident or data breach within 24 hours.",
    "Sub-processors": "The Host may not engage a new subprocessor without the Client's prior authorisation.",
    "Security Measures": "The Host will maintain appropriate technical and organisational security measures for the data.",
    "Data Return or Deletion": "On termination the Host must return or delete the Client's data and all copies of it.",
    "Publicity": "The Host may show the Client's name and logo in its marketing.",
    "Model Training": "The Host will not use the Client's data to train machine-learning models.",
    "Risk of Loss": "Title and the risk of loss of each server pass to the Client when it is delivered.",
}  # fmt: skip
FILLER = "The Host runs the Client's booking site. The Client chooses the colours of each page."
CATALOGUE = full_catalogue([Path(__file__).parents[2] / "examples" / "clause-types.toml"])


def find(text, types=None):
    types = types or [CATALOGUE[name] for name in CLAUSES]
    return read_contract(Document(text), Settings(tuple(types))).clauses


@pytest.mark.parametrize("name", CLAUSES)
def test_each_type_finds_its_clause_among_the_others(name):
    clause = find("\n\n".join([FILLER, *CLAUSES.values()]))[name]
    assert (clause.status, [quote.text for quote in clause.spans]) == (
        Status.FOUND,
        [CLAUSES[name]],
    )


@pytest.mark.parametrize("name", CLAUSES)
def test_no_other_clause_is_taken_for_it(name):
    others = [text for other, text in CLAUSES.items() if other != name]
    assert find("\n\n".join([FILLER, *others]))[name].status is not Status.FOUND


@pytest.mark.parametrize("text", [FILLER, "§ 1 …"])
def test_a_text_with_nothing_like_it_gives_absent(text):
    assert {find(text)[name].status for name in CLAUSES} == {Status.ABSENT}


def test_a_heading_is_never_the_quote():
    sentence = "Neither side is liable for a delay that a storm or other act of God causes."
    clause = find(f"1. Force Majeure\n\n{sentence}\n\n2. Site\n\n{FILLER}")["Force Majeure"]
    assert [quote.text for quote in clause.spans] == [sentence]


def test_every_shipped_type_beyond_cuads_is_trained():
    others = {each.name for each in full_catalogue() if each.name not in cuad_catalogue()}
    assert others - {"Term"} == tags_by_type().keys() - {each.name for each in cuad_catalogue()}
    assert len(full_catalogue()) > 90


def test_a_verdict_does_not_depend_on_which_other_types_were_asked_for():
    text = "\n\n".join(CLAUSES.values())
    (alone,) = find(text, [CATALOGUE["Publicity"]])["Publicity"].spans
    assert alone.confidence == pytest.approx(find(text)["Publicity"].spans[0].confidence, rel=1e-4)


def test_one_word_examples_work():
    types = [ClauseType("X", "Y", ("colours",))]
    assert "colours" in find(FILLER, types)["X"].candidates[0].text
