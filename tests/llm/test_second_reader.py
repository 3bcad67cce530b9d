"""What `ask --model` sends, and what it makes of each kind of reply."""

import re

import pytest

import clauselab
from tests.support.llm_server import Answer
from tests.support.terms import CLAUSES, terms

SURE, WORDS = "Which law governs?", "Who is the source code deposited with?"


@pytest.fixture
def ask(tmp_path, model):
    (tmp_path / "a.txt").write_text(terms())
    return lambda *questions: clauselab.ask(tmp_path / "a.txt", questions, model=model)[0]


def says(answer="yes", value="an escrow agent", passage=CLAUSES["Escrow"]):
    def respond(call):
        lines = re.findall(r"^\[(\d+)\] (.*)", call.prompt, re.MULTILINE)
        numbers = [int(number) for number, text in lines if passage in text] or [99]
        reply = {"question": 1, "answer": answer, "passages": numbers, "conditions": []}
        return Answer(data={"answers": [reply | {"value": value}]})

    return respond


def test_nothing_is_sent_where_nothing_is_unsure(server, ask):
    assert ask(SURE).answers[SURE].value == "Oregon"
    assert not server.calls


def test_only_the_unsure_are_sent_and_the_quote_is_the_contracts(server, ask):
    server.respond = says()
    given = ask(SURE, WORDS).answers[WORDS]
    assert (given.answer, given.value) == ("yes", "an escrow agent")
    assert given.spans[0].text == CLAUSES["Escrow"]
    [call] = server.calls
    assert (WORDS in call.prompt, SURE in call.prompt) == (True, False)


@pytest.mark.parametrize(
    "respond", [says(value="Iron Vault Ltd"), says(passage="not sent"), says("unsure")]
)
def test_what_it_cannot_show_stays_unsure(server, ask, respond):
    server.respond = respond
    assert ask(WORDS).answers[WORDS].answer == "unsure"


def test_a_failed_call_keeps_the_other_answers(server, ask):
    server.respond = lambda call: Answer("no good", status=400)
    result = ask(SURE, WORDS)
    assert "no good" in result.error
    assert [each.answer for each in result.answers.values()] == ["yes", "unsure"]
