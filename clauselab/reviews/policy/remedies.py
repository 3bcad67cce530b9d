"""From a ruling to what a report shows: its judgement, its finding and the wording to propose."""

from clauselab.clauses.durations import find_durations
from clauselab.documents.document import Document
from clauselab.reviews.finding import Finding, Kind, Rewrite, ScoreParts, passage
from clauselab.reviews.judgement import Judgement, Outcome
from clauselab.reviews.playbooks.limits import period_meets
from clauselab.reviews.playbooks.playbook import Rule
from clauselab.reviews.policy.assessment import Assessment
from clauselab.reviews.policy.judge import Ruling, risk_of
from clauselab.reviews.policy.second_search import ITEM
from clauselab.reviews.rewrites import fit_wording, insertion, smallest_edit
from clauselab.reviews.scoring import settle

MOST_QUOTES = 3


def judgement_of(assessment: Assessment, rule: Rule, ruling: Ruling) -> Judgement:
    spans = list(dict.fromkeys(quote.span for quote in ruling.quotes))[:MOST_QUOTES]
    return Judgement(
        rule.position.id,
        rule.position.name,
        ruling.outcome,
        risk_of(rule, ruling.outcome),
        ruling.summary,
        rule.policy,
        {ruling.term.kind: ruling.term.value} if ruling.term else {},
        tuple(passage(span, round(ruling.confidence, 4)) for span in spans),
        tuple(fit_wording(wording.text, assessment.slots) for wording in rule.wording),
        round(ruling.confidence, 4),
    )


def finding_of(
    document: Document, rule: Rule, ruling: Ruling, judgement: Judgement
) -> Finding | None:
    """A clause that needs review is a candidate, and is never accepted."""
    if not judgement.risk:
        return None
    doubtful = ruling.outcome is Outcome.NEEDS_REVIEW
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
        rewrite=None if doubtful else _rewrite(document, rule, ruling, judgement),
    )
    return finding if doubtful else settle(finding)


def _rewrite(document: Document, rule: Rule, ruling: Ruling, judgement: Judgement) -> Rewrite:
    """Change a wrong figure, or else a sentence that says nothing else, or else add a clause."""
    wording, reason, term = judgement.wording[0], ruling.summary, ruling.term
    comment = "We propose this wording."
    if term and term.words and (value := _approved_value(rule, term.kind, term.value, wording)):
        return smallest_edit(document, passage(term.words), value, reason, comment)
    quote = ruling.quotes[0] if ruling.quotes else None
    if quote and not ruling.keep:
        text = quote.span.text
        if text.endswith(".") and text[0].isupper() and not (quote.lead or ITEM.search(text)):
            return Rewrite(passage(quote.span), wording, reason, comment)
    if quote:
        wording = f"This clause prevails over any other. {wording}"
    return insertion(document, rule.position.heading or judgement.name, wording, reason, comment)


def _approved_value(rule: Rule, kind: str, value: str, wording: str) -> str | None:
    """The period in the preferred wording. The threshold itself would give our limit away."""
    position = rule.position
    if kind != "period" or not find_durations(value):
        return None
    periods = (mention.value for mention in find_durations(wording))
    return next(
        (str(p) for p in periods if period_meets(p, position.at_least, position.at_most)), None
    )
