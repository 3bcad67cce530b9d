"""What a contract calls each of its parties: "Supplier", "Licensee"."""

import re
from collections.abc import Sequence

from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.names import LABEL, is_proper, name_key
from clauselab.documents.text import tidy

_LABELLED = re.compile(rf"{LABEL}\Z", re.VERBOSE)
_DEFINED = re.compile(  # “Seller”; (Seller); as Seller
    r"""(?<!\w) ["“‘']{1,2} (?P<quoted> [^\W_] [\w\s&./-]{0,40}? ) [,.]? (?:["”]|[’'](?!\w))
    | \( (?:(?i:hereinafter|the)\s)* (?P<bare> [A-Z][\w&-]+ (?:\s[A-Z][\w-]*)? ) \)
    | ,\s as \s (?P<capacity> [A-Z][a-z]+ (?:\s[A-Z][a-z]+)? )""",
    re.VERBOSE,
)
_MOVES_ON = re.compile(  # to another party, another sentence, or what this party does
    r"""_{3} | \band\s* (?: \( | \[ | you\b | the\s+undersigned ) | [a-z]{4}\.\s+[A-Z][a-z]+\s+[a-z]
    | \b(?: shall | will | may | agrees? | wish(?:es)? | concerning | regarding | connection )\b
      (?!\s+(?:be|here|where|unless|include|mean))""",
    re.VERBOSE,
)
_NO_ROLE = re.compile(
    r"""part(?:y|ies) | we | us | our | your? | herein\w*
    | .*(?: agreement | date | transaction | information | materials? | purpose | services
          | products? | order | representatives | affiliates? )""",
    re.VERBOSE | re.IGNORECASE,
)


def roles(text: str, names: Sequence[Mention[str]]) -> list[str | None]:
    """For each name, its label, or the first term defined after it that is no short form."""
    return [
        next((t for t in terms if not _NO_ROLE.fullmatch(t) and not _shortens(t, name.value)), None)
        for name, terms in zip(names, terms_for(text, names), strict=True)
    ]


def terms_for(text: str, names: Sequence[Mention[str]]) -> list[list[str]]:
    """For each name, the label before it and the terms that are defined just after it."""
    starts = sorted(name.start for name in names)
    ends = [next((start for start in starts if start > name.start), len(text)) for name in names]
    return [
        [*_label(text, name), *_defined(text[name.end : min(end, name.end + 400)])]
        for name, end in zip(names, ends, strict=True)
    ]


def _label(text: str, name: Mention[str]) -> list[str]:
    label = _LABELLED.search(text, max(0, name.start - 50), name.start)
    return [label["role"].title()] if label else []


def _defined(following: str) -> list[str]:
    first = _DEFINED.search(following)
    if not first or _MOVES_ON.search(following, 0, first.start() + 1):
        return []
    end = following.find(")", first.end() - 1) + 1 or first.end()
    matches = _DEFINED.finditer(following, first.start(), min(end, first.end() + 80))
    return [tidy(match[match.lastgroup or 0]) for match in matches]


def _shortens(term: str, name: str) -> bool:
    """Whether a defined term is "Acme" or "AWC" for Acme Widget Corp."""
    if not is_proper(term):
        return False
    short, full = name_key(term), name_key(name)
    letters = iter(name.casefold())
    initials = short[:1] == full[:1] and all(letter in letters for letter in short)
    return name_key(term.split()[0]) in full or initials or (term.isupper() and len(term) < 5)
