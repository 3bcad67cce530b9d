"""Replacement wording that changes as little as it can."""

import re
from collections.abc import Mapping
from itertools import pairwise, takewhile

from clauselab.documents.document import Document
from clauselab.documents.sections import Section
from clauselab.documents.tokens import TOKEN
from clauselab.extraction.result import Passage
from clauselab.reviews.finding import Rewrite, point_after

SLOT = re.compile(r"\{([^{}]*)\}")
_ENDS_IN_PROSE = re.compile(r"\b[a-z]+\s[a-z]+\b[^\n]{0,50}[^\W\d]\)?[\"”]?\.[\"”]?\Z|[A-Z]{3}\.\Z")
_SIGNING = re.compile(
    r"""\bIN\s+WITNESS\b | (?i: \bin\s+witness\s+whereof | \[?signature\s+pages?\s+follow )
    | ^[^\S\n]*+ (?: By\s?: | Signed\b | SIGNED\b | /s/
                   | (?:Accepted|ACCEPTED|Agreed|AGREED)\b )""",
    re.VERBOSE | re.MULTILINE,
)


def fit_wording(wording: str, names: Mapping[str, str]) -> str:
    """Fill slots such as {customer} with the contract's own names, or else leave "[customer]"."""

    def fill(slot: re.Match[str]) -> str:
        name = names.get(slot[1], f"[{slot[1]}]")
        opens = not slot.start() or wording.endswith(". ", 0, slot.start())
        return name[0].upper() + name[1:] if opens and name.startswith("the ") else name

    return SLOT.sub(fill, wording)


def smallest_edit(
    document: Document, span: Passage, replacement: str, reason: str, comment: str
) -> Rewrite:
    """A rewrite that leaves alone the words with which both texts begin and end."""
    old, new = _pieces(span.text), _pieces(replacement)
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    start = span.start + len("".join(old[:head]))
    end = span.end - len("".join(old[len(old) - tail :]))
    where = (
        Passage.of(document.span(start, end))
        if start < end
        else span._replace(text="", start=start, end=start)
    )
    return Rewrite(where, "".join(new[head : len(new) - tail]), reason, comment)


def _pieces(text: str) -> list[str]:
    """The tokens, and the white space between them."""
    cuts = sorted({0, *(at for token in TOKEN.finditer(text) for at in token.span()), len(text)})
    return [text[start:end] for start, end in pairwise(cuts)]


def _shared(first: list[str], second: list[str]) -> int:
    """How many tokens two lists begin with, whatever their white space."""
    pairs = zip(first, second, strict=False)
    return len(list(takewhile(lambda pair: pair[0].strip() == pair[1].strip(), pairs)))


def insertion(document: Document, heading: str, wording: str, reason: str, comment: str) -> Rewrite:
    """A new paragraph after the last clause, ahead of any glossary, signatures and exhibits."""
    start, end = _last_clause(document)
    signing = _SIGNING.search(document.body, start or end // 2, end)
    limit = signing.start() if signing else end
    sentences = [s for s in document.sentences if start <= s.start and s.end <= limit]
    whole = [s for s in sentences if _ENDS_IN_PROSE.search(s.text[-80:])] or sentences
    last = whole[-1] if whole else document.span(0, limit)
    return Rewrite(point_after(Passage.of(last)), f"\n\n{heading}. {wording}", reason, comment)


def _last_clause(document: Document) -> tuple[int, int]:
    clauses: list[Section] = []
    for section in document.sections:
        if not section.number or section.in_contents:
            continue
        late = section.start > len(document.text) // 2
        attachment, glossary = (
            " " in section.number,
            "definitions" in (section.heading or "").lower(),
        )
        if clauses and (attachment or (late and glossary and section.depth == 1)):
            break
        clauses.append(section)
        if late and _SIGNING.search(document.body, section.start, section.end):
            break
    return (clauses[-1].start, clauses[-1].end) if clauses else (0, len(document.text))
