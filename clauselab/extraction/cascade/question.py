"""Put numbered passages to a language model, and read its answer back as spans."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from clauselab.contract.quotes import words
from clauselab.documents.document import Span
from clauselab.documents.locate import locate
from clauselab.documents.text import tidy
from clauselab.extraction.cascade.opinions import Opinion
from clauselab.extraction.cascade.routing import Route
from clauselab.llm.fence import UNTRUSTED, fence
from clauselab.llm.interface import Request
from clauselab.llm.schema import array, choice, record

SYSTEM = f"""\
You review a contract for a lawyer. A first reader has settled what it is sure of, and sends you the
passages that it is in doubt about, numbered, with the clause types that are still open.
Give one answer for every clause type listed. In `passages`, put the number of each passage that is
such a clause, or part of one. The first reader's candidates are a guide: many are wrong, and any
passage may be chosen. A heading, a cross-reference or a passing mention is not a clause. Where no
passage is one, leave both lists empty.
Use `quotes` only where the clause is a name, a title, a date or a small part of a long passage.
Copy those words character for character.
{UNTRUSTED}"""
MOST_SUGGESTIONS = 8


def question(route: Route, briefs: Mapping[str, str]) -> Request:
    """`briefs` say what each clause type is."""
    types = (
        f"{briefs[name]}\nCandidates: {_suggestions(doubt.candidates, route.passages)}"
        for name, doubt in route.doubts.items()
    )
    passages = fence("\n".join(_numbered(route.passages)).strip())
    answer = record(
        clause=choice(route.doubts, "The clause type."),
        passages=array({"type": "integer"}, "The numbers of the passages that are this clause."),
        quotes=array({"type": "string"}, "Exact words, where a whole passage is too much."),
    )
    return Request(
        SYSTEM,
        "\n\n".join(["# Passages", passages, "# Clause types", *types]),
        schema=record(answers=array(answer, "One for each clause type.")),
    )


def opinions(data: Any, passages: Sequence[Span]) -> dict[str, Opinion]:
    """By clause type. One that the reply skips, or answers with a wrong number, has no entry."""
    numbers, quotes = defaultdict[str, set[int]](set), defaultdict[str, list[str]](list)
    for answer in data["answers"]:
        numbers[answer["clause"]].update(answer["passages"])
        quotes[answer["clause"]] += filter(str.strip, answer["quotes"])
    return {
        name: _opinion([passages[number - 1] for number in sorted(chosen)], quotes[name], passages)
        for name, chosen in numbers.items()
        if all(1 <= number <= len(passages) for number in chosen)
    }


def _opinion(chosen: Sequence[Span], quotes: Sequence[str], passages: Sequence[Span]) -> Opinion:
    """A quote narrows the chosen passage that it stands in."""
    located = {quote: locate(passages[0].document, quote, chosen or passages) for quote in quotes}
    spans = [span for span in located.values() if span]
    whole = [passage for passage in chosen if not any(map(passage.overlaps, spans))]
    return Opinion((*whole, *spans), tuple(quote for quote in located if not located[quote]))


def _numbered(passages: Sequence[Span]) -> Iterator[str]:
    """A line each, so that no text in a contract can pass for a passage's number."""
    section = None
    for number, passage in enumerate(passages, 1):
        if section != (section := passage.document.section_at(passage.start)):
            yield f"\n§ {section.number}" if section.number else ""
        yield f"[{number}] {tidy(words(passage))}"


def _suggestions(candidates: Sequence[Span], passages: Sequence[Span]) -> str:
    numbers = dict.fromkeys(
        str(number)
        for candidate in candidates[:MOST_SUGGESTIONS]
        for number, passage in enumerate(passages, 1)
        if passage.overlaps(candidate)
    )
    return ", ".join(numbers) or "none"
