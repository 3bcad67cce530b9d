"""Decide how one clause stands. Whatever cannot be read with confidence needs review."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from clauselab.reviews.finding import Risk
from clauselab.reviews.judgement import Outcome
from clauselab.reviews.playbooks.playbook import Rule
from clauselab.reviews.playbooks.schema import Case
from clauselab.reviews.policy.second_search import SURE, SecondSearch
from clauselab.reviews.policy.statements import Statement
from clauselab.reviews.policy.terms import Term, has_term, is_unfilled, read_elements, read_terms

BY_PATTERN, IN_DOUBT = 0.9, 0.5
"""The confidence that a report gives to a match of a pattern, and to a doubt."""
CONTRADICTED = 0.8
LONGEST_HEADING = 3
"""In words. A doubt is not explained by quoting a bare heading."""


@dataclass(frozen=True)
class Ruling:
    outcome: Outcome
    summary: str
    quotes: Sequence[Statement] = ()
    term: Term | None = None
    confidence: float = BY_PATTERN
    keep: bool = False
    """True where the remedy is to add a clause, and not to change the one that is quoted."""
    searched_again: bool = False
    unseen: bool = False
    """True where the outcome rests on something not being there."""
    author: str | None = None
    """The language model that made it, if one did."""


def risk_of(rule: Rule, outcome: Outcome) -> Risk | None:
    if outcome is Outcome.COMPLIANT:
        return None
    return rule.risks.missing if outcome is Outcome.MISSING else rule.risks.violation


def in_doubt(summary: str, quotes: Sequence[Statement] = (), term: Term | None = None) -> Ruling:
    sentences = [quote for quote in quotes if len(quote.text.split()) > LONGEST_HEADING]
    shown = sentences if sentences and not term else quotes
    return Ruling(Outcome.NEEDS_REVIEW, summary, shown, term, IN_DOUBT)


@dataclass(frozen=True, eq=False)
class Judge:
    search: SecondSearch

    def rule_on(self, rule: Rule) -> Ruling:
        ruling = self._by_patterns(rule) or self._by_model(rule)
        if ruling is None:
            ruling = self._not_found(rule)
            return replace(ruling, searched_again=True, unseen=not ruling.quotes)
        if ruling.outcome is Outcome.VIOLATION:
            return replace(self._confirmed(rule, ruling), searched_again=True)
        return self._with_caveats(rule, ruling) if ruling.outcome is Outcome.COMPLIANT else ruling

    def measure(
        self, rule: Rule, hits: Sequence[Statement], entries: Sequence[Statement] = ()
    ) -> Ruling | None:
        """A cover page overrules the standard terms. None where neither gives the term."""
        terms = [
            t
            for entry in entries
            for t in read_terms(rule, entry, self.search.sides, labelled=True)
        ]
        terms = terms or [term for hit in hits for term in read_terms(rule, hit, self.search.sides)]
        if not terms:
            return None
        if rule.pattern.counts != "first":
            pick = min if rule.pattern.counts == "shortest" else max
            terms = [pick(terms, key=lambda term: term.size)]
        others = [hit for hit in hits if not hit.span.overlaps(terms[0].statement.span)]
        if terms[0].meets and (clash := next((t for t in terms if t.meets is False), None)):
            summary = f"The contract gives both {terms[0].value} and {clash.value}."
            return in_doubt(summary, [*dict.fromkeys([clash.statement, terms[0].statement])], clash)
        return _by_term(rule, terms[0], others[:1] if terms[0].statement in entries else ())

    def _by_patterns(self, rule: Rule) -> Ruling | None:
        """The first case that the contract has decides, unless its term cannot be read."""
        statements, labels = self.search.statements, rule.pattern.labels
        entries = statements.entries(labels) if labels else []
        unread: list[Statement] = []
        for case in rule.pattern.case:
            hits = statements.matching(self.search.index, case.when)
            if case.then == "found" and has_term(rule):
                entries = list(dict.fromkeys([*entries, *self._definitions(rule, hits)]))
                if ruling := self.measure(rule, hits, entries):
                    return ruling
                if blank := [s for s in (*entries, *hits[:1]) if is_unfilled(s)]:
                    return in_doubt("The value is blank or withheld.", blank)
                unread += hits
            elif hits and case.then == "found" and rule.position.must_include:
                return self._by_elements(rule, [*hits, *entries])
            elif hits:
                return _by_case(rule, case, hits)
        return (
            in_doubt(
                "The clause is there, but its term is not stated in a form that could be read.",
                unread,
            )
            if unread
            else None
        )

    def _definitions(self, rule: Rule, hits: Sequence[Statement]) -> list[Statement]:
        """What defines the period, where a clause says "within the Notice Period"."""
        statements, sides = self.search.statements, self.search.sides
        return [
            entry
            for hit in (hits if rule.pattern.period else ())
            for words, entry in statements.periods_named(sides.words(f"{hit.lead} {hit.text}"))
            if rule.pattern.period[0].matches(words) and not entry.span.overlaps(hit.span)
        ]

    def _by_elements(self, rule: Rule, hits: Sequence[Statement]) -> Ruling:
        """What falls short here may be made up in a document that the contract refers to."""
        term = read_elements(rule, hits, self.search.sides)
        for case in () if term.meets else rule.pattern.case:
            if case.then == "unclear" and (
                found := self.search.statements.matching(self.search.index, case.when)
            ):
                return in_doubt(case.says, found, term)
        return replace(_by_term(rule, term, hits), keep=True)

    def _by_model(self, rule: Rule) -> Ruling | None:
        opinion = self.search.opinion(rule.pattern)
        if opinion and opinion.entailed >= SURE and not rule.position.threshold:
            return replace(_present(rule, [opinion.evidence]), confidence=opinion.entailed)
        if opinion and opinion.contradicted >= CONTRADICTED and rule.pattern.contradiction:
            ruling = _contrary(rule, rule.pattern.contradiction, [opinion.evidence])
            return replace(ruling, confidence=opinion.contradicted, keep=True)
        return None

    def _not_found(self, rule: Rule) -> Ruling:
        position = rule.position
        indifferent = position.expect == "allowed" and not position.threshold
        if leads := self.search.leads(rule.pattern):
            if indifferent:
                return Ruling(Outcome.COMPLIANT, "The playbook accepts it either way.", leads[:1])
            return in_doubt("No clear clause was found, but this wording may bear on it.", leads)
        if position.expect == "required":
            return Ruling(Outcome.MISSING, "Two searches of the whole text found no such clause.")
        wish = "prohibits it" if position.expect == "prohibited" else "does not require it"
        return Ruling(Outcome.COMPLIANT, f"Two searches found no such clause. The playbook {wish}.")

    def _with_caveats(self, rule: Rule, ruling: Ruling) -> Ruling:
        """A clause is compliant only on wording that none of its caveats matches."""
        caveats, words = rule.pattern.caveats.items(), self.search.sides.words
        doubts = {
            quote: says
            for quote in ruling.quotes
            for says, query in caveats
            if query.matches(words(f"{quote.lead} {quote.text}"), quote.heading)
        }
        sound = [quote for quote in ruling.quotes if quote not in doubts]
        if not sound or (ruling.term and ruling.term.statement in doubts):
            return in_doubt(doubts[ruling.quotes[0]], ruling.quotes, ruling.term)
        return replace(ruling, quotes=sound)

    def _confirmed(self, rule: Rule, ruling: Ruling) -> Ruling:
        """A violation stands only if the second search finds nothing that would cure it."""
        seen, known = list(ruling.quotes), set(ruling.quotes)
        leads = [lead for lead in self.search.leads(rule.pattern) if lead not in known]
        cures: list[Statement] = []
        if rule.position.must_include:
            cures = (
                leads
                if leads and read_elements(rule, seen + leads, self.search.sides).meets
                else []
            )
        elif has_term(rule) and (rule.pattern.counts == "shortest" or not ruling.term):
            cures = [
                s for s in leads if any(t.meets for t in read_terms(rule, s, self.search.sides))
            ]
        elif rule.position.expect == "required" and not ruling.term:
            again = set(self.search.statements.matching(self.search.index, rule.pattern.again))
            cures = [lead for lead in leads if lead in again]
        if not cures:
            return ruling
        return in_doubt(
            f"{ruling.summary} Other wording may cure that.", [seen[0], *cures], ruling.term
        )


def _by_term(rule: Rule, term: Term, more: Sequence[Statement]) -> Ruling:
    quotes = [term.statement, *more]
    reads = (
        f"It includes {term.value}"
        if term.kind == "includes"
        else f"The {term.kind} is {term.value}"
    )
    if term.meets is None:
        doubt = term.doubt or f"that cannot be compared with {rule.position.threshold}"
        return in_doubt(
            f"{reads}, but {doubt}." if reads.lower() != doubt else f"{reads}.", quotes, term
        )
    outcome = Outcome.COMPLIANT if term.meets else Outcome.VIOLATION
    return Ruling(
        outcome, f"{reads}; the playbook asks for {rule.position.threshold}.", quotes, term
    )


def _by_case(rule: Rule, case: Case, hits: Sequence[Statement]) -> Ruling:
    if case.then == "unclear":
        return in_doubt(case.says, hits)
    if case.then == "contrary":
        return replace(_contrary(rule, case.says, hits), keep=case.keep)
    return replace(_present(rule, hits), summary=case.says) if case.says else _present(rule, hits)


def _present(rule: Rule, quotes: Sequence[Statement]) -> Ruling:
    if rule.position.expect == "prohibited":
        return Ruling(
            Outcome.VIOLATION, "The contract has it, and the playbook prohibits it.", quotes
        )
    return Ruling(Outcome.COMPLIANT, "The contract has it.", quotes)


def _contrary(rule: Rule, says: str, quotes: Sequence[Statement]) -> Ruling:
    position = rule.position
    matters = position.expect == "required" or position.threshold
    return Ruling(Outcome.VIOLATION if matters else Outcome.COMPLIANT, says, quotes)
