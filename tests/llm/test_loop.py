"""The tool-use loop, through the real SDKs."""

import pytest

from clauselab.llm.connect import DEFAULT_MODEL, LLMOptions, connect
from clauselab.llm.interface import Request, Tool
from clauselab.llm.loop import Action, Bounds, ToolError, converse
from clauselab.llm.schema import record, string
from tests.support.llm_server import Answer, in_turn


def capital(arguments):
    if arguments["word"] != "Ohio":
        raise ToolError("No such state.")
    return "Columbus"


def accept(arguments):
    if arguments["word"] != "Columbus":
        raise ToolError("Wrong.")
    return arguments["word"]


LOOK_UP = Action(Tool("look_up", "A state's capital.", record(word=string("A state."))), capital)
REPORT = Action(Tool("report", "Answer.", record(word=string("A city."))), accept)


def calls(tool, word):
    return Answer(tool=tool, arguments={"word": word})


def talk(llm, **bounds):
    return converse(llm, Request("Look it up.", "Ohio?"), [LOOK_UP], REPORT, Bounds(**bounds))


def test_results_errors_and_reminders_go_back_to_the_model(server, model):
    server.respond = in_turn(
        Answer("Let me think."),
        calls("look_up", "Narnia"),
        calls("look_up", "Ohio"),
        calls("report", "Cleveland"),
        calls("report", "Columbus"),
    )
    llm = connect(model)
    done = talk(llm)
    assert (done.report, done.error, len(done.turns)) == ("Columbus", None, 5)
    assert [call.last for call in server.calls[1:]] == [
        "Use a tool, or call report if you are done.",
        "No such state.",
        "Columbus",
        "Wrong.",
    ]
    assert done.usage.input_tokens == llm.spent.input_tokens


@pytest.mark.parametrize(
    ("answer", "requests", "error"),
    [
        (calls("report", "Cleveland"), 2, "rejected 2 times"),
        (calls("look_up", "Ohio"), 4, "within 4 turns"),
        (Answer(stop="refusal"), 1, "refused"),
    ],
)
def test_every_conversation_ends(server, model, answer, requests, error):
    server.respond = lambda call: answer
    done = talk(connect(model), turns=4, retries=1)
    assert (done.report, len(server.calls)) == (None, requests)
    assert error in done.error
    assert done.usage.output_tokens == 20 * requests


def test_the_model_is_warned_before_its_last_turn(server, model):
    server.respond = lambda call: (
        calls("report", "Columbus") if "your last" in call.last else calls("look_up", "Ohio")
    )
    assert talk(connect(model), turns=3).report == "Columbus"
    assert len(server.calls) == 3


@pytest.mark.parametrize("batch", [False, True])
def test_a_run_can_keep_its_replies_in_a_folder_of_its_own(server, tmp_path, batch):
    server.respond = lambda call: calls("report", "Columbus")
    for _ in range(2):
        llm = connect(DEFAULT_MODEL, LLMOptions(cache=tmp_path / "job", batch=batch))
        assert [done.report for done in llm.map(talk, [llm])] == ["Columbus"]
    assert len(server.calls) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["job"]
