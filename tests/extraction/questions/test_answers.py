"""What the shipped model answers, on short terms that it was not trained on."""

import pytest

from clauselab.clauses.statements import statements
from clauselab.extraction.questions.question import Form, Question
from clauselab.extraction.questions.understanding import understand
from clauselab.extraction.statements.model import statement_model
from tests.support.terms import CLAUSES, NEVER_TRAINS, TRAINS, answer, terms


@pytest.mark.parametrize(
    ("question", "if_it_may", "if_it_will_not"),
    [
        ("May the vendor train on our data?", "yes", "no"),
        ("can they use our stuff to train their AI", "yes", "no"),
        ("May Larkspur train on our data?", "yes", "no"),
        ("Is the vendor barred from training models on our content?", "no", "yes"),
        ("The vendor may not train on our data.", "no", "yes"),
        ("Does the contract mention training AI on our data?", "yes", "yes"),
    ],
)
def test_a_promise_not_to_is_told_from_a_right_to(question, if_it_may, if_it_will_not):
    for clause, expected in ((TRAINS, if_it_may), (NEVER_TRAINS, if_it_will_not)):
        given = answer(question, terms(Content=clause))
        assert (given.answer, given.spans[0].text) == (expected, clause)
    nothing = answer(question, terms())
    assert (nothing.answer, nothing.spans) == ("silent", ())


def test_read_as_shows_which_way_round_it_was_understood():
    plain, turned = (
        answer(question, terms()).read_as
        for question in (
            "May the vendor train on our data?",
            "The vendor may not train on our data.",
        )
    )
    assert plain.startswith("The vendor may use our content or data to train")
    assert turned == "The vendor will not train models on our content or data."


def test_an_opt_out_leaves_a_yes_and_is_quoted():
    given = answer("May the vendor train on our data?", terms(Content=TRAINS))
    assert given.summary == "yes, with conditions"
    assert given.conditions[0].text == "unless you opt out"


@pytest.mark.parametrize(
    ("question", "party", "expected"),
    [
        ("Can the vendor terminate for convenience?", None, "yes"),
        ("Can we terminate for convenience?", None, "silent"),
        ("Can we terminate for convenience?", "Larkspur", "yes"),
        ("Can they terminate for convenience?", "Larkspur", "silent"),
        ("Can either party terminate for convenience?", None, "no"),
        ("Is there a right to terminate for convenience?", None, "yes"),
    ],
)
def test_it_minds_who_is_bound(question, party, expected):
    assert answer(question, terms(), party).answer == expected


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("How long do we have to pay?", "45 days"),
        ("How much notice stops a renewal?", "60 days"),
        ("How long is each renewal?", "1 year"),
        ("How much is the interest on late payments?", "1.5% a month"),
        ("How much is the vendor's liability cap?", "1x fees over 6 months"),
        ("Where is our data stored?", "Germany"),
        ("Which law governs?", "Oregon"),
        ("What is the liability cap?", "1x fees over 6 months"),
    ],
)
def test_a_value_is_read_from_its_quote(question, value):
    given = answer(question, terms())
    assert (given.answer, given.value) == ("yes", value)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Do we have at least 30 days to pay?", "yes"),
        ("Do we have at least 60 days to pay?", "no"),
        ("Is the cap at least 12 months of fees?", "no"),
        ("Is the cap at least 6 months of fees?", "yes"),
        ("Is the cap at least $500,000?", "unsure"),
        ("Late interest is at most 12% a year.", "no"),
        ("Is the contract governed by Delaware law?", "no"),
        ("Is the governing law Oregon or Washington?", "yes"),
        ("Is our data stored in the EU?", "yes"),
        ("Is our data stored in Canada?", "no"),
    ],
)
def test_a_figure_in_a_question_is_compared(question, expected):
    assert answer(question, terms()).answer == expected


def test_each_side_has_its_own_cap():
    text = terms(
        Liability="Our total liability will not exceed $2,000,000. "
        "Your total liability will not exceed $250,000."
    )
    caps = [answer(f"How much is {whose} liability cap?", text).value for whose in ("their", "our")]
    assert caps == ["$2,000,000", "$250,000"]


def test_a_value_that_is_not_there_is_not_made_up():
    text = terms(Termination="We may terminate these Terms at any time, for any reason.")
    given = answer("How much notice must the vendor give to terminate for convenience?", text)
    assert (given.answer, given.value) == ("unsure", None)


def test_a_bare_heading_is_no_evidence():
    text = terms() + "\nForce Majeure\n\nThe weather in Oregon is often wet in the spring.\n"
    given = answer("Is there a force majeure clause?", text)
    assert "Force Majeure" not in [span.text for span in given.spans]


def test_an_open_question():
    question = "Will the source code be put in escrow?"
    given = answer(question, terms())
    assert (given.answer, given.spans[0].text) == ("yes", CLAUSES["Escrow"])
    assert given.read_as == f"As typed: {question}"
    assert answer(question, terms(Escrow=None)).answer == "silent"


def test_what_went_unread_is_never_silent():
    assert answer("May the vendor train on our data?", terms(), complete=False).answer == "unknown"
    assert answer("Which law governs?", terms(), complete=False).value == "Oregon"
    german = "Der Anbieter darf die Daten des Kunden nicht zum Training von Modellen nutzen. " * 9
    assert answer("May the vendor train on our data?", german).answer == "unknown"


@pytest.mark.parametrize("statement", statements().values(), ids=lambda each: each.id)
def test_every_statement_can_be_asked_and_shown(statement):
    for text in statement.asks:
        question = understand(text, statement_model())
        assert (question.statement, question.is_reversed) == (statement, False), text
    plain, turned = (Question("", statement=statement, reversal=r).read_as for r in (0, 1))
    assert plain != turned
    assert "Vendor" not in plain + turned


@pytest.mark.parametrize("text", ["What's the weather in Paris?", "write me a poem", "asdf qwer"])
def test_other_words_are_no_question(text):
    assert understand(text, statement_model()).form is Form.NONE
