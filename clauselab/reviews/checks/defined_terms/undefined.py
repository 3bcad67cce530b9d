"""Phrases with a defined term's capitals and no definition."""

import re
from collections.abc import Iterator

from clauselab.clauses.values.places import find_places
from clauselab.contract.glossary import Glossary
from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.words import Key
from clauselab.reviews.checks.checklist import vocabulary

_IN_PROSE = re.compile(r"(?:\b[a-z]+,?\s|\b(?:The|This|Any|All|Each|Such|If|No|Upon) |'s? )\Z")
_ACTS = re.compile(r" (?:shall|will|may|must|agrees|hereby|represents|warrants|acknowledges)\b")
_NAME_GOES_ON = re.compile(
    r""",?\ (?:Inc|Ltd|LLC|Corp|Co)\b | [®™"] | \ ?\("[A-Z]                   # Acme, Inc.
    | \ [A-Z\d] | \ (?:of|&)\ [A-Z] | \ (?:for|of)\ the\ [A-Z]\w+\ [A-Z]      # Phase 2
    | '\ [A-Z] | 's\ [A-Z]\w+\ [A-Z]                                          # Shareholders' Deed
    | ,\ [A-Z]\w+\ (?:and|&)\ [A-Z]\w+\ [A-Z]                                 # Food, Drug and…
    | \ and\ (?:[A-Z]\w+\ ){1,2} (?:Agreement|Act|Plan|Policy|Tax)\b          # Goods and…
    | \ and\ (?:Exchange|Restated|Conditions) | \ for\ (?:Arbitration|Proposal)
    | \ \([^()]{3,40}\)\ Act
    | : | -\s                                                                 # Agree- ment""",
    re.VERBOSE,
)
_NAME_BEGAN = re.compile(
    r"""(?: [a-z,]\ [A-Z]\w+\ (?:of|for|on|&) | (?:Statement|Scope|Name|Signature|Plan)s?\ of
          | (?:[Ww]orker|Attorney)'?s'? | Terms\ and | \w-
          | \d\)?\ of\ the ) \ \Z                                             # Section 4 of the""",
    re.VERBOSE,
)
_POINTER = re.compile(
    r"""(?:\ thereof)? ,?\ \(? (?:\w+\ )? as\ (?:\w+\ ){0,3} defined (?!\ below|\ above|\ herein)
    | \ (?:shall\ )? means?\b | \ \([^()]{0,30}\b(?:www|http)""",
    re.VERBOSE,
)
_INFLECTED = re.compile(r"\bNon-|-[a-z]")  # Non-Defaulting Party; Service-specific
_PROSE = re.compile(r"\b[a-z]{5}|\b(?:is|are|will|may|must|has)\b")
_DETERMINED = re.compile(r"(?i)(?:\b(?:the|this|these|an?|any|all|each|such|its|no|other)|'s?) \Z")
_MOST_PLACES = 40
_LONGEST_PHRASE = 4
_LONGEST_HEADING = 90


def find_undefined(glossary: Glossary) -> Iterator[tuple[Key, list[Stretch]]]:
    """Each, with the places where neither grammar nor a proper name explains its capitals."""
    clean, words = glossary.clean, vocabulary()
    tails = {term[1:] for term in glossary.terms}
    for key, uses in glossary.uses.items():
        if key in glossary.terms or len(key) > _LONGEST_PHRASE:
            continue
        is_name = key[-1] in words.not_terms or key[0] in words.name_openers
        if (is_name and not (key[1:] and key[1:] in tails)) or _INFLECTED.search(clean[uses[0]]):
            continue
        if key in words.set_phrases or " ".join(key) + "s" in glossary.own_names:
            continue
        if all(len(word) > 2 and word.isalpha() for word in key):
            places = [use for use in uses if _is_used_as_term(clean, use)]
            pointed = any(_POINTER.match(clean.text, use.end) for use in places)
            if places and not pointed and not find_places(clean[places[0]]):
                yield key, places


def may_be_defined(glossary: Glossary, key: Key) -> bool:
    return key in glossary.definitions or key in vocabulary().understood


def determined(clean: CleanText, places: list[Stretch]) -> float:
    """The share of a phrase's uses that follow "the" or the like, as a name's do not."""
    leads = [clean.before(place.start, 8) for place in places[:_MOST_PLACES]]
    return sum(bool(_DETERMINED.search(lead)) for lead in leads) / len(leads)


def in_prose(clean: CleanText, use: Stretch) -> bool:
    """Whether a phrase has its capitals by choice, and not because it opens a sentence."""
    return bool(_IN_PROSE.search(clean.lines, max(0, use.start - 20), use.start))


def _is_used_as_term(clean: CleanText, use: Stretch) -> bool:
    start, end = use
    return bool(
        (in_prose(clean, use) or _ACTS.match(clean.text, end))
        and not _NAME_GOES_ON.match(clean.text, end)
        and not _NAME_BEGAN.search(clean.text, max(0, start - 30), start)
        and not clean.text[max(0, start - 12) : end + 12].isupper()
        and not _in_heading(clean, use)
    )


def _in_heading(clean: CleanText, use: Stretch) -> bool:
    """In a heading, or in the caption of a reference to one."""
    _, bracket, caption = clean.before(use.start, 60).rpartition("(")
    if bracket and ")" not in caption and caption[:1].isupper():
        return True
    start, end = clean.sentence_at(use.start)
    return end - start < _LONGEST_HEADING and not _PROSE.search(clean.text, start, end)
