import json
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clauselab.clauses.clause import Quote, Status
from clauselab.documents.document import Document
from clauselab.errors import ClauselabError
from clauselab.extraction.model.builtin import load_model
from clauselab.extraction.model.verdicts import verdict
from clauselab.extraction.model.weights import MANIFEST, SHIPPED, read_manifest, write_manifest
from clauselab.extraction.recipe import Stage
from tests.support.phases import CATERING, EXAMPLES, LICENCE


@pytest.mark.parametrize("stage", Stage)
@pytest.mark.parametrize("contract", EXAMPLES.contracts, ids=lambda contract: contract.title)
def test_plain_clauses_are_found_where_they_are(contract, stage):
    found = load_model().find(contract.document, stage)
    for name in ("Document Name", "Agreement Date", "Anti-Assignment", "Expiration Date"):
        assert found[name].status is Status.FOUND
        assert any(
            found[name].spans[0].text.lower() in g.text.lower() or g.overlaps(found[name].spans[0])
            for g in contract.gold[name]
        )
    for clause in found.values():
        assert not any(a.overlaps(b) for a, b in combinations(clause.spans, 2))
        confidences = [quote.confidence for quote in clause.candidates]
        assert confidences == sorted(confidences, reverse=True)


def test_parties_are_names_and_a_venue_is_no_governing_law():
    found = load_model().find(CATERING.document)
    names = {quote.text for quote in found["Parties"].spans}
    assert {"Fennel & Flint Kitchens LLC", "Northlight Cartography Society", "Caterer"} <= names
    assert found["Governing Law"].status is not Status.FOUND
    assert found["Source Code Escrow"].status is Status.ABSENT


def test_a_title_need_not_say_agreement():
    text = CATERING.document.text.replace("AGREEMENT", "ADDENDUM").replace("Agreement", "Addendum")
    [title] = load_model().find(Document(text))["Document Name"].spans
    assert title.text.title() == "Event Catering Addendum"


def test_a_clause_at_the_end_of_a_long_text_is_found():
    law = "This Agreement shall be governed by the laws of the State of Utah."
    text = "The crates are painted green and stacked by the door. " * 5000 + law
    assert [quote.text for quote in load_model().find(Document(text))["Governing Law"].spans] == [
        law
    ]


PIECES = [s.text for s in LICENCE.document.sentences[:40]] + [
    "1.",
    "\n\n",
    " ",
    "\ud800",
    "$",
    "漢",
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=6).map("".join))
def test_any_scrap_of_text_gets_a_verdict_on_every_type(text):
    model = load_model()
    found = model.find(Document(text))
    assert tuple(found) == model.names
    assert all(0 <= clause.presence <= 1 for clause in found.values())


@pytest.mark.parametrize(
    ("presence", "status"), [(0.9, Status.FOUND), (0.3, Status.UNSURE), (0.01, Status.ABSENT)]
)
def test_status_follows_presence_and_neighbours_read_as_one(presence, status):
    document = Document("Seller shall insure. Seller shall prove it. Prices are fixed. Buyer pays.")
    first, second, _, weak = document.sentences
    scored = [(second, 0.8), (first, 0.6), (weak, 0.02)]
    clause = verdict("Insurance", [Quote(document, s.start, s.end, c) for s, c in scored], presence)
    shown = [] if status is Status.ABSENT else ["Seller shall insure. Seller shall prove it."]
    assert (clause.status, [quote.text for quote in clause.spans]) == (status, shown)


def test_the_shipped_files_are_those_of_the_manifest_and_fit_in_45_mb(tmp_path):
    files = [path for path in SHIPPED.iterdir() if path.name != MANIFEST]
    for path in files:
        (tmp_path / path.name).write_bytes(path.read_bytes())
    write_manifest(tmp_path, load_model().names)
    assert read_manifest(tmp_path) == read_manifest(SHIPPED)
    assert sum(path.stat().st_size for path in files) < 45e6


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 99}, "newer clauselab"), ({"names": None}, "is not a model"), ({}, "damaged")],
)
def test_a_folder_that_is_no_whole_model_says_why(tmp_path, change, message):
    manifest = json.loads((SHIPPED / MANIFEST).read_text()) | change
    (tmp_path / MANIFEST).write_text(json.dumps(manifest))
    with pytest.raises(ClauselabError, match=message):
        load_model(tmp_path).find(CATERING.document)
