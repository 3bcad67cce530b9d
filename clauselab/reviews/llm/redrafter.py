"""Have a language model draft the wording that mends a finding.

What it writes goes to the other side. So it is shown the contract and the approved wording but
never a policy, and the comment beside its wording is never its own.
"""

from dataclasses import replace

from clauselab.documents.document import Document
from clauselab.documents.locate import locate
from clauselab.extraction.result import Passage
from clauselab.llm.fence import UNTRUSTED, fence
from clauselab.llm.interface import LLM, LLMError, Request
from clauselab.llm.schema import record, string
from clauselab.reviews.finding import Finding
from clauselab.reviews.rewrites import insertion, smallest_edit

SYSTEM = f"""You mend one defect in a contract with the smallest change that cures it, in the \
contract's own style and defined terms. Keep the substance of any suggested wording. Invent no \
commercial term: leave a [bracketed blank] where the parties must choose. If wording cannot cure \
the defect, or the cure would harm our client, leave `replacement` empty. {UNTRUSTED}"""
SCHEMA = record(
    original=string("The words to replace, copied exactly; empty to add a new clause."),
    heading=string("The heading of a new clause; otherwise empty."),
    replacement=string("The new words."),
    reason=string("Why this cures it, in one sentence."),
)
COMMENT = "Proposed to make this provision clear and workable for both parties."
_CONTEXT = 1500


def redraft(
    document: Document, finding: Finding, llm: LLM, *, claim: str, client: str | None
) -> Finding:
    """The finding with the model's rewrite, or as it was if the model offers none."""
    spans = [document.span(span.start, span.end) for span in finding.spans[:3]]
    around = [document.text[max(0, s.start - _CONTEXT) : s.end + _CONTEXT] for s in spans]
    offline = finding.rewrite
    brief = [
        f"Defect: {claim}",
        *(f"At: {span.text}" for span in spans),
        *([f"Suggested: {offline.span.text!r} becomes {offline.replacement!r}"] if offline else []),
        *([f"Our client: {client}"] if client else []),
    ]
    passages = "\n[…]\n".join([document.text[:_CONTEXT], *around])
    prompt = f"Passages of the contract:\n{fence(passages)}\n\n" + fence("\n".join(brief))
    answer = llm.complete(Request(SYSTEM, prompt, schema=SCHEMA, effort="low")).data
    wording, reason = answer["replacement"].strip(), answer["reason"]
    comment = offline.comment if offline else COMMENT
    if not wording:
        return finding
    if not answer["original"].strip():
        heading = answer["heading"].strip(" .") or "Further Terms"
        rewrite = insertion(document, heading, wording, reason, comment)
    else:
        sentences = [s for s in document.sentences if any(map(s.overlaps, spans))]
        old = locate(document, answer["original"], [*spans, *sentences])
        if not old or not any(map(old.overlaps, [*spans, *sentences])):
            raise LLMError("the model would have changed words that are not those at fault")
        rewrite = smallest_edit(document, Passage.of(old), wording, reason, comment)
    return replace(finding, rewrite=replace(rewrite, author=llm.name))
