"""The agent's plumbing, against a scripted server. This measures no accuracy."""

import json

import pytest

from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from clauselab.llm.connect import LLMOptions, connect
from clauselab.reviews.llm.agent import ReviewAgent
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.playbooks import load_playbook
from clauselab.reviews.policy.assessment import Assessment
from tests.support.command import clauselab
from tests.support.llm_server import Answer, LLMServer, in_turn
from tests.support.reviews import DPA, text_of

MODEL = "anthropic:claude-sonnet-5-6"
RULES = list(load_playbook().chapters["dpa"].rules)
SLOW = "within ten (10) business days of confirming it"
FINALISE = Answer(tool="finalise", arguments={})


def finding(clause, outcome="needs_review", quotes=(), **more):
    given = {"clause": clause, "outcome": outcome, "quotes": list(quotes), "reason": "Read."}
    return Answer(tool="record_finding", arguments=given | {"confidence": 0.9} | more)


def rest(*done):
    return [*(finding(rule) for rule in RULES if rule not in done), FINALISE]


@pytest.fixture
def server(monkeypatch):
    with LLMServer() as server:
        yield server.use(monkeypatch)


@pytest.fixture
def run(server):
    def run(*answers, text=None, model=MODEL, options=ReviewOptions(), **limits):  # noqa: B008
        server.respond = in_turn(*answers)
        assessment = Assessment.of(
            Contract(Document(text or text_of(DPA))), load_playbook(), options
        )
        return ReviewAgent(assessment, options).run(connect(model, LLMOptions(**limits)))

    return run


@pytest.mark.parametrize("model", [MODEL, "openai:gpt-5.2"])
def test_each_tool_answers(run, model):
    calls = {
        "classify": ({"document_type": "auto"}, "Type: dpa"),
        "list_clauses": ({}, "audit (required)"),
        "extract": ({"clause": "breach-notice"}, SLOW),
        "search_policy": ({"query": "audit"}, "Right to audit"),
        "query_precedents": ({"query": "encrypt"}, "will encrypt"),
        "look_up_risk": ({"clause": "breach-notice"}, "critical"),
    }
    answers = [Answer(tool=name, arguments=arguments) for name, (arguments, _) in calls.items()]
    rulings, steps, error = run(*answers, *rest(), model=model)
    assert error is None and list(rulings) == RULES
    assert all(calls[step.tool][1] in step.result for step in steps[: len(calls)])


def test_finalising_is_refused_until_every_clause_has_a_result(run):
    _, steps, error = run(finding("audit"), FINALISE, *rest("audit"))
    assert "refused" in steps[1].result and "transfers" in steps[1].result
    assert "audit" not in steps[1].result and error is None


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (finding("breach-notice", "violation", ["within one year"]), "does not say this"),
        (finding("breach-notice", "violation"), "Quote the words"),
        (finding("breach-notice", "compliant", [SLOW]), "do not comply"),
        (finding("breach-notice", "missing"), "A second search found"),
        (finding("breach-notice", "missing", [SLOW]), "no quote"),
        (finding("breach-notice", confidence=7), "from 0 to 1"),
        (finding("invented"), "No such clause"),
    ],
)
def test_a_finding_that_does_not_hold_is_sent_back(run, answer, why):
    rulings, steps, _ = run(answer, *rest())
    assert steps[0].result.startswith("refused") and why in steps[0].result
    assert rulings["breach-notice"].outcome == "needs_review"


def test_the_model_cannot_set_a_risk(run):
    rulings, _, error = run(finding("audit", "missing", risk="low"))
    assert not rulings and error


def test_the_model_may_correct_the_type_unless_the_user_set_it(run):
    other = Answer(tool="classify", arguments={"document_type": "other"})
    assert run(other, FINALISE)[::2] == ({}, None)
    _, steps, _ = run(other, *rest(), options=ReviewOptions(document_type="dpa"))
    assert "The user has set the type" in steps[0].result


@pytest.mark.parametrize(
    ("answers", "limits", "why"),
    [
        ([FINALISE], {}, "rejected"),
        ([Answer("Half a", stop="max_tokens")], {}, "cut"),
        (rest(), {"max_requests": 3}, "--max-requests 3"),
    ],
)
def test_an_unfinished_review_fails_loudly(run, answers, limits, why):
    rulings, _, error = run(*answers, **limits)
    assert not rulings and why in error


def test_the_command_takes_risk_from_the_table_and_caps_each_role(server):
    lead = in_turn(
        finding("breach-notice", "violation", [SLOW]),
        finding("breach-notice", "violation", [SLOW]),
        *rest("breach-notice"),
    )
    server.respond = lambda call: lead(call) if "finalise" in call.tools else Answer(status=400)
    done = clauselab(
        "review", DPA, "--model", MODEL, "--format", "json", "--verifier-max-requests", 0
    )
    record = json.loads(done.stdout)
    first = record["findings"][0]
    assert (first["rule"], first["risk"], first["spans"][0]["text"]) == (
        "breach-notice",
        "high",
        SLOW,
    )
    assert first["score_parts"]["reasoning_confidence"] == 0.9
    assert any("could not verify" in warning for warning in record["warnings"])


def test_a_key_alone_sends_nothing_and_a_spent_cap_fails_the_file(server):
    assert clauselab("review", DPA).returncode == 0 and not server.calls
    done = clauselab("review", DPA, "--model", MODEL, "--max-cost", 0)
    assert done.returncode == 1 and "--max-cost" in done.stderr and not done.stdout
