"""Prices, caps, the reply cache and batches: nothing is paid twice, or past a cap."""

import os
import threading
from pathlib import Path

import pytest

from clauselab.llm.budget import Budget, Limits
from clauselab.llm.connect import DEFAULT_MODEL, LLMOptions, connect
from clauselab.llm.interface import LimitReachedError, LLMError, Request, Turn, Usage
from tests.support.llm_server import KEY, Answer, LLMServer, in_turn

PROMPTS = [f"contract {number}" for number in range(20)]
MILLION = {"input_tokens": 1_000_000, "output_tokens": 100_000}


def echo(call):
    return Answer(call.prompt)


def ask_all(llm, prompts=PROMPTS):
    def ask(prompt):
        try:
            return llm.complete(Request("Be brief.", prompt, max_tokens=100)).text
        except LLMError as error:
            return error

    return list(llm.map(ask, prompts))


def cache_files():
    return sorted(Path(os.environ["CLAUSELAB_CACHE"]).glob("*/*"))


@pytest.mark.parametrize(
    ("name", "options", "usage", "cost"),
    [
        ("sonnet-5-6", {}, {}, 3),
        ("sonnet-5-6", {"batch": True}, {}, 1.5),
        ("sonnet-5-6", {}, {"cache_read_input_tokens": 1_000_000}, 3.1),
        ("sonnet-5-6", {}, {"cache_creation_input_tokens": 1_000_000}, 5.5),
        ("sonnet-5-6", {"input_price_per_1m": 1}, {}, 2),
        ("haiku-5-5", {}, {}, 0.75),
        ("unheard-of", {"input_price_per_1m": 1, "output_price_per_1m": 0}, {}, 1),
        ("unheard-of", {"input_price_per_1m": 1}, {}, None),
        ("unheard-of", {}, {}, None),
    ],
)
def test_cost(server, name, options, usage, cost):
    server.respond = in_turn(Answer("ok", usage=MILLION | usage))
    llm = connect(f"anthropic:claude-{name}", LLMOptions(**options))
    ask_all(llm, ["one"])
    assert llm.spent.cost == pytest.approx(cost)
    assert llm.spent.input_tokens == 1_000_000 + sum(usage.values())


def test_calls_overlap_up_to_the_bound_and_keep_their_order(server, model):
    together, under_way, peaks = threading.Barrier(4, timeout=30), set(), []

    def respond(call):
        under_way.add(call.prompt)
        peaks.append(len(under_way))
        together.wait()
        under_way.remove(call.prompt)
        return echo(call)

    server.respond = respond
    assert ask_all(connect(model, LLMOptions(concurrency=4))) == PROMPTS
    assert max(peaks) == 4


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize(
    ("cap", "limit"), [("max_requests", 5), ("max_input_tokens", 3000), ("max_cost", 0.006)]
)
def test_a_cap_holds_and_a_second_run_pays_only_for_the_rest(server, cap, limit, batch):
    server.respond = lambda call: Answer(call.prompt, usage={"input_tokens": 400})
    server.latency = 0 if batch else 0.02
    llm = connect(DEFAULT_MODEL, LLMOptions(**{cap: limit}, batch=batch))
    refused = [result for result in ask_all(llm) if isinstance(result, LimitReachedError)]
    used = {
        "max_requests": llm.requests,
        "max_input_tokens": llm.spent.input_tokens,
        "max_cost": llm.spent.cost,
    }
    assert limit / 2 < used[cap] <= limit
    assert len(refused) == len(PROMPTS) - len(server.calls) > 0
    assert cap.replace("_", "-") in llm.stopped
    assert ask_all(connect(DEFAULT_MODEL)) == PROMPTS
    assert len(server.calls) == len(PROMPTS)


def test_retries_count_as_requests(server):
    server.respond = in_turn(Answer(status=500))
    ask_all(connect(DEFAULT_MODEL, LLMOptions(max_requests=2)))
    assert len(server.calls) == 2


def test_an_unpriced_model_meets_the_five_dollar_cap_unless_it_is_local():
    unpriced = Usage(1_000_000, 0, None)
    Budget(Limits(), hosted=False).hold(unpriced)
    with pytest.raises(LimitReachedError, match=r"\$5 at a high assumed price"):
        Budget(Limits(), hosted=True).hold(unpriced)


@pytest.mark.parametrize(
    "answer",
    [Answer(status=401), Answer(status=429, error_code="enforced_spend_limit_reached")],
)
def test_a_fatal_error_stops_the_run(server, model, answer):
    server.respond = in_turn(answer)
    llm = connect(model, LLMOptions(concurrency=1))
    assert all(isinstance(result, LLMError) for result in ask_all(llm))
    assert len(server.calls) == 1
    assert str(answer.status) in llm.stopped


def test_a_second_run_pays_nothing(server, model):
    server.respond = echo
    ask_all(connect(model))
    again = connect(model, LLMOptions(max_requests=0))
    assert ask_all(again) == PROMPTS
    assert (again.spent, len(server.calls)) == (Usage(), len(PROMPTS))


def test_copies_of_one_request_make_one_call(server):
    server.latency = 0.05
    assert ask_all(connect(DEFAULT_MODEL), ["same"] * 8) == ["ok"] * 8
    assert len(server.calls) == 1


def test_another_model_or_server_has_its_own_replies(server, monkeypatch):
    ask_all(connect("openai:small"), ["one"])
    ask_all(connect("openai:large"), ["one"])
    assert len(server.calls) == 2
    with LLMServer(echo).use(monkeypatch):
        assert ask_all(connect("openai:small"), ["one"]) == ["one"]


@pytest.mark.parametrize("damage", ["", '{"format": 1, "val', "[]", '{"format": 1, "value": {}}'])
def test_the_cache_is_private_and_survives_damage(server, damage):
    ask_all(connect(DEFAULT_MODEL), ["one"])
    [file] = cache_files()
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert KEY not in file.read_text()
    file.write_text(damage)
    assert ask_all(connect(DEFAULT_MODEL), ["one"]) == ["ok"]


def test_a_batch_gives_each_request_its_own_outcome(server):
    answers = {
        "expires": Answer(stop="expired"),
        "errs": Answer(status=500),
        "refuses": Answer("No.", stop="refusal"),
    }
    server.respond = lambda call: answers.get(call.prompt) or echo(call)
    results = ask_all(connect(DEFAULT_MODEL, LLMOptions(batch=True)), ["a", *answers, "b", "a"])
    assert [isinstance(result, LLMError) for result in results[1:4]] == [True] * 3
    assert (results[0], *results[4:]) == ("a", "b", "a")
    assert (len(server.batches), [call.batched for call in server.calls]) == (1, [True] * 5)


def test_a_conversation_takes_a_batch_for_each_turn(server):
    server.respond = lambda call: Answer(call.last, stop="refusal" if call.last == "bad" else None)
    llm = connect(DEFAULT_MODEL, LLMOptions(batch=True))

    def talk(prompt):
        with pytest.raises(LLMError):
            llm.complete(Request("", "bad"))
        request = Request("", prompt)
        return llm.complete(request.followed_by(Turn(llm.complete(request), message=prompt * 2)))

    assert [(r.text, r.cached) for r in llm.map(talk, "ab")] == [("aa", False), ("bb", False)]
    assert (len(server.batches), len(server.calls)) == (3, 5)


def interrupt_a_batch(server, monkeypatch):
    def interrupt(seconds):
        if seconds:
            raise KeyboardInterrupt

    server.respond, server.batches_end = echo, False
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("time.sleep", interrupt)
        ask_all(connect(DEFAULT_MODEL, LLMOptions(batch=True)), PROMPTS[:10])
    server.batches_end = True


@pytest.mark.parametrize("batch", [True, False])
def test_an_interrupted_batch_is_collected_by_the_next_run(server, monkeypatch, batch):
    interrupt_a_batch(server, monkeypatch)
    assert ask_all(connect(DEFAULT_MODEL, LLMOptions(batch=batch))) == PROMPTS
    assert len(server.calls) == len(PROMPTS)
    assert {file.parent.name for file in cache_files()} == {"replies"}


def test_a_batch_that_the_provider_no_longer_has_blocks_nothing(server, monkeypatch):
    interrupt_a_batch(server, monkeypatch)
    server.batches.clear()
    assert "lost" in str(ask_all(connect(DEFAULT_MODEL))[0])
    assert ask_all(connect(DEFAULT_MODEL)) == PROMPTS


def test_a_batch_that_is_refused_stops_the_run(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-wrong")
    results = ask_all(connect(DEFAULT_MODEL, LLMOptions(batch=True)))
    assert {str(result).partition(" ")[2] for result in results} == {
        "answered 401: invalid key: Bearer [key]"
    }
