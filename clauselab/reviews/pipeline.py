"""From one document to its review."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.documents.document import Document
from clauselab.extraction.pipeline import NOT_ENGLISH, extract_document
from clauselab.extraction.recipe import Stage
from clauselab.extraction.result import Verdict
from clauselab.extraction.settings import Settings
from clauselab.reviews.drafting import check_drafting
from clauselab.reviews.events import Emit, Event, ignore
from clauselab.reviews.finding import Finding
from clauselab.reviews.inventory import take_inventory
from clauselab.reviews.judgement import Judgement, Outcome
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.playbooks import load_playbook
from clauselab.reviews.policy.assessment import Assessment
from clauselab.reviews.policy.judge import Ruling
from clauselab.reviews.policy.remedies import finding_of, judgement_of
from clauselab.reviews.review import Review, Step

if TYPE_CHECKING:
    from clauselab.llm.interface import LLM
    from clauselab.reviews.api import ReviewTask
    from clauselab.reviews.llm.second_opinion import Roles

DEFAULTS = ReviewOptions()


def review_document(
    document: Document,
    options: ReviewOptions = DEFAULTS,
    *,
    clauses: Mapping[str, Verdict] | None = None,
    roles: Roles | None = None,
    emit: Emit = ignore,
) -> Review:
    """`clauses` is what `extract` found, if it has run. With `roles`, a model leads the review."""
    emit(Event("started", document.source))
    review = _review(document, options, clauses, roles, emit)
    review.announce(emit)
    return review


def do_job(document: Document, job: ReviewTask, llm: LLM | None) -> Review:
    """What the folder machinery calls. Whoever runs it announces the start and the end."""
    roles = None
    if llm and job.verifier:
        from clauselab.reviews.llm.second_opinion import Roles

        roles = Roles(llm, job.verifier)
    return _review(document, job.options, None, roles, job.emit)


def _review(
    document: Document,
    options: ReviewOptions,
    clauses: Mapping[str, Verdict] | None,
    roles: Roles | None,
    emit: Emit,
) -> Review:
    def stage(name: str) -> None:
        emit(Event("stage", document.source, {"stage": name}))

    playbook, warnings = load_playbook(options.playbook), document.warnings
    if clauses is None:
        stage("extract")
        extracted = extract_document(document, clause_settings())
        clauses, warnings = extracted.clauses, extracted.warnings
    if NOT_ENGLISH in warnings:
        return Review(document.source, "the text is not in English, so it was not reviewed")
    stage("playbook")
    assessment = Assessment.of(document, clauses, playbook, options)
    if roles:
        from clauselab.reviews.llm.agent import ReviewAgent

        agent = ReviewAgent(assessment, clauses, options)
        rulings, steps, error = agent.run(roles.proposer)
        assessment = agent.assessment
        if error:
            return Review(document.source, error, transcript=steps if options.transcript else ())
    else:
        rulings = assessment.rule_on_all()
        steps = tuple(_steps(assessment, rulings)) if options.transcript else ()
    judged = {id: judgement_of(assessment, assessment.rules[id], r) for id, r in rulings.items()}
    policy = [finding_of(document, assessment.rules[id], rulings[id], judged[id]) for id in judged]
    stage("drafting")
    findings = [*filter(None, policy), *_drafting(assessment, clauses)]
    if roles:
        from clauselab.reviews.llm.second_opinion import with_models

        doubts = [f for f in policy if f and judged[f.rule].outcome is Outcome.NEEDS_REVIEW]
        claims = [finding for finding in findings if finding not in doubts]
        checked, more = with_models(
            document, claims, roles, emit, party=assessment.party, search=assessment.search_policy
        )
        findings, warnings = [*checked, *doubts], (*warnings, *more)
    review = Review(
        document.source,
        warnings=warnings,
        document_type=assessment.classification.type,
        type_confidence=assessment.classification.confidence,
        party=assessment.party,
        role=assessment.role,
        assumptions=assessment.assumptions,
        findings=tuple(sorted(findings, key=lambda finding: finding.rank)),
        inventory=take_inventory(document, clauses),
        transcript=steps if options.transcript else (),
        text=document.text if options.keep_text else None,
    )
    judgements = (_upheld(j, review.finding_for(j)) for j in judged.values())
    return replace(review, judgements=tuple(sorted(judgements, key=lambda j: j.rank)))


def _drafting(assessment: Assessment, clauses: Mapping[str, Verdict]) -> tuple[Finding, ...]:
    return check_drafting(
        assessment.document,
        clauses,
        party=assessment.party,
        role=assessment.slots.get("us"),
        search=assessment.search_policy,
        skip={rule.pattern.model for rule in assessment.rules.values() if rule.pattern.model},
    )


def _upheld(judgement: Judgement, finding: Finding | None) -> Judgement:
    """A fault needs review if its finding scored too low. A verifier can only add a warning."""
    if not finding or judgement.outcome is Outcome.NEEDS_REVIEW:
        return judgement
    if finding.verification and finding.verification.verdict == "refuted":
        return replace(judgement, summary=f"{judgement.summary} The verifier disagrees.")
    return judgement if finding.accepted else replace(judgement, outcome=Outcome.NEEDS_REVIEW)


def _steps(assessment: Assessment, rulings: Mapping[str, Ruling]) -> Iterator[Step]:
    """What the offline review did, under the names of the agent's tools."""
    yield Step("classify", "", " ".join(assessment.assumptions))
    yield Step("list_clauses", "", ", ".join(assessment.rules) or "none")
    for id, ruling in rulings.items():
        judgement = judgement_of(assessment, assessment.rules[id], ruling)
        places = [span.place or f"offset {span.start}" for span in judgement.spans]
        yield Step("extract", id, "; ".join([*places, *judgement.terms.values()]) or "nothing")
        if ruling.searched_again:
            stands = ruling.outcome is not Outcome.NEEDS_REVIEW
            yield Step("search_again", id, "nothing new" if stands else "found wording to check")
        yield Step("search_policy", id, f"{judgement.policy.source}: {judgement.policy.heading}")
        yield Step("query_precedents", id, f"{len(judgement.wording)} approved")
        if judgement.risk:
            yield Step("look_up_risk", id, judgement.risk)
        yield Step("record_finding", id, f"{ruling.outcome.label}: {ruling.summary}")
    yield Step("finalise", "", f"all {len(rulings)} clauses have a result")


@cache
def clause_settings() -> Settings:
    """The encoder is left out: here the model only gives a second opinion."""
    return Settings(tuple(cuad_catalogue()), Stage.BOUNDARIES)
