import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clauselab.documents.document import Document
from clauselab.documents.locate import locate


@pytest.mark.parametrize(
    ("written", "quote"),
    [
        ("governed  by\r\n   the\u00a0laws", "governed by the laws"),
        ("GOVERNED BY", "governed by"),
        ("the “Eﬀective Date” ( as deﬁned )", 'the "Effective Date" (as defined)'),
        ("the ``Buyer's'' goods", "the “Buyer’s” goods"),
        ("gov-\nerned by a non-\nexclusive licence", "governed by a non-exclusive licence"),
        ("gov\u00aderned and con\ufffestrued", "governed and construed"),
        ("GOV-\nERNED", "GOVERNED"),
        ("fees—if any—are due", "fees - if any -- are due"),
        ("fees—if any—are due", "fees-if any-are due"),
        ("pages 3–5", "pages 3-5"),
        ("Socie\u0301te\u0301 Straße", "Société STRASSE"),
        ("ＡＣＭＥ pays", "ACME pays"),
        ("Ohio law applies", '"... Ohio law applies."'),
        ("wait… then pay", "wait... then pay"),
    ],
)
def test_layout_and_typography_are_forgiven(written, quote):
    assert locate(Document(f"İ ﬁrst 😀 {written} and last"), quote).text == written


@pytest.mark.parametrize(
    ("written", "quote"),
    [
        ("a fee of $1,000,0", "a fee of $1.000"),
        ("a fee of $1,000,000", "a fee of $1,000"),
        ("a fee of $1,000", "a fee of $1.000"),
        ("within 130 days", "30 days"),
        ("a rate of 1.5%", "5%"),
        ("a rate of 0.5%", ".5%"),
        ("a rate of 5%", ".5%"),
        ("a rate of .5%", "5%"),
        ("a change of -5%", "a change of 5%"),
        ("10² units", "102 units"),
        ("Seller shall not assign", "Seller shall ... assign"),
        ("Seller shall not assign", "Seller shall […] assign"),
        ("Seller shall not assign", "Seller shall assign"),
        ("Seller can't assign", "Seller can"),
        ("Seller is not able", "Seller is notable"),
        ("a non-exclusive licence", "exclusive licence"),
        ("the laws of Arkansas", "Kansas"),
        ("the laws of Delaware", "the laws of Deleware"),
        ("Anything.", ""),
        ("Anything.", " . "),
        ("", "Anything"),
    ],
)
def test_other_words_or_figures_are_not_located(written, quote):
    assert locate(Document(written), quote) is None


def test_an_occurrence_in_what_was_sent_is_preferred():
    document = Document("Ohio law applies. Fees are due. OHIO LAW applies.")
    sent = [document.span(18, 31), document.span(32, 49)]
    assert locate(document, "Ohio law applies").start == 0
    assert locate(document, "Ohio law applies", sent).start == 32
    assert locate(document, "Ohio law applies", sent[:1]).start == 0


def test_the_same_letter_case_is_preferred():
    assert locate(Document("a company, the Company"), "Company").start == 15


def test_a_long_repetitive_text_is_searched_to_its_end():
    document = Document("a " * 100_000 + "-" * 100_000 + " " * 100_000 + "b" * 100_000 + " end")
    assert locate(document, "a " * 5_000 + "c") is None
    assert locate(document, "END").end == len(document.text)


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_any_text_with_a_word_is_found_in_itself(text):
    document = Document(f"start {text} end")
    assert locate(document, document.text).text == document.text


@pytest.mark.parametrize("quote", ["governed by Ohio law", "governed by - 7 - Ohio law"])
def test_a_page_number_inside_a_quote_may_be_left_out(quote):
    document = Document("It is governed by\n\n- 7 -\n\nOhio law.")
    assert locate(document, quote).text == "governed by\n\n- 7 -\n\nOhio law"
