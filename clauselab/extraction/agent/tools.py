"""The tools with which a model reads a contract. Whatever they return of it is fenced."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from clauselab.contract.quotes import words
from clauselab.documents.document import Document, Span
from clauselab.documents.text import tidy
from clauselab.extraction.agent.navigation import Navigator
from clauselab.llm.fence import fence
from clauselab.llm.interface import Tool
from clauselab.llm.loop import Action, ToolError
from clauselab.llm.schema import record, string

MOST_CHARACTERS = 6_000
"""In one tool's result."""
MOST_HITS = 8


class ContractTools:
    """For one conversation: it remembers what the model has been shown."""

    def __init__(self, document: Document) -> None:
        self.shown: list[Span] = []
        self.uses = 0
        self._navigator = Navigator(document)

    @property
    def actions(self) -> tuple[Action[str], ...]:
        part = {"type": "integer", "description": "A number from a label such as [part 12]."}
        return (
            self._action(
                self.search,
                "Find the sentences that best match some words.",
                query=string("Words that the clause might use, or an exact phrase."),
            ),
            self._action(self.read_section, "Read one part of the contract in full.", part=part),
            self._action(
                self.follow_reference,
                "Read the section that a cross-reference or a heading names.",
                reference=string('Such as "Section 9.2(b)", "Exhibit A" or "Indemnity".'),
            ),
            self._action(
                self.find_definition,
                "Find where the contract defines a term.",
                term=string('Such as "Confidential Information".'),
            ),
        )

    def search(self, query: str) -> str:
        hits = self._navigator.search(query)
        return self.show(hits[:MOST_HITS]) if hits else "No sentence has any of those words."

    def read_section(self, part: int) -> str:
        parts = self._navigator.parts
        if not 1 <= part <= len(parts):
            raise ToolError(f"The parts run from 1 to {len(parts)}.")
        return self.show([parts[part - 1]])

    def follow_reference(self, reference: str) -> str:
        if not (sections := self._navigator.referred_to(reference)):
            raise ToolError("No section has that number or heading. Try search.")
        return self.show([p for p in self._navigator.parts if any(map(p.overlaps, sections))])

    def find_definition(self, term: str) -> str:
        found = self._navigator.definitions(term)
        return self.show(found) if found else "No definition was found. Try search."

    def outline(self) -> str:
        """The headings, down to the depth that fits."""
        document, parts = self._navigator.document, self._navigator.parts
        headed = [s for s in document.sections if s.heading and not s.in_contents]
        for depth in (3, 2, 1):
            labels = (self._label(s.start) for s in headed if s.depth <= depth)
            if len(text := "\n".join(labels)) <= MOST_CHARACTERS:
                break
        headings = f" Its headings:\n{fence(text[:MOST_CHARACTERS])}" if text else ""
        return f"The contract has {len(parts)} parts.{headings}"

    def show(self, spans: Sequence[Span]) -> str:
        """As many of the spans as fit, each under its label, and where to read the rest."""
        blocks, room = list[str](), MOST_CHARACTERS
        for span in spans:
            text = tidy(words(span))[:MOST_CHARACTERS]
            if (room := room - len(text)) < 0:
                break
            blocks.append(f"{self._label(span.start)}\n{text}")
            self.shown.append(span)
        return fence("\n\n".join(blocks)) + self._more(spans[len(blocks) :])

    def _more(self, spans: Iterable[Span]) -> str:
        numbers = list(dict.fromkeys(str(self._number(span.start)) for span in spans))
        return f"\nThere is more in part {', '.join(numbers[:MOST_HITS])}." if numbers else ""

    def _number(self, offset: int) -> int:
        return bisect_right(self._navigator.parts, offset, key=lambda part: part.start)

    def _label(self, offset: int) -> str:
        section = self._navigator.document.section_at(offset)
        names = filter(None, (section.number, section.heading))
        return " ".join([f"[part {self._number(offset)}]", *names])

    def _action(
        self, method: Callable[..., str], description: str, **parameters: Mapping[str, Any]
    ) -> Action[str]:
        def run(arguments: Mapping[str, Any]) -> str:
            result = method(**arguments)
            self.uses += 1
            return result

        return Action(Tool(method.__name__, description, record(**parameters)), run)
