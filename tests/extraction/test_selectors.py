from dataclasses import replace
from types import SimpleNamespace

import pytest

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Document
from clauselab.extraction.keywords import Contents, Cue, FirstSections, RankedSections
from clauselab.extraction.readers import BuiltinReader, join_spans
from clauselab.extraction.recipe import Models
from clauselab.extraction.selectors import LearnedRetrieval
from tests.support.phases import LICENCE, LabelModel

MODELS = Models(LabelModel())
LAW = [cuad_catalogue()["Governing Law"]]
[GOLD] = LICENCE.gold["Governing Law"]
HEADING = Cue("heading", r"governing \s+ law", where="heading")
KEYWORD = Cue("keyword", r"\b (?: laws? | Delaware ) \b")
RANKED = RankedSections((HEADING, KEYWORD), limit=2, window_words=10)


def select(selector, document=LICENCE.document):
    return selector.select(document, LAW, MODELS)


def test_first_sections_keeps_document_order_and_skips_the_preamble():
    excerpts = select(FirstSections(KEYWORD, limit=2))
    assert [(e.span.section, e.sent) for e in excerpts] == [
        ("12", True),
        ("6.2", True),
        ("12", False),
    ]


@pytest.mark.parametrize(
    ("contents", "order"),
    [
        (Contents.AS_ANY_SECTION, ["entry", "12", "6.2"]),
        (Contents.WITH_THE_WEAKEST, ["12", "entry", "6.2"]),
        (Contents.LAST, ["12", "6.2", "entry"]),
    ],
)
def test_where_the_table_of_contents_ranks(contents, order):
    spans = [excerpt.span for excerpt in select(replace(RANKED, contents=contents))]
    assert ["entry" if "....." in span.text else span.section for span in spans] == order


def test_a_bare_heading_is_sent_with_the_clause_beneath_it():
    best = select(replace(RANKED, contents=Contents.LAST))[0]
    assert best.span.text.startswith("12. GOVERNING LAW")
    assert best.span.contains(GOLD)


@pytest.mark.parametrize("preamble", [False, True])
def test_the_preamble_counts_only_when_asked(preamble):
    excerpts = select(replace(RANKED, preamble=preamble))
    assert any("a Delaware corporation" in e.span.text for e in excerpts) is preamble


def test_a_contract_without_sections_gets_a_window_around_each_hit():
    document = Document("law " + "word " * 50 + "law and law " + "word " * 50 + "law")
    excerpts = select(RANKED, document)
    assert [(len(e.span.text.split()), e.sent) for e in excerpts] == [
        (5, True),
        (10, True),
        (6, False),
    ]


def test_learned_retrieval_sends_the_best_passages_with_their_context():
    excerpts = select(LearnedRetrieval(passages=2, context=1))
    assert [excerpt.sent for excerpt in excerpts[:3]] == [True, True, False]
    assert excerpts[0].span.text == f"Governing Law. {GOLD.text}\n\n12.2 Disputes"
    assert select(LearnedRetrieval(passages=1, context=0))[0].span == GOLD


def test_the_builtin_reader_sees_only_the_excerpts():
    def read(*bounds):
        spans = [LICENCE.document.span(*pair) for pair in bounds]
        return BuiltinReader().read(LICENCE.document, LAW, spans, MODELS).clauses["Governing Law"]

    middle = GOLD.start + 20
    assert read((GOLD.start, middle), (middle, GOLD.end)).spans[0].text == GOLD.text
    assert read((0, middle)).status is Status.ABSENT
    assert all(quote.end <= middle for quote in read((0, middle)).candidates)


def test_a_quote_that_an_excerpt_cuts_shrinks_to_its_best_sentence():
    best, longer = (Quote(LICENCE.document, GOLD.start, GOLD.end + more, 0.9) for more in (0, 90))
    verdicts = {"Governing Law": Clause(Status.FOUND, (longer,), (best,))}
    models = Models(SimpleNamespace(find=lambda document, stage: verdicts))
    [clause] = BuiltinReader().read(LICENCE.document, LAW, [GOLD], models).clauses.values()
    assert (clause.status, clause.spans) == (Status.FOUND, (best,))


def test_spans_are_joined_across_white_space_only():
    document = Document("one two, three four")
    spans = [document.span(*pair) for pair in [(9, 19), (4, 7), (0, 3), (10, 12)]]
    assert [span.text for span in join_spans(spans)] == ["one two", "three four"]
