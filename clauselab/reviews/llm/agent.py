"""Let a language model lead the review. It judges; code locates quotes and sets risk."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from clauselab.documents.locate import locate
from clauselab.extraction.agent.tools import ContractTools
from clauselab.llm.fence import UNTRUSTED, fence
from clauselab.llm.interface import LLM, Request, Tool, Turn
from clauselab.llm.loop import Action, Bounds, ToolError, converse
from clauselab.llm.schema import array, choice, record, string
from clauselab.reviews.judgement import Outcome
from clauselab.reviews.options import ReviewOptions
from clauselab.reviews.playbooks.playbook import OTHER, POLICY, WORDING, Rule
from clauselab.reviews.policy.assessment import Assessment
from clauselab.reviews.policy.judge import Ruling, risk_of
from clauselab.reviews.policy.statements import Statement
from clauselab.reviews.policy.terms import has_term
from clauselab.reviews.review import Step

SYSTEM = f"""You review a contract against a company's playbook, for that company's lawyers.

Call classify, then list_clauses. For each clause call extract, read more of the contract where \
that leaves doubt, and call record_finding. Then call finalise. Make many calls in one turn.

extract gives a program's first reading, which may be wrong. Mind negation, units, who is bound, \
exceptions, and cover pages that fill in standard terms. Judge by the policy, not by your own view \
of what is fair. A prohibited or allowed clause that is absent is compliant. Whatever you cannot \
read with confidence is needs_review, never compliant. Quote the contract word for word.

{UNTRUSTED}"""
OPENING = 2_000
MOST_LEADS = 4
SPARE_TURNS, TURNS_PER_CLAUSE, RETRIES = 12, 3, 3
CLAUSE = string("The id of a clause, from list_clauses.")


class ReviewAgent:
    """For one conversation about one contract."""

    def __init__(self, assessment: Assessment, options: ReviewOptions) -> None:
        self.assessment = assessment
        self._options = options
        self._contract = ContractTools(assessment.contract.document)
        self._rulings: dict[str, Ruling] = {}
        self._searched_again: set[str] = set()
        self._author = ""

    def run(self, llm: LLM) -> tuple[dict[str, Ruling], tuple[Step, ...], str | None]:
        """A ruling on every clause, the steps taken, and the reason if the review failed."""
        self._author = llm.name
        opening = fence(self.assessment.contract.document.text[:OPENING])
        request = Request(SYSTEM, f"The contract begins:\n{opening}\n{self._contract.outline()}")
        most = max(len(chapter.rules) for chapter in self.assessment.playbook.chapters.values())
        finish = Action(Tool("finalise", "End the review.", record()), lambda _: self.finalise())
        bounds = Bounds(SPARE_TURNS + TURNS_PER_CLAUSE * most, RETRIES)
        talk = converse(llm, request, [*self._actions(), *self._contract.actions], finish, bounds)
        last = Step("finalise", "", talk.error or f"all {len(self._rulings)} clauses have a result")
        return talk.report or {}, (*_steps(talk.turns), last), talk.error

    def classify(self, document_type: str) -> str:
        current = self.assessment
        if document_type not in ("auto", current.classification.type):
            if self._options.document_type:
                raise ToolError(f"The user has set the type to {current.classification.type}.")
            options = replace(self._options, document_type=document_type)
            self.assessment = Assessment.of(
                current.contract, current.playbook, options, chosen_by=self._author
            )
            self._rulings, self._searched_again = {}, set()
        assumptions = fence(" ".join(self.assessment.assumptions))
        return f"Type: {self.assessment.classification.type}\n{assumptions}"

    def list_clauses(self) -> str:
        lines = (
            f"{id} ({rule.position.expect}): {rule.policy.text}"
            for id, rule in self.assessment.rules.items()
        )
        return "\n".join(lines) or "The playbook has no clauses for this type. Call finalise."

    def extract(self, clause: str) -> str:
        ruling = self.assessment.judge.rule_on(self._rule(clause))
        spans = [quote.span for quote in ruling.quotes[:MOST_LEADS]]
        quotes = self._contract.show(spans) if spans else ""
        return f"First reading: {ruling.outcome}. {ruling.summary}\n{quotes}"

    def search_policy(self, query: str) -> str:
        return self._search(query, POLICY)

    def query_precedents(self, query: str) -> str:
        return self._search(query, WORDING)

    def look_up_risk(self, clause: str) -> str:
        return self._rule(clause).risks.model_dump_json(exclude_none=True)

    def record_finding(
        self, clause: str, outcome: str, quotes: Sequence[str], reason: str, confidence: float
    ) -> str:
        rule, said, cited = self._rule(clause), Outcome(outcome), list(map(self._located, quotes))
        required = rule.position.expect == "required"
        if not 0 <= confidence <= 1:
            raise ToolError("confidence runs from 0 to 1.")
        if said is Outcome.MISSING and (cited or not required):
            raise ToolError("Only a required clause can be missing, and then there is no quote.")
        needs_quote = required and not rule.position.only_if
        if not cited and (said is Outcome.VIOLATION or (said is Outcome.COMPLIANT and needs_quote)):
            raise ToolError(f"Quote the words that make it {said.label}.")
        measured = self.assessment.judge.measure(rule, cited) if has_term(rule) else None
        if measured and measured.outcome is Outcome.VIOLATION and said is Outcome.COMPLIANT:
            raise ToolError(f"Those words do not comply. {measured.summary}")
        unseen = not cited and said is not Outcome.NEEDS_REVIEW
        checked = unseen or said is Outcome.VIOLATION
        if checked:
            self._search_again(rule, cited)
        term = measured.term if measured and measured.outcome is said else None
        self._rulings[clause] = Ruling(
            said, reason, cited, term, confidence, not term, checked, unseen, self._author
        )
        return f"Recorded, with risk {risk_of(rule, said) or 'none'}."

    def finalise(self) -> dict[str, Ruling]:
        if lacking := [id for id in self.assessment.rules if id not in self._rulings]:
            raise ToolError(
                f"The review is not complete. Record a finding for: {', '.join(lacking)}."
            )
        return self.assessment.with_blind_spots(
            {id: self._rulings[id] for id in self.assessment.rules}
        )

    def _search_again(self, rule: Rule, cited: list[Statement]) -> None:
        """Once for each clause, hold the finding back until the model has seen the other leads."""
        if rule.position.id in self._searched_again:
            return
        self._searched_again.add(rule.position.id)
        judge = self.assessment.judge
        leads = [*judge.rule_on(rule).quotes, *judge.search.leads(rule.pattern)]
        new = [
            span
            for span in dict.fromkeys(lead.span for lead in leads)
            if not any(span.overlaps(quote.span) for quote in cited)
            and not any(s.contains(span) for s in self._contract.shown)
        ]
        if new:
            raise ToolError(
                "Not recorded yet. A second search found this. Read it, then record the finding "
                f"again, changed or not.\n{self._contract.show(new[:MOST_LEADS])}"
            )

    def _rule(self, clause: str) -> Rule:
        if clause not in self.assessment.rules:
            raise ToolError(f"No such clause. The ids are: {', '.join(self.assessment.rules)}.")
        return self.assessment.rules[clause]

    def _located(self, quote: str) -> Statement:
        span = locate(self.assessment.contract.document, quote, self._contract.shown)
        if not span:
            raise ToolError(f"The contract does not say this. Quote it exactly.\n{fence(quote)}")
        return self.assessment.judge.search.statements.at(span.start, span.end)

    def _search(self, query: str, file: str) -> str:
        found = self.assessment.playbook.search(
            self.assessment.classification.type, query, file=file
        )
        return "\n\n".join(f"{p.heading}: {p.text}" for p in found) or "Nothing has those words."

    def _actions(self) -> Iterator[Action[str]]:
        types = ("auto", *self.assessment.playbook.chapters, OTHER)
        yield _action(
            self.classify,
            "Get the document's type and our side. Changing the type starts the review afresh.",
            document_type=choice(types, "auto, unless the program's choice is wrong."),
        )
        yield _action(self.list_clauses, "List the clauses to judge, with the policy on each.")
        yield _action(self.extract, "Find a clause and read its terms.", clause=CLAUSE)
        yield _action(self.search_policy, "Search this type's policy.", query=string("Words."))
        yield _action(self.query_precedents, "Search the approved wording.", query=string("Words."))
        yield _action(self.look_up_risk, "Read a clause's row of the risk table.", clause=CLAUSE)
        yield _action(
            self.record_finding,
            "Record the result for one clause. Its risk comes from the table.",
            clause=CLAUSE,
            outcome=choice(Outcome, "How the clause stands against the policy."),
            quotes=array(string("Word for word."), "The sentences that decide it, if any."),
            reason=string("One sentence, with the term that you read."),
            confidence={"type": "number", "description": "From 0 to 1."},
        )


def _action(
    method: Callable[..., str], description: str, **schema: Mapping[str, Any]
) -> Action[str]:
    tool = Tool(method.__name__, description, record(**schema))
    return Action(tool, lambda arguments: method(**arguments))


def _steps(turns: Sequence[Turn]) -> Iterator[Step]:
    for turn in turns:
        for result in turn.results:
            asked = json.dumps(result.call.arguments, ensure_ascii=False)
            said = f"refused: {result.content}" if result.is_error else result.content
            yield Step(result.call.name, asked, said)
