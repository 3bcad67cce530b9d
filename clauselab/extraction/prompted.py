"""Readers that ask a language model for one clause, in one call, with a phase's own prompt."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Document, Span
from clauselab.documents.locate import locate
from clauselab.errors import UsageError
from clauselab.extraction.readers import join_spans
from clauselab.extraction.recipe import Models, Reading
from clauselab.llm.fence import UNTRUSTED, fence
from clauselab.llm.interface import LLMError, Reply, Request, Tool

REPORT = {
    "type": "object",
    "properties": {
        "found": {"type": "boolean", "description": "Whether the text holds the clause."},
        "clause_text": {
            "type": "string",
            "description": "The clause, word for word; empty where it was not found.",
        },
    },
    "required": ["found", "clause_text"],
    "additionalProperties": False,
}


@dataclass(frozen=True)
class PromptedReader(ABC):
    """Send the excerpts, take one quote from the reply, and locate it in the contract."""

    prompt: str

    @abstractmethod
    def request(self, system: str, excerpts: str) -> Request: ...

    @abstractmethod
    def quote(self, reply: Reply) -> str | None:
        """What the model quotes; None where it says that the clause is absent."""

    def read(
        self,
        document: Document,
        clauses: Sequence[ClauseType],
        excerpts: Sequence[Span],
        models: Models,
    ) -> Reading:
        if len(clauses) != 1 or models.llm is None:
            raise UsageError(f"{type(self).__name__} needs a language model and one clause type")
        name = clauses[0].name
        if not excerpts:  # The selector searched the whole contract, and saw no sign of it.
            return Reading({name: Clause(Status.ABSENT)})
        sent = join_spans(excerpts)
        fenced = "\n\n".join(fence(span.text.strip()) for span in sent)
        try:
            reply = models.llm.complete(self.request(f"{self.prompt}\n{UNTRUSTED}", fenced))
            quote = self.quote(reply)
            if quote is not None and not quote.strip():
                raise LLMError("the reply neither quotes the clause nor denies it", reply.usage)
        except LLMError as error:
            return Reading({name: Clause(Status.UNKNOWN)}, error.usage, errors=(str(error),))
        said = (reply.text, *(str(dict(call.arguments)) for call in reply.tool_calls))
        replies = tuple(filter(None, said))
        if quote is None:
            return Reading({name: Clause(Status.ABSENT)}, reply.usage, replies=replies)
        span = locate(document, quote, within=sent)
        if span is None:
            return Reading({name: Clause(Status.UNSURE)}, reply.usage, (), (quote,), replies)
        found = Clause(Status.FOUND, (Quote(document, span.start, span.end, confidence=1.0),))
        return Reading({name: found}, reply.usage, replies=replies)


@dataclass(frozen=True)
class FreeTextReader(PromptedReader):
    """The whole reply is the quote."""

    sentinel: str | None = None
    """The one word that the prompt asks for where the clause is absent."""

    def request(self, system: str, excerpts: str) -> Request:
        return Request(system, excerpts)

    def quote(self, reply: Reply) -> str | None:
        bare = reply.text.strip(" \n.*`\"'").casefold()
        return None if self.sentinel and bare == self.sentinel.casefold() else reply.text


@dataclass(frozen=True)
class ToolReader(PromptedReader):
    """The model must call `tool(found, clause_text)`. A reply without that call is an error."""

    tool: str

    def request(self, system: str, excerpts: str) -> Request:
        tool = Tool(self.tool, "Report whether the clause is there, and quote it.", REPORT)
        return Request(system, excerpts, tools=(tool,), required_tool=self.tool)

    def quote(self, reply: Reply) -> str | None:
        report = next(call.arguments for call in reply.tool_calls if call.name == self.tool)
        return str(report["clause_text"]) if report["found"] else None
