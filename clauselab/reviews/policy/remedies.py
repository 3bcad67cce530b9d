"""From a ruling to what a report shows: its judgement, its finding and the wording to propose."""

import re

from clauselab.clauses.values.durations import find_durations
from clauselab.documents.document import Document, Span
from clauselab.reviews.finding import Finding, Kind, Rewrite, ScoreParts, passage
from clauselab.reviews.judgement import Judgement, Outcome
from clauselab.reviews.playbooks.limits import period_meets
from clauselab.reviews.playbooks.playbook import Rule
from clauselab.reviews.policy.assessment import Assessment
from clauselab.reviews.policy.judge import Ruling, risk_of
from clauselab.reviews.policy.terms import Term
from clauselab.reviews.rewrites import fit_wording, insertion, smallest_edit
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
CHOSEN_LAW = re.compile(  # the laws of "the State of New Jersey"
    r"\blaws?\s+of\s+((?:the\s+)?[A-Z]\w+(?:\s+(?:of\s+|and\s+)?[A-Z]\w+){0,5})"
)
SAYS_MORE = re.compile(  # what would be lost with the sentence: "; and (b)", "save for", "courts"
    rf"; | \(\w{{1,4}}\)\s(?!day|month|year) | \bcourts?\b | \b{PROVISO}",
    re.VERBOSE | re.IGNORECASE,
)


def judgement_of(assessment: Assessment, rule: Rule, ruling: Ruling) -> Judgement:
    spans = list(dict.fromkeys(quote.span for quote in ruling.quotes))[:MOST_QUOTES]
    return Judgement(
        rule.position.id,
        rule.position.name,
        ruling.outcome,
        risk_of(rule, ruling.outcome),
        ruling.summary + OUTDATED * (ruling.outcome is not Outcome.COMPLIANT and rule.outdated),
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
        rewrite=None if doubtful or rule.outdated else _rewrite(document, rule, ruling, judgement),
    )
    return finding if doubtful else settle(finding)


def _rewrite(document: Document, rule: Rule, ruling: Ruling, judgement: Judgement) -> Rewrite:
    """Change a wrong term, or else a sentence that says nothing more, or else add a clause."""
    wording, heading = judgement.wording[0], rule.position.heading or judgement.name
    reason, comment = ruling.summary, f"{heading}: we propose this wording."
    if ruling.term and (edit := _edit_of_term(rule, ruling.term, wording)):
        return smallest_edit(document, passage(edit[0]), edit[1], reason, comment)
    if ruling.quotes:
        quote = ruling.quotes[0]
        text = quote.span.text
        whole = text.endswith(".") and text[0].isupper() and not quote.lead
        if whole and not (ruling.keep or SAYS_MORE.search(text)):
            return Rewrite(passage(quote.span), wording, reason, comment)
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
    pattern = CEILING if term.kind == "cap" else CHOSEN_LAW
    approved = pattern.search(wording)
    for match in pattern.finditer(sentence.text):
        old = sentence.document.span(*(sentence.start + end for end in match.span(1)))
        if approved and old.contains(term.words):
            return old, approved[1]
    return None
