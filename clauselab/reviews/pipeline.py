"""From one contract to its review."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from clauselab.contract.contract import Contract
from clauselab.reviews.drafting import check_drafting
from clauselab.reviews.events import Emit, Event, ignore
from clauselab.reviews.finding import Finding
from clauselab.reviews.inventory import take_inventory
from clauselab.reviews.judgement import Judgement, Outcome
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.playbooks import load_playbook
from clauselab.reviews.policy.assessment import Assessment
from clauselab.reviews.policy.remedies import finding_of, judgement_of
from clauselab.reviews.review import Review, Step

if TYPE_CHECKING:
    from clauselab.reviews.llm.second_opinion import Roles


def review_contract(
    contract: Contract, options: ReviewOptions, roles: Roles | None = None, emit: Emit = ignore
) -> Review:
    """With `roles`, a language model leads the review. `emit` is told of each stage."""
    document, warnings = contract.document, contract.warnings
    if not contract.is_english:
        return Review(document.source, "the text is not in English, so it was not reviewed")
    emit(Event("stage", document.source, {"stage": "playbook"}))
    assessment = Assessment.of(contract, load_playbook(options.playbook), options)
    if roles:
        from clauselab.reviews.llm.agent import ReviewAgent

        agent = ReviewAgent(assessment, options)
        rulings, steps, error = agent.run(roles.proposer)
        assessment = agent.assessment
        if error:
            return Review(document.source, error, transcript=steps if options.transcript else ())
    else:
        rulings, steps = assessment.rule_on_all(), tuple(assessment.judge.steps)
    rules, sides, search = assessment.rules, assessment.sides, assessment.search_policy
    judged = {id: judgement_of(assessment, rules[id], ruling) for id, ruling in rulings.items()}
    policy = [finding_of(assessment, rules[id], rulings[id], judged[id]) for id in judged]

    emit(Event("stage", document.source, {"stage": "drafting"}))
    covered = {rule.pattern.model for rule in rules.values() if rule.pattern.model}
    drafting = check_drafting(contract, sides, search=search, skip=covered)
    accepted = sum(finding.accepted for finding in drafting)
    steps += (Step("check_drafting", "", f"{accepted} of {len(drafting)} candidates accepted"),)
    findings = [*filter(None, policy), *drafting]
    party = sides.stated or sides.us.legal_name
    if roles:
        from clauselab.reviews.llm.second_opinion import with_models

        doubts = [f for f in policy if f and judged[f.rule].outcome is Outcome.NEEDS_REVIEW]
        claims = [finding for finding in findings if finding not in doubts]
        checked, more = with_models(document, claims, roles, emit, party=party, search=search)
        findings, warnings = [*checked, *doubts], (*warnings, *more)

    review = Review(
        document.source,
        warnings=warnings,
        document_type=assessment.classification.type,
        type_confidence=assessment.classification.confidence,
        party=party,
        role=sides.us.role if rules else None,
        sides=sides,
        assumptions=assessment.assumptions,
        findings=tuple(sorted(findings, key=lambda finding: finding.rank)),
        inventory=take_inventory(contract, sides),
        transcript=steps if options.transcript else (),
        text=document.text if options.keep_text else None,
    )
    judgements = (_upheld(j, review.finding_for(j)) for j in judged.values())
    return replace(review, judgements=tuple(sorted(judgements, key=lambda j: j.rank)))


def _upheld(judgement: Judgement, finding: Finding | None) -> Judgement:
    """A fault needs review if its finding scored too low. A verifier can only add a warning."""
    if not finding or judgement.outcome is Outcome.NEEDS_REVIEW:
        return judgement
    if finding.verification and finding.verification.verdict == "refuted":
        return replace(judgement, summary=f"{judgement.summary} The verifier disagrees.")
    return judgement if finding.accepted else replace(judgement, outcome=Outcome.NEEDS_REVIEW)
