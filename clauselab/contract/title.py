"""What a contract calls itself."""

import re

from clauselab.clauses.values.mention import Mention, fold, tidy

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
_LONGEST = 18
_HEAD = 1000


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
