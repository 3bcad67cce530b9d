"""Sentences that survive hard wrapping, page breaks and text with no line breaks at all."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from clauselab.documents.sections import Section

ITEM = (
    r"""(?: \(? (?:[a-z]{1,2}|[ivx]{1,5}|[A-Z]|\d{1,2}) \) | [a-zA-Z]\.(?=\s) | [•·●▪◦*-](?=\s) )"""
)
"""The mark of a list item: "(a)", "iv)", "B." or a bullet."""

BREAK = re.compile(
    rf"""
    [.?!\n]
    (?: (?<!\n) (?P<stop> ["”’')\]]{{0,3}}+ ) \s++ (?= [A-Z\d"“(\[•·●] | {ITEM} )  # … law. The
      | (?<=\n) \s*+ )                                                              # a new line
    """,
    re.VERBOSE,
)
ABBREVIATION = re.compile(
    r"""
    (?<![\w.'’-])
    (?: inc | corp | co | ltd | llc | llp | plc | pte | pty | pvt | bhd | sdn | bros | n\.a
      | nos? | mr | mrs | ms | dr | jr | sr | esq | st | ave | blvd | rd | ste | dept
      | sec | art | para | reg | stat | cal | del | civ | fed | seq | vs | etc | approx | rs
      | jan | feb | mar | apr | jun | jul | aug | sept? | oct | nov | dec
      | (?:[a-z]{1,2}\.){1,4}[a-z] | [a-z] ) \Z                  # U.S.C., e.g., John Q.
    """,
    re.VERBOSE | re.IGNORECASE,
)
OPENER = re.compile(
    r"""
    (?: The | This | These | In | If | Each | Either | Neither | Any | All | No | Such | Upon | For
      | It | Except | Notwithstanding | Subject | Unless | During | Nothing | WHEREAS | NOW ) \b
    """,
    re.VERBOSE,
)
ITEM_MARK = re.compile(ITEM, re.VERBOSE)
LEAD = re.compile(rf"[\s.:]*+ (?: {ITEM} \s*+ ){{0,3}}", re.VERBOSE)
WORD = re.compile(r"[^\W\d_]{2}|\d[-/.]\d")
SHORT_LINE = 50
LONGEST_SENTENCE = 3000
LONGEST_LIST = 20


def find_sentences(text: str, sections: Sequence[Section]) -> Iterator[tuple[int, int]]:
    """The bounds of each sentence in a text whose page furniture has been blanked.

    A heading, and a list item on a line of its own, each count as one. Clause numbers and the
    marks of list items are left out.
    """
    for section in sections:
        body = section.start + section.label_length
        if section.heading:
            yield section.start + section.number_length, body
        cuts = [match.end() for match in BREAK.finditer(text, body, section.end) if _ends(match)]
        for start, end in pairwise([body, *cuts, section.end]):
            lead = LEAD.match(text, start, end)
            for first, last in _pieces(text, lead.end() if lead else start, end):
                if WORD.search(text, first, last):
                    yield first, first + len(text[first:last].rstrip())


def find_lead_ins(endings: Iterable[str]) -> Iterator[int]:
    """From each sentence's last character, the sentence whose colon opens its list; else -1."""
    opener = -1
    for index, last in enumerate(endings):
        yield opener
        if last == ":" and opener < 0:
            opener = index
        elif last == "." or index - opener > LONGEST_LIST:
            opener = -1


def _ends(match: re.Match[str]) -> bool:
    text, start, following = match.string, match.start(), match.end()
    if match["stop"] is not None:
        if not ABBREVIATION.search(text, max(start - 12, 0), start):
            return True
        return match[0].count("\n") > 1 or bool(OPENER.match(text, following))
    lead = text[max(start - 120, 0) : start].rstrip()
    line, next_character = lead.rpartition("\n")[2].strip(), text[following : following + 1]
    paragraph = match[0].count("\n") > 1
    if ITEM_MARK.match(text, following):
        return line.endswith((":", ";", "; and", "; or")) or (paragraph and not _runs_on(line))
    if next_character.islower():
        return paragraph and line.endswith((".", ":", ";"))
    return (paragraph or len(line) < SHORT_LINE) and not _runs_on(line)


def _runs_on(line: str) -> bool:
    """Whether a line stops in mid-sentence, as it does at the foot of a page."""
    words = line.split()
    if len(words) < 5 or line.endswith((".", ":", ";", "; and", "; or")):
        return False
    return line.endswith(",") or (words[-1].isalpha() and any(map(str.islower, words[-2:])))


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut a run with no full stop, such as a flattened table, to a length that can be quoted."""
    while end - start > LONGEST_SENTENCE:
        low, high = start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE
        cut = text.rfind("; ", low, high) + 1 or text.rfind(" ", low, high) + 1 or high
        yield start, cut
        start = cut
        while start < end and text[start].isspace():
            start += 1
    yield start, end
