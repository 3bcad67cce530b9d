"""What `--model` adds to the checks: more candidates, a verdict on each, and drafted rewrites."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from clauselab.documents.document import Document
from clauselab.llm.interface import LLM, LLMError
from clauselab.reviews.checks.checklist import checklist
from clauselab.reviews.events import Emit, Event, ignore
from clauselab.reviews.finding import Finding, Kind
from clauselab.reviews.llm.proposer import PROPOSED, merged, propose
from clauselab.reviews.llm.redrafter import redraft
from clauselab.reviews.llm.verifier import verify
from clauselab.reviews.scoring import Search, settle

_MECHANICAL = (Kind.BROKEN_REFERENCE, Kind.NUMBERING, Kind.NUMBER_MISMATCH, Kind.TERMINOLOGY_DRIFT)
"""Where a check has the one right edit, a model could only spoil it."""
_CALLS_AT_ONCE = 4


@dataclass(frozen=True)
class Roles:
    """Connect each apart, even to one model, and each has its own caps."""

    proposer: LLM
    verifier: LLM


def with_models(
    document: Document,
    findings: Sequence[Finding],
    roles: Roles,
    emit: Emit = ignore,
    *,
    party: str | None = None,
    search: Search | None = None,
) -> tuple[tuple[Finding, ...], tuple[str, ...]]:
    """The findings scored again, and a warning for whatever a failed call or a cap left undone.

    A playbook's finding gets a verdict and a rewrite, but only the playbook decides if it stands.
    """
    warnings: list[str] = []

    def stage(
        name: str, work: Callable[[Finding], Finding], wanted: Callable[[Finding], bool]
    ) -> None:
        emit(Event("stage", document.source, {"stage": name}))
        chosen = [index for index, finding in enumerate(result) if wanted(finding)]
        with ThreadPoolExecutor(_CALLS_AT_ONCE) as pool:
            calls = {index: pool.submit(work, result[index]) for index in chosen}
        failures = Counter[str]()
        for index, call in calls.items():
            try:
                result[index] = call.result()
            except LLMError as error:
                failures[str(error)] += 1
        warnings.extend(
            f"could not {name} {count} of {len(chosen)} findings: {cause}"
            for cause, count in failures.items()
        )

    def mend(finding: Finding) -> Finding:
        claim = "It departs from the suggested wording." if _is_policy(finding) else finding.summary
        return redraft(document, finding, roles.proposer, claim=claim, client=party)

    emit(Event("stage", document.source, {"stage": "propose"}))
    try:
        proposals, dropped = propose(document, roles.proposer, search)
    except LLMError as error:
        proposals, dropped = [], 0
        warnings.append(f"the model did not look for defects of meaning: {error}")
    if dropped:
        warnings.append(
            f"dropped {dropped} of the model's proposals, for quotes not in the contract"
        )
    result = sorted(merged(findings, proposals), key=lambda finding: finding.rank)
    stage("verify", lambda finding: verify(document, finding, roles.verifier), _could_stand)
    result[:] = map(_rescored, result)
    stage("rewrite", mend, _wants_wording)
    return tuple(sorted(result, key=lambda finding: finding.rank)), tuple(warnings)


def _is_policy(finding: Finding) -> bool:
    return finding.rule != PROPOSED and finding.rule not in checklist()


def _could_stand(finding: Finding) -> bool:
    """No call is spent on a candidate that even a confirmation would leave rejected."""
    if _is_policy(finding):
        return finding.accepted
    return settle(replace(finding, parts=finding.parts._replace(verifier_agreement=1.0))).accepted


def _rescored(finding: Finding) -> Finding:
    """One model's word alone is never enough."""
    unverified = finding.rule == PROPOSED and not finding.verification
    return finding if unverified or _is_policy(finding) else settle(finding)


def _wants_wording(finding: Finding) -> bool:
    if not finding.accepted or finding.favours_us or finding.kind is Kind.PLACEHOLDER:
        return False
    if _is_policy(finding):
        return finding.rewrite is not None
    return not (finding.rewrite and finding.kind in _MECHANICAL)
