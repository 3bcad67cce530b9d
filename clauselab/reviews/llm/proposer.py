"""Ask a language model for defects of meaning. Only a located quote becomes a span."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from clauselab.documents.document import Document, Span
from clauselab.documents.locate import locate
from clauselab.extraction.result import Passage
from clauselab.llm.fence import UNTRUSTED, fence
from clauselab.llm.interface import LLM, InputTooLongError, Request
from clauselab.llm.schema import array, choice, record, string
from clauselab.reviews.checks.checklist import checklist
from clauselab.reviews.finding import Finding, Kind, Risk, ScoreParts
from clauselab.reviews.scoring import Search, with_evidence

PROPOSED = "proposed"
"""The rule of a finding that no check made."""
KINDS = (
    Kind.CONTRADICTION,
    Kind.BROKEN_REFERENCE,
    Kind.TERMINOLOGY_DRIFT,
    Kind.UNDEFINED_TERM,
    Kind.AMBIGUOUS_OBLIGATION,
    Kind.ONE_SIDED_DISCRETION,
    Kind.RISK_ALLOCATION,
    Kind.MISSING_PROVISION,
)
SYSTEM = f"""You check a contract for defects of meaning that a careful lawyer would want mended: \
clauses that contradict each other, references to a clause about something else, terms that change \
or lack a meaning, duties too vague to enforce, one-sided discretion, lopsided risk, and \
provisions that the contract relies on but lacks. Most contracts have few, and an empty list is a \
good answer. An exception to a general rule is no contradiction. Leave numbering, blanks and style \
alone. Quote word for word, a sentence at most each time; for a contradiction, quote both sides. \
{UNTRUSTED}"""
SCHEMA = record(
    defects=array(
        record(
            kind=choice(KINDS, "The kind of defect."),
            quotes=array(string("Words of the contract."), "The fault, then what it clashes with."),
            claim=string("What is wrong, in one line, without your reasons."),
            reasoning=string("Why it is wrong, and what could come of it."),
            confidence={"type": "number", "description": "From 0 to 1: how likely it is real."},
        ),
        "The defects, worst first.",
    )
)
_MOST_DEFECTS = 30
_SHORTEST_PART = 4000


def propose(
    document: Document, llm: LLM, search: Search | None = None
) -> tuple[list[Finding], int]:
    """The proposals whose quotes are all in the contract, and how many others were dropped."""
    defects = list(_ask(document.span(0, len(document.text)), llm))
    findings = [finding for defect in defects if (finding := _located(document, defect))]
    return [with_evidence(f, search) for f in findings], len(defects) - len(findings)


def merged(findings: Sequence[Finding], proposals: Sequence[Finding]) -> list[Finding]:
    """A proposal that repeats a finding lends it the model's confidence, and is not listed."""
    result = list(findings)
    for proposal in proposals:
        twin = next((i for i, other in enumerate(result) if _same(other, proposal)), None)
        if twin is None:
            result.append(proposal)
        else:
            confidence = proposal.parts.reasoning_confidence
            parts = result[twin].parts._replace(reasoning_confidence=confidence)
            result[twin] = replace(result[twin], parts=parts)
    return result


def _ask(part: Span, llm: LLM) -> Iterator[dict[str, Any]]:
    whole = len(part) == len(part.document.text)
    lead = "The contract:" if whole else "Part of the contract. Call nothing missing or undefined:"
    try:
        reply = llm.complete(Request(SYSTEM, f"{lead}\n{fence(part.text)}", schema=SCHEMA))
    except InputTooLongError:
        if len(part) < _SHORTEST_PART:
            raise
        middle = (part.start + part.end) // 2
        cut = max(part.document.section_at(middle).start, middle - len(part) // 4)
        yield from _ask(part.document.span(part.start, cut), llm)
        yield from _ask(part.document.span(cut, part.end), llm)
        return
    all_read = whole and part.document.complete
    for defect in reply.data["defects"][:_MOST_DEFECTS]:
        if all_read or defect["kind"] not in (Kind.MISSING_PROVISION, Kind.UNDEFINED_TERM):
            yield defect


def _located(document: Document, defect: dict[str, Any]) -> Finding | None:
    kind, confidence = Kind(defect["kind"]), min(1.0, max(0.0, float(defect["confidence"])))
    spans = [span for quote in defect["quotes"] if (span := locate(document, quote))]
    if len(spans) < len(defect["quotes"]) or not (spans or kind is Kind.MISSING_PROVISION):
        return None
    risks = [entry.risk for entry in checklist().values() if entry.kind is kind]
    sides = 2 if kind is Kind.CONTRADICTION else 1
    borne_out = min(1.0, len({span.start for span in spans}) / sides)
    return Finding(
        kind,
        PROPOSED,
        max(Risk, key=risks.count),
        " ".join(defect["claim"].split()),
        defect["reasoning"],
        tuple(Passage.of(span, confidence) for span in spans),
        parts=ScoreParts(reasoning_confidence=confidence, document_consistency=borne_out),
        accepted=False,
    )


def _same(finding: Finding, proposal: Finding) -> bool:
    """Whether two of one kind begin at the same words."""
    if finding.kind is not proposal.kind or not finding.spans:
        return False
    fault = finding.spans[0]
    return any(span.start < fault.end and fault.start < span.end for span in proposal.spans)
