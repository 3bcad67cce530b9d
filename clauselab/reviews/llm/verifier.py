"""A second model's verdict on a finding, from the claim and the contract alone."""

from dataclasses import replace

from clauselab.documents.document import Document
from clauselab.llm.fence import UNTRUSTED, fence
from clauselab.llm.interface import LLM, Request
from clauselab.llm.schema import choice, record, string
from clauselab.reviews.finding import Finding, Kind, Verification

AGREEMENT = {"confirmed": 1.0, "unsure": 0.5, "refuted": 0.0}
SYSTEM = f"""Someone claims that a contract has a defect. Judge the claim for yourself from the \
contract's words. Confirm it only if a careful lawyer would want it mended. Refute it if the text \
has an innocent reading, such as an exception, a different subject or a reference to another \
document. If what you are shown cannot settle it, say that you are unsure. {UNTRUSTED}"""
SCHEMA = record(
    reason=string("Your reasons, in a sentence or two."),
    verdict=choice(AGREEMENT, "Whether the defect is real."),
)
_ABOUT_ABSENCE = (
    Kind.MISSING_PROVISION,
    Kind.UNDEFINED_TERM,
    Kind.TERMINOLOGY_DRIFT,
    Kind.RISK_ALLOCATION,
)
_CONTEXT = 1200
_MOST_PASSAGES = 6


def verify(document: Document, finding: Finding, llm: LLM) -> Finding:
    """The finding with a verdict. The verifier sees neither its rationale nor its score."""
    standard = finding.evidence[0].text if finding.evidence else "None is given."
    quotes = "\n".join(f"- {span.text}" for span in finding.spans[:_MOST_PASSAGES])
    prompt = (
        f"{_shown(document, finding)}\n\nThe standard: {standard}\n\n"
        f"The claim ({finding.kind}), and the words it points to:\n"
        + fence(f"{finding.summary}\n{quotes}")
    )
    answer = llm.complete(Request(SYSTEM, prompt, schema=SCHEMA, effort="low")).data
    return replace(
        finding,
        verification=Verification(llm.name, answer["verdict"], answer["reason"]),
        parts=finding.parts._replace(verifier_agreement=AGREEMENT[answer["verdict"]]),
    )


def _shown(document: Document, finding: Finding) -> str:
    """That something is absent can be judged only from the whole text."""
    if finding.kind in _ABOUT_ABSENCE or not finding.spans:
        return f"The contract:\n{fence(document.text)}"
    labels = (f"{s.number or ''} {s.heading or ''}".strip() for s in document.sections)
    outline = "\n".join(filter(None, labels))
    passages = "\n[…]\n".join(
        document.text[max(0, span.start - _CONTEXT) : span.end + _CONTEXT]
        for span in finding.spans[:_MOST_PASSAGES]
    )
    return f"The contract's outline:\n{fence(outline)}\n\nPassages of it:\n{fence(passages)}"
