"""Let a model look for a clause with tools, and hold its report to the contract's words."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.contract.quotes import with_quotes
from clauselab.documents.document import Document, Span
from clauselab.documents.locate import locate
from clauselab.extraction.agent.tools import ContractTools
from clauselab.extraction.cascade.opinions import ODDS, reweighed
from clauselab.extraction.labelled_examples import LabelledExamples
from clauselab.extraction.readers import BuiltinReader
from clauselab.extraction.recipe import Models, Reading, Stage
from clauselab.extraction.selectors import with_context
from clauselab.llm.fence import UNTRUSTED, fence
from clauselab.llm.interface import LLM, Request, Tool, Usage
from clauselab.llm.loop import Action, Bounds, ToolError, converse
from clauselab.llm.schema import array, record

SYSTEM = f"""\
You find one type of clause in a contract for a lawyer. You are given the contract's headings and a
first reader's leads, which may be wrong or incomplete. Search in more than one wording, read the
sections that matter, and follow a defined term or a cross-reference where the meaning depends on
it. Then call report.
Quote every sentence that is such a clause, character for character and without its label. Where the
clause is a name, a title or a date, quote only that. Do not paraphrase, shorten or join sentences.
Report that there is none only after you have searched for it.
{UNTRUSTED}"""
REPORT = Tool(
    "report",
    "Say whether the contract has the clause, and quote it. This ends the search.",
    record(
        found={"type": "boolean", "description": "Whether the contract has the clause."},
        quotes=array({"type": "string"}, "The clause, word for word; empty if there is none."),
    ),
)
MOST_LEADS = 3
EVEN_ONCE_PICKED = 1 / (1 + ODDS)
"""The least confidence that a quote starts from, so that none ends below a half."""


@dataclass(frozen=True)
class AgentReader:
    """It may read any part of the contract. With no language model, the built-in one answers."""

    stage: Stage = Stage.ENCODER
    corrections: LabelledExamples = field(default_factory=LabelledExamples)
    bounds: Bounds = field(default_factory=Bounds)

    def read(
        self,
        document: Document,
        clauses: Sequence[ClauseType],
        excerpts: Sequence[Span],
        models: Models,
    ) -> Reading:
        first = BuiltinReader(self.stage).read(document, clauses, excerpts, models)
        if models.llm is None:
            return first
        leads = self.corrections.with_lookalikes(document, first.clauses)
        each = [self._hunt(document, type_, leads[type_.name], models.llm) for type_ in clauses]
        return Reading(
            {name: clause for reading in each for name, clause in reading.clauses.items()},
            sum((reading.usage for reading in each), Usage()),
            errors=tuple(error for reading in each for error in reading.errors),
            unlocated=tuple(quote for reading in each for quote in reading.unlocated),
            replies=tuple(reply for reading in each for reply in reading.replies),
        )

    def _hunt(self, document: Document, type_: ClauseType, first: Clause, llm: LLM) -> Reading:
        tools = ContractTools(document)
        prompt = [tools.outline(), self.corrections.brief(type_, first)]
        if leads := [*dict.fromkeys(with_context(q, 0) for q in first.candidates[:MOST_LEADS])]:
            prompt.append(f"The first reader's leads:\n{tools.show(leads)}")
        check = _ReportCheck(document, tools)
        request = Request(SYSTEM, "\n\n".join(prompt))
        talk = converse(llm, request, tools.actions, Action(REPORT, check), self.bounds)
        calls = (call for turn in talk.turns for call in turn.reply.tool_calls)
        return Reading(
            {type_.name: _verdict(talk.report, first)},
            talk.usage,
            errors=(talk.error,) if talk.error else (),
            unlocated=tuple(dict.fromkeys(check.unlocated)) if talk.error else (),
            replies=tuple(f"{call.name} {json.dumps(call.arguments)}" for call in calls),
        )


@dataclass(frozen=True)
class _ReportCheck:
    document: Document
    tools: ContractTools
    unlocated: list[str] = field(default_factory=list)

    def __call__(self, report: Mapping[str, Any]) -> list[Span]:
        quotes = [quote for quote in report["quotes"] if quote.strip()]
        if report["found"] != bool(quotes):
            raise ToolError("Give quotes if the clause is found, and none if it is not.")
        if not quotes and not self.tools.uses:
            raise ToolError("Search the contract before you report that the clause is not there.")
        located = {quote: locate(self.document, quote, self.tools.shown) for quote in quotes}
        if missing := [quote for quote, span in located.items() if span is None]:
            self.unlocated.extend(missing)
            raise ToolError(
                "The contract does not have these words:\n"
                + fence("\n".join(missing))
                + "\nReport again, and copy each quote exactly from what you have read."
            )
        return [span for span in located.values() if span]


def _verdict(spans: Sequence[Span] | None, first: Clause) -> Clause:
    """A located quote is found. A denial of what the built-in model found is only unsure."""
    if spans is None:
        return Clause(Status.UNKNOWN)
    if not spans:
        disputed = first.status is Status.FOUND
        return replace(first, status=Status.UNSURE) if disputed else Clause(Status.ABSENT)
    quotes = []
    for span in spans:
        priors = [EVEN_ONCE_PICKED, *(q.confidence for q in first.candidates if q.overlaps(span))]
        quotes.append(reweighed(Quote(span.document, span.start, span.end, max(priors)), ODDS))
    shown = with_quotes(Clause(Status.FOUND), *quotes).spans
    return Clause(Status.FOUND, shown, candidates=shown)
