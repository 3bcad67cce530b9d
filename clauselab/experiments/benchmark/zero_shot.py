"""Ask a language model YES or NO: one clause type at a time, chunk by chunk, until a YES."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Clause, Status
from clauselab.documents.document import Document, Span
from clauselab.extraction.recipe import Reading
from clauselab.llm.fence import UNTRUSTED, fence
from clauselab.llm.interface import LLM, LLMError, Reply, Request, Usage

SYSTEM = (
    "You review commercial contracts. You are shown part of one, and asked whether that part "
    f"holds a clause of a given type. Answer with one word: YES or NO.\n{UNTRUSTED}"
)
ANSWER = re.compile(
    r"""
    \W* (?: answer \W+ )?                   # "**Answer:** "
    (yes | no)
    (?= [*_`"']* [^\S\n]* (?: $ | [\n.,;:!(–—] | -\s ) )   # "No." but not "No idea"
    """,
    re.VERBOSE | re.IGNORECASE,
)
REPLY_TOKENS = 2048
"""One word is asked for, but a model's thinking counts too."""


@dataclass(frozen=True)
class ZeroShot:
    chunk_characters: int
    chunk_overlap: int

    def chunks(self, document: Document) -> list[Span]:
        size, length = self.chunk_characters, len(document.text)
        starts = range(0, max(length - self.chunk_overlap, 1), size - self.chunk_overlap)
        return [document.span(start, min(start + size, length)) for start in starts]

    def read(self, document: Document, clauses: Sequence[ClauseType], llm: LLM) -> Reading:
        """A call that fails before a YES leaves its clause type unknown."""
        verdicts, usage, errors = {}, Usage(), []
        for clause in clauses:
            status = Status.ABSENT
            for chunk in self.chunks(document):
                try:
                    reply = llm.complete(question(chunk, clause))
                    found = _says_yes(reply)
                except LLMError as error:
                    usage, status = usage + error.usage, Status.UNKNOWN
                    errors.append(str(error))
                    break
                usage += reply.usage
                if found:
                    status = Status.FOUND
                    break
            verdicts[clause.name] = Clause(status)
        return Reading(verdicts, usage, tuple(dict.fromkeys(errors)))


def question(chunk: Span, clause: ClauseType) -> Request:
    prompt = (
        f"{fence(chunk.text)}\n\nClause type: {clause.name}. {clause.description}\n"
        "Does the text above hold such a clause? Answer YES or NO."
    )
    return Request(SYSTEM, prompt, max_tokens=REPLY_TOKENS, effort="low")


def _says_yes(reply: Reply) -> bool:
    if not (match := ANSWER.match(reply.text.rpartition("</think>")[2])):
        raise LLMError("the reply is neither YES nor NO", reply.usage)
    return match[1].lower() == "yes"
