"""Phrases with a defined term's capitals and no definition."""

import re
from collections.abc import Iterator

from clauselab.clauses.places import find_places
from clauselab.reviews.checks.checklist import vocabulary
from clauselab.reviews.checks.draft import Draft, Stretch
from clauselab.reviews.checks.glossary import Glossary
from clauselab.reviews.checks.words import Key

_IN_PROSE = re.compile(r"(?:\b[a-z]+,?\s|\b(?:The|This|Any|All|Each|Such|If|No|Upon) |'s? )\Z")
_ACTS = re.compile(r" (?:shall|will|may|must|agrees|hereby|represents|warrants|acknowledges)\b")
_NAME_GOES_ON = re.compile(  # Acme ", Inc."; Statement " of Work"; Phase " 2"
    r""",?\ (?:Inc|Ltd|LLC|Corp|Co)\b | \ \d | [®™"] | \ (?:of|&)\ [A-Z] | \ ?\("[A-Z] | \ [A-Z]
    | \ and\ (?:Exchange|Restated) | \ (?:for|of)\ the\ [A-Z]\w+\ [A-Z] | \ \([^()]{3,40}\)\ Act""",
    re.VERBOSE,
)
_NAME_BEGAN = re.compile(r"(?:[a-z,] [A-Z]\w+ (?:of|for|on|&)|[Ww]orker'?s'?) \Z")
_POINTER = re.compile(r",? \(?as (?:\w+ ){0,3}defined| (?:shall )?means?\b")
_PROSE = re.compile(r"\b[a-z]{5}|\b(?:is|are|will|may|must|has)\b")
_LONGEST_PHRASE = 4
_LONGEST_HEADING = 90


def find_strangers(glossary: Glossary) -> Iterator[tuple[Key, list[Stretch]]]:
    """Each, with the places where neither grammar nor a proper name explains its capitals."""
    draft, words = glossary.draft, vocabulary()
    for key, uses in glossary.uses.items():
        if key in glossary.terms or len(key) > _LONGEST_PHRASE:
            continue
        if key[-1] in words.not_terms or key[0] in words.name_openers:
            continue
        if all(len(word) > 2 and word.isalpha() for word in key):
            places = [use for use in uses if _is_used_as_term(draft, use)]
            pointed = any(_POINTER.match(draft.text, use.end) for use in places)
            if places and not pointed and not find_places(draft[places[0]]):
                yield key, places


def _is_used_as_term(draft: Draft, use: Stretch) -> bool:
    start, end = use
    return bool(
        (_IN_PROSE.search(draft.lines, max(0, start - 20), start) or _ACTS.match(draft.text, end))
        and not _NAME_GOES_ON.match(draft.text, end)
        and not _NAME_BEGAN.search(draft.text, max(0, start - 30), start)
        and not draft.text[max(0, start - 12) : end + 12].isupper()
        and not _in_heading(draft, use)
    )


def _in_heading(draft: Draft, use: Stretch) -> bool:
    """In a heading, or in the caption of a reference to one."""
    _, bracket, caption = draft.before(use.start, 60).rpartition("(")
    if bracket and ")" not in caption and caption[:1].isupper():
        return True
    start, end = draft.sentence_at(use.start)
    return end - start < _LONGEST_HEADING and not _PROSE.search(draft.text, start, end)
