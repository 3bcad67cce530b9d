"""Terms with two definitions, and a contract with two titles."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from clauselab.contract.contract import Contract
from clauselab.contract.glossary import Definition
from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.words import key_of, stems
from clauselab.reviews.checks.candidate import Candidate, Fix

_LOCAL = re.compile(
    r"\b(?:purposes? of|as used in|in this (?:section|clause|article)|with respect to)\b"
)
_NAME = r"(?:[A-Z][\w&/-]*,? (?:(?:and|of|&) )?){1,7}?(?:AGREEMENT|Agreement|CONTRACT|Contract)\b"
_CALLS_ITSELF = re.compile(rf"\b(?:This|THIS) (?P<name>{_NAME})")
_TITLE = re.compile(rf"(?m)^[ \t]?(?P<name>{_NAME})[ \t]?$")
_OPENING = 1500


def check(contract: Contract) -> Iterator[Candidate]:
    outline, glossary = contract.outline, contract.glossary
    yield from _two_titles(outline.clean)
    twice: list[tuple[Definition, Definition]] = []
    for found in glossary.definitions.values():
        entries = [d for d in found if d.form == "means" and _is_entry(outline.clean, d)]
        pairs = (pair for pair in pairwise(entries) if pair[0].term == pair[1].term)
        twice += islice(pairs, 1)
    for first, second in twice:
        meanings = [stems(_meaning(outline.clean, each)) for each in (first, second)]
        same = len(meanings[0] & meanings[1]) >= 0.8 * max(map(len, meanings))
        parts = {outline.part_at(each.where.start) for each in (first, second)}
        yield Candidate(
            "defined-twice",
            f'"{first.term}" is defined twice',
            tuple(outline.clean.sentence_at(each.where.start) for each in (second, first)),
            0.8 if len(parts) == 1 and not (same or contract.is_dependent) else 0.3,
            1 / len(twice) ** 2,
            "The two say much the same." if same else "The two definitions differ.",
        )


def _is_entry(clean: CleanText, definition: Definition) -> bool:
    """Whether it opens its sentence, as one for a single clause or a single case does not."""
    start = clean.sentence_at(definition.where.start).start
    lead = clean.lower[start : definition.where.start].strip(" \"'")
    local = _LOCAL.search(clean.lower, start, definition.where.end + 40)
    return definition.term[0].isupper() and lead in ("", "the term", "the") and not local


def _meaning(clean: CleanText, definition: Definition) -> str:
    return clean.text[definition.where.end : clean.sentence_at(definition.where.start).end]


def _two_titles(clean: CleanText) -> Iterator[Candidate]:
    own = _CALLS_ITSELF.search(clean.text, 0, _OPENING)
    titles = list(_TITLE.finditer(clean.lines, 0, own.start())) if own else []
    if not own or not titles:
        return
    title, called = titles[-1], stems(own["name"])
    respelt = key_of(title["name"]) == key_of(own["name"])
    if stems(title["name"]) - called and called - stems(clean.text[: own.start()]) and not respelt:
        where = Stretch(*own.span("name"))
        spelt = title["name"] if own["name"].isupper() else title["name"].title()
        yield Candidate(
            "two-titles",
            f'The contract is headed "{title["name"]}" but calls itself "{own["name"]}"',
            (where, Stretch(*title.span("name"))),
            0.9,
            1 / len(titles),
            fix=Fix(where, spelt),
        )
