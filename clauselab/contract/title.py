"""What a contract calls itself, and what kind of document that makes it."""

import re
from collections.abc import Iterator

from clauselab.clauses.answer import Answer
from clauselab.clauses.clause import Clause
from clauselab.clauses.values.mention import Mention, cue
from clauselab.contract.quotes import (
    DOUBTFUL,
    RULE_CONFIDENCE,
    Supported,
    by_rule,
    quotes_to_read,
    words,
)
from clauselab.documents.document import Document
from clauselab.documents.text import fold, tidy

_KIND = re.compile(
    r"""\b(?: agreements? | contract | addendum | amendment | nda | dpa | lease | licen[cs]e | deed
    | terms | order | statement | memorandum | undertaking | schedule | annex | guarant(?:y|ee)s?
    | covenant | letter | policy | plan | certificate | confirmation | note | release
    | waiver )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_NO_TITLE = re.compile(
    r"""\b(?: shall | will | is | are | means | hereby | this )\b | [|{] | \.htm
    | ^(?: the | key | additional | standard | an?\ example\ of | signature\ page\b.* )?
       \ ? (?: agreement | terms ) \W*$""",
    re.VERBOSE | re.IGNORECASE,
)
_TRIMMINGS = re.compile(  # "COVER PAGE" Pilot Agreement "between Acme and"
    r"""^ (?: cover\ page\ (?:for\ )? | \W )+
    | (?: \ (?: (?:by\ and\ )?between | (?:using\ )?this\ agreement | dated )\b.* | \ and )?
      [\ "“”.,:;(]* $""",
    re.VERBOSE | re.IGNORECASE,
)
_CHANGE_TO = re.compile(  # "Second Amendment to"
    r"(?:\w+\ )? (?:amendment|addendum|variation) \b .{0,20}? \ (?:to|of)\ ", re.VERBOSE | re.I
)
_LINE = re.compile(r"^[ \t]*(\S[^\n]{2,110}?)[ \t]*$", re.MULTILINE)
_NDA = cue(
    r"""(?: confidentiality | non\W?disclosure | secrecy ) [^.]{0,60} (?:agreement|undertaking)
    | \bnda\b | evaluation_material"""
)
_NAMING = re.compile(
    r"""
      \b this \s++ (?P<named> [^.,;("“]{3,90} ) (?= [,("“] | \s(?:is|dated|made)\b )  # This NDA (
    | ^ (?P<line> [^\n]{3,110}+ ) $                                      # a line of its own
    | (?-i: \b (?P<capitals> (?:[A-Z][A-Z&-]*+\ ){1,6} AGREEMENT ) \b )  # 4.1 HOSTING AGREEMENT by
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_PROSE = re.compile(r"\b(?:shall|will|may|is|are|means|has|have|pursuant|under)\b")
_AMENDMENT = re.compile(r"\b(?=[A-Z])(?i:amendment|amending|supplement)\b")
_ADDENDUM = re.compile(r"\b(?=[A-Z])(?i:addendum|joinder)\b")
_LONGEST = 18
_TITLE_BLOCK, _HEAD, _PREAMBLE, _OPENING = 400, 1000, 1700, 3000
"""How far into a contract to look for each."""


def read_title(document: Document, clause: Clause) -> Supported | None:
    """The likeliest quote that reads as a title. The heading goes before any that is in doubt."""
    titles = ((title_in(words(quote)), quote) for quote in quotes_to_read(clause))
    title, quote = next((pair for pair in titles if pair[0]), (None, None))
    heading = heading_title(document.body)
    sure = title and quote and quote.confidence >= DOUBTFUL
    if heading and (not sure or amends(heading.value, title or "")):
        title, quote = heading.value, by_rule(document, heading.start, heading.end)
    elif not quote and clause.spans and clause.spans[0].confidence >= RULE_CONFIDENCE:
        title, quote = tidy(words(clause.spans[0])), clause.spans[0]
    return Supported(Answer(title), (quote,)) if title and quote else None


def names_for_itself(document: Document) -> Iterator[str]:
    """Whatever may be a title near the top: a line of its own, or what follows "This"."""
    for match in _NAMING.finditer(re.sub(r"[^\S\n]+", " ", document.body[:_OPENING])):
        name = tidy(match[match.lastgroup or 0])
        if name[:1].isalnum() and not (_PROSE.search(name) or name.islower()):
            yield name


def is_nda(document: Document) -> bool:
    return bool(_NDA.search(fold(document.body[:_PREAMBLE])))


def is_amendment(document: Document) -> bool:
    return bool(_AMENDMENT.search(document.clean.text, 0, _TITLE_BLOCK))


def is_addendum(document: Document) -> bool:
    return bool(_ADDENDUM.search(document.clean.text, 0, _TITLE_BLOCK))


def title_in(quote: str) -> str | None:
    """A quote as a title, unless it is a sentence or names no kind of document."""
    title = _TRIMMINGS.sub("", tidy(quote[:1000]))
    half = len(title) // 2
    if title[:half].lower() == title[half + 1 :].lower():
        title = title[:half]  # A running header repeats the title just above it.
    fits = len(title.split()) <= _LONGEST and _KIND.search(title) and not _NO_TITLE.search(title)
    return title if fits else None


def amends(title: str, other: str) -> bool:
    """Whether a title is that of an amendment to the document with the other title."""
    change = _CHANGE_TO.match(title)
    return change is not None and fold(other) in fold(title[change.end() :])


def heading_title(text: str) -> Mention[str] | None:
    """The first line at the head of a text that reads as a title."""
    for line in _LINE.finditer(text[:_HEAD].rpartition("\n")[0]):
        words = re.findall(r"[^\W\d_]{4,}", line[1])
        capitals = sum(word[0].isupper() for word in words)
        if len(words) > 1 and capitals >= len(words) - 1 > 0 and (title := title_in(line[1])):
            return Mention(title, *line.span(1))
    return None
