"""From a ruling to what a report shows: its judgement, its finding and the wording to propose."""

import re

from clauselab.clauses.values.durations import find_durations
from clauselab.contract.law import laws_in
from clauselab.documents.document import Document, Span
from clauselab.extraction.result import Passage
from clauselab.reviews.finding import Finding, Kind, Rewrite, ScoreParts
from clauselab.reviews.judgement import Judgement, Outcome
from clauselab.reviews.playbooks.limits import period_meets
from clauselab.reviews.playbooks.playbook import Rule
from clauselab.reviews.policy.assessment import Assessment
from clauselab.reviews.policy.judge import Ruling, risk_of
from clauselab.reviews.policy.terms import Term
from clauselab.reviews.rewrites import SLOT, fit_wording, insertion, smallest_edit
from clauselab.reviews.scoring import settle

MOST_QUOTES = 3
OUTDATED = " The approved wording breaks the threshold too, so it is not proposed."
PROVISO = r"""(?: provided(?=,|\s+(?:that|however|always)) | except\w* | unless | save | but
    | other\s+than | excluding | subject\s+to | apart\s+from | and\s+(?:neither|no|in\s+no) ) \b"""
CEILING = re.compile(  # shall not exceed "the fees paid last month", other than for fraud
    rf"""\b (?: exceed | (?<!not\s) limited\s+to ) \s+
    ( (?: (?!,?\s+\(?{PROVISO}) (?:[^.;]|\.(?=\d)) ){{1,400}}+ )""",
    re.VERBOSE | re.IGNORECASE,
)
SAYS_MORE = re.compile(  # what would be lost with the sentence: "; and (b)", "save for", "courts"
    rf"; | \(\w{{1,4}}\)\s(?!day|month|year) | \bcourts?\b | \b{PROVISO}",
    re.VERBOSE | re.IGNORECASE,
)


def judgement_of(assessment: Assessment, rule: Rule, ruling: Ruling) -> Judgement:
    spans = list(dict.fromkeys(quote.span for quote in ruling.quotes))[:MOST_QUOTES]
    is_fault = ruling.outcome is not Outcome.COMPLIANT
    return Judgement(
        rule.position.id,
        rule.position.name,
        ruling.outcome,
        risk_of(rule, ruling.outcome),
        ruling.summary + (OUTDATED if is_fault and rule.outdated else ""),
        rule.policy,
        {ruling.term.kind: ruling.term.value} if ruling.term else {},
        tuple(Passage.of(span, round(ruling.confidence, 4)) for span in spans),
        tuple(fit_wording(wording.text, assessment.slots) for wording in rule.wording),
        round(ruling.confidence, 4),
    )


def finding_of(
    assessment: Assessment, rule: Rule, ruling: Ruling, judgement: Judgement
) -> Finding | None:
    """A clause that needs review is a candidate, and is never accepted."""
    if not judgement.risk:
        return None
    doubtful = ruling.outcome is Outcome.NEEDS_REVIEW
    guessed = assessment.sides.are_guessed and SLOT.search(rule.wording[0].text)
    proposes = not (doubtful or guessed or rule.outdated)
    missing = ruling.outcome is Outcome.MISSING
    confidence = "reasoning_confidence" if ruling.author else "rule_confidence"
    parts = {confidence: judgement.confidence, "evidence_relevance": rule.policy.relevance}
    if ruling.searched_again:
        parts["document_consistency"] = float(not doubtful)
    finding = Finding(
        Kind.MISSING_PROVISION if missing else Kind.POLICY_VIOLATION,
        judgement.rule,
        judgement.risk,
        f"{judgement.name}: {ruling.outcome.label}",
        ruling.summary,
        judgement.spans,
        (rule.policy,),
        ScoreParts(**parts),
        accepted=False,
        rewrite=_rewrite(assessment.contract.document, rule, ruling, judgement)
        if proposes
        else None,
    )
    return finding if doubtful else settle(finding)


def _rewrite(document: Document, rule: Rule, ruling: Ruling, judgement: Judgement) -> Rewrite:
    """Change a wrong term, or else a sentence that says nothing more, or else add a clause."""
    wording, heading = judgement.wording[0], rule.position.heading or judgement.name
    reason, comment = ruling.summary, f"{heading}: we propose this wording."
    if ruling.term and (edit := _edit_of_term(rule, ruling.term, wording)):
        return smallest_edit(document, Passage.of(edit[0]), edit[1], reason, comment)
    if ruling.quotes:
        quote = ruling.quotes[0]
        text = quote.span.text
        whole = text.endswith(".") and text[0].isupper() and not quote.lead
        if whole and not (ruling.keep or SAYS_MORE.search(text)):
            return Rewrite(Passage.of(quote.span), wording, reason, comment)
        wording = f"This clause prevails over any other. {wording}"
    return insertion(document, heading, wording, reason, comment)


def _edit_of_term(rule: Rule, term: Term, wording: str) -> tuple[Span, str] | None:
    """The value comes from the preferred wording. The threshold would give our limit away."""
    position, sentence = rule.position, term.statement.span
    if not term.words:
        return None
    if term.kind == "period":
        periods = (mention.value for mention in find_durations(wording))
        fitting = [p for p in periods if period_meets(p, position.at_least, position.at_most)]
        return (
            (term.words, str(fitting[0])) if fitting and find_durations(term.words.text) else None
        )
    if term.kind == "law":
        ours = Document(wording)
        return next(
            ((term.words, law.words.text) for law in laws_in(ours.span(0, len(wording)))), None
        )
    approved = CEILING.search(wording)
    for match in CEILING.finditer(sentence.text):
        old = sentence.document.span(*(sentence.start + end for end in match.span(1)))
        if approved and old.contains(term.words):
            return old, approved[1]
    return None
