"""Decide how one clause stands. Whatever cannot be read with confidence needs review."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from clauselab.extraction.result import Passage
from clauselab.reviews.finding import Risk
from clauselab.reviews.judgement import Outcome
from clauselab.reviews.playbooks.playbook import Rule
from clauselab.reviews.playbooks.schema import Case
from clauselab.reviews.policy.second_search import SURE, SecondSearch
from clauselab.reviews.policy.statements import Statement, marked
from clauselab.reviews.policy.terms import (
    Term,
    contract_terms,
    has_term,
    is_unfilled,
    read_elements,
    read_terms,
)
from clauselab.reviews.review import Step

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
    steps: list[Step] = field(default_factory=list)
    """Each step is added as it is taken."""

    def rule_on(self, rule: Rule) -> Ruling:
        ruling = self._by_patterns(rule) or self._by_model(rule)
        if ruling is None:
            ruling = self._stated_elsewhere(rule) or self._not_found(rule)
            return replace(ruling, searched_again=True, unseen=not ruling.quotes)
        if ruling.outcome is Outcome.VIOLATION:
            return replace(self._confirmed(rule, ruling), searched_again=True)
        return self._with_caveats(rule, ruling) if ruling.outcome is Outcome.COMPLIANT else ruling

    def measure(
        self, rule: Rule, hits: Sequence[Statement], entries: Sequence[Statement] = ()
    ) -> Ruling | None:
        """A cover page overrules the standard terms. None where neither gives the term."""
        sides = self.search.sides
        terms = [term for entry in entries for term in read_terms(rule, entry, sides, True)]
        terms = terms or [term for hit in hits for term in read_terms(rule, hit, sides)]
        if terms and rule.pattern.counts != "first":
            pick = min if rule.pattern.counts == "shortest" else max
            terms = [pick(terms, key=lambda term: term.size)]
        return self._weigh(rule, terms, hits if terms and terms[0].statement in entries else ())

    def _weigh(self, rule: Rule, terms: Sequence[Term], more: Sequence[Statement]) -> Ruling | None:
        """The first term decides, unless the playbook would judge another one differently."""
        if not terms:
            return None
        first = terms[0]
        self._note("read_term", rule, "; ".join(term.value for term in terms))
        clashes = (t for t in terms if {first.meets, t.meets} == {True, False})
        if (clash := next(clashes, None)) and (first.meets or first.kind != "period"):
            summary = f"The contract gives both {first.value} and {clash.value}."
            return in_doubt(summary, [*dict.fromkeys([first.statement, clash.statement])], first)
        others = [hit for hit in more if not hit.span.overlaps(first.statement.span)]
        return _by_term(rule, first, others[:1])

    def _by_patterns(self, rule: Rule) -> Ruling | None:
        """The first case that the contract has decides, unless its term cannot be read."""
        statements, labels = self.search.statements, rule.pattern.labels
        entries = statements.entries(labels) if labels else []
        unread: list[Statement] = []
        for case in rule.pattern.case:
            hits = statements.matching(self.search.index, case.when)
            self._note("search", rule, _places(hits))
            if case.then == "found" and has_term(rule):
                if ruling := self._by_threshold(rule, hits, entries):
                    return ruling
                if blank := [s for s in (*entries, *hits[:1]) if is_unfilled(s)]:
                    return in_doubt("The value is blank or withheld.", blank)
                unread += hits
            elif hits and case.then == "found" and rule.position.must_include:
                return self._by_elements(rule, [*hits, *entries])
            elif hits:
                return _by_case(rule, case, hits)
        summary = "The clause is there, but its term is not stated in a form that could be read."
        return in_doubt(summary, unread) if unread else None

    def _by_threshold(
        self, rule: Rule, hits: Sequence[Statement], entries: Sequence[Statement]
    ) -> Ruling | None:
        """The contract's own law, cap and notice period are never read a second way."""
        terms = contract_terms(rule, self.search.statements)
        if terms is None:
            entries = list(dict.fromkeys([*entries, *self._definitions(rule, hits)]))
            return self.measure(rule, hits, entries)
        # A cap may be on our liability alone, and a notice may be to renew. The searches tell.
        applies = hits or entries or rule.position.approved_law
        return self._weigh(rule, terms, hits if entries else ()) if applies else None

    def _leads(self, rule: Rule) -> list[Statement]:
        leads = self.search.leads(rule.pattern)
        self._note("search_again", rule, _places(leads))
        return leads

    def _note(self, tool: str, rule: Rule, result: str) -> None:
        self.steps.append(Step(tool, rule.position.id, result))

    def _definitions(self, rule: Rule, hits: Sequence[Statement]) -> list[Statement]:
        """What defines the period, where a clause says "within the Notice Period"."""
        statements, sides = self.search.statements, self.search.sides
        return [
            entry
            for hit in (hits if rule.pattern.period else ())
            for words, entry in statements.periods_named(marked(f"{hit.lead} {hit.text}", sides))
            if rule.pattern.period[0].matches(words) and not entry.span.overlaps(hit.span)
        ]

    def _by_elements(self, rule: Rule, hits: Sequence[Statement]) -> Ruling:
        """What falls short here may be made up in a document that the contract refers to."""
        term = read_elements(rule, hits, self.search.statements.contract, self.search.sides)
        for case in () if term.meets else rule.pattern.case:
            if case.then == "unclear" and (
                found := self.search.statements.matching(self.search.index, case.when)
            ):
                return in_doubt(case.says, found, term)
        return replace(_by_term(rule, term, hits), keep=True)

    def _by_model(self, rule: Rule) -> Ruling | None:
        if opinion := self.search.opinion(rule.pattern):
            said = f"entailed {opinion.entailed:.2f}, contradicted {opinion.contradicted:.2f}"
            self._note("ask_nda_model", rule, said)
        if opinion and opinion.entailed >= SURE and not rule.position.threshold:
            return replace(_present(rule, [opinion.evidence]), confidence=opinion.entailed)
        if opinion and opinion.contradicted >= CONTRADICTED and rule.pattern.contradiction:
            ruling = _contrary(rule, rule.pattern.contradiction, [opinion.evidence])
            return replace(ruling, confidence=opinion.contradicted, keep=True)
        return None

    def _stated_elsewhere(self, rule: Rule) -> Ruling | None:
        """A cap that the contract has, in words that no search finds, is never missing."""
        terms = contract_terms(rule, self.search.statements) if rule.position.cap_at_least else None
        if not terms:
            return None
        summary = f"The cap is {terms[0].value}, but it is not clear whose liability it limits."
        return in_doubt(summary, [terms[0].statement], terms[0])

    def _not_found(self, rule: Rule) -> Ruling:
        position = rule.position
        indifferent = position.expect == "allowed" and not position.threshold
        if leads := self._leads(rule):
            if indifferent:
                return Ruling(Outcome.COMPLIANT, "The playbook accepts it either way.", leads[:1])
            return in_doubt("No clear clause was found, but this wording may bear on it.", leads)
        if position.expect == "required":
            return Ruling(Outcome.MISSING, "Two searches of the whole text found no such clause.")
        wish = "prohibits it" if position.expect == "prohibited" else "does not require it"
        return Ruling(Outcome.COMPLIANT, f"Two searches found no such clause. The playbook {wish}.")

    def _with_caveats(self, rule: Rule, ruling: Ruling) -> Ruling:
        """A clause is compliant only on wording that none of its caveats matches."""
        caveats, sides = rule.pattern.caveats.items(), self.search.sides
        doubts = {
            quote: says
            for quote in ruling.quotes
            for says, query in caveats
            if query.matches(marked(f"{quote.lead} {quote.text}", sides), quote.heading)
        }
        sound = [quote for quote in ruling.quotes if quote not in doubts]
        if not sound or (ruling.term and ruling.term.statement in doubts):
            return in_doubt(doubts[ruling.quotes[0]], ruling.quotes, ruling.term)
        return replace(ruling, quotes=sound)

    def _confirmed(self, rule: Rule, ruling: Ruling) -> Ruling:
        """A violation stands only if the second search finds nothing that would cure it."""
        seen, known = list(ruling.quotes), set(ruling.quotes)
        leads = [lead for lead in self._leads(rule) if lead not in known]
        contract = self.search.statements.contract
        cures: list[Statement] = []
        if rule.position.must_include:
            cures = (
                leads
                if leads and read_elements(rule, seen + leads, contract, self.search.sides).meets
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


def _places(statements: Sequence[Statement]) -> str:
    places = (Passage.of(each.span).place or f"offset {each.span.start}" for each in statements[:5])
    return "; ".join(dict.fromkeys(places)) or "nothing"
