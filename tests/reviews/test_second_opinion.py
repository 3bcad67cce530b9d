"""Plumbing only: a loopback server plays every model."""

from dataclasses import replace

import pytest

from clauselab.contract.contract import Contract
from clauselab.llm.connect import LLMOptions, connect
from clauselab.reviews.drafting import check_drafting
from clauselab.reviews.finding import Evidence, Kind
from clauselab.reviews.llm import proposer, verifier
from clauselab.reviews.llm.second_opinion import Roles, with_models
from tests.support.contract import changed, rewritten
from tests.support.llm_server import Answer, LLMServer

DOCUMENT = changed("(30)", "(60)")
VAGUE = {
    "kind": "ambiguous_obligation",
    "quotes": ["with due care"],
    "claim": "The standard of care is vague",
    "reasoning": "PRIVATE REASONING",
    "confidence": 0.9,
}
DRAFT = {
    "original": "due care",
    "heading": "",
    "replacement": "reasonable care",
    "reason": "Usual.",
}


@pytest.fixture
def review(monkeypatch):
    def run(defects=(VAGUE,), verdict="confirmed", findings=None, draft=DRAFT, **caps):
        def respond(call):
            if proposer.SYSTEM in call.system:
                return Answer(data={"defects": list(defects)})
            is_verifier = verifier.SYSTEM in call.system
            return Answer(data={"reason": "So.", "verdict": verdict} if is_verifier else draft)

        with LLMServer(respond) as server:
            server.use(monkeypatch)
            roles = Roles(connect("openai:first"), connect("openai:second", LLMOptions(**caps)))
            found, warnings = with_models(
                DOCUMENT, findings or check_drafting(Contract(DOCUMENT)), roles
            )
        return {finding.rule: finding for finding in found}, warnings, server.calls

    return run


def test_a_proposal_is_located_verified_unseen_and_redrafted(review):
    found, warnings, calls = review()
    proposal = found["proposed"]
    assert (proposal.accepted, proposal.spans[0].text, warnings) == (True, "with due care", ())
    assert proposal.verification.model == "openai:second"
    assert proposal.parts.rule_confidence is None
    assert "with reasonable care" in rewritten(DOCUMENT, proposal.rewrite)
    assert found["words-and-figures"].rewrite.author == "builtin"
    assert not any("PRIVATE" in call.prompt for call in calls)


def test_a_refuted_proposal_is_rejected(review):
    proposal = review(verdict="refuted")[0]["proposed"]
    assert (proposal.accepted, proposal.parts.verifier_agreement) == (False, 0)


def test_an_invented_quote_is_dropped(review):
    found, warnings, _ = review([VAGUE | {"quotes": ["with no care at all"]}])
    assert "proposed" not in found
    assert "dropped 1" in warnings[0]


def test_a_cap_on_the_verifier_is_reported_and_invents_no_verdict(review):
    found, warnings, _ = review(max_requests=0)
    assert not found["proposed"].accepted
    assert found["words-and-figures"].accepted
    assert found["words-and-figures"].parts.verifier_agreement is None
    assert "--max-requests 0" in warnings[0]


def test_the_model_that_drafts_never_sees_policy_nor_edits_other_words(review):
    policy = replace(
        check_drafting(Contract(DOCUMENT))[0],
        kind=Kind.POLICY_VIOLATION,
        rule="payment",
        summary="SECRET limit",
        rationale="SECRET fallback",
        evidence=(Evidence("policy.md", "Payment", "SECRET policy", 1),),
    )
    found, warnings, calls = review([], "refuted", [policy])
    assert "SECRET" not in calls[-1].prompt
    assert found["payment"].accepted
    assert found["payment"].rewrite == policy.rewrite
    assert "not those at fault" in warnings[0]
