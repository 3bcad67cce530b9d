"""Short candidates for the types that are a few words long: titles, party names and dates."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from clauselab.clauses.values import dates
from clauselab.extraction.model.scored_text import ScoredText
from clauselab.extraction.model.tokens import Indices

PHRASE_TYPES = ("Document Name", "Parties", "Agreement Date", "Effective Date")
ONLY_PHRASES = ("Document Name", "Agreement Date")
"""A contract has one of each, and it is never a sentence."""
OPENING = 2000
"""Titles, parties and dates are always sought in this many characters at the top."""

MONTH = rf"{dates.MONTH} \.?"
BLANK = r"(?: _{2,40}+ | \[ [^\]\n]{0,12}+ \] )"
DAY = rf"(?: \d{{1,2}}+ (?!\d) (?: \s? (?:s\s?t|n\s?d|r\s?d|t\s?h) )? | {BLANK} )"
YEAR = rf"(?: (?:19|20) (?: \d\d(?!\d) | \d? \s? (?: _ | {BLANK} ) _*+ ) | {BLANK} )"
GAP = r"[\s,_]{0,24}?"
# Looser than the grammar of typed answers: it also offers dates that are blank or half filled in.
DATE = re.compile(
    rf"""
    (?<![\w/.]) (?:
        (?: {DAY} | [a-z-]{{3,12}}(?:st|nd|rd|th) (?: \s? \( {DAY} \) )? )
        {GAP} day \s{{1,24}} (?:of)? {GAP} (?: {MONTH} | {BLANK} )? {GAP} {YEAR}
                                                                            # 1st day of May, 2020
      | {DAY} {GAP} day \s{{1,24}} of \s{{1,24}} {MONTH}                    # 1st day of May
      | day \s{{1,24}} of {GAP} (?:{MONTH} {GAP})? {YEAR}                     # day of , 2020
      | {DAY} {GAP} (?:of\s|-)? {MONTH} -? {GAP} {YEAR}                     # 1 May 2020
      | {MONTH} {GAP} (?: {DAY} {GAP} )? {YEAR}                             # May 1, 2020
      | {BLANK} {GAP} (?: {DAY} {GAP} )? (?=\d) {YEAR}                      # ______, 2020
      | \d{{1,4}} (?P<mark>[/.-]) \d{{1,2}} (?P=mark) \d{{2,4}} (?![\d])    # 5/1/2020
      | (?<=of\s) {BLANK}                                                   # as of ______
      | (?<=\s) , \s (?=\d) {YEAR}                                          # as of     , 2020
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
NAME_WORD = r"(?: [A-Z\d] | [a-z]{1,4}[-.]?[A-Z] | [À-Þ] | [a-z]{3,20}\.com ) [\w.&'’*/@+!-]{0,40}+"
JOINER = r"(?: of | and | for | to | the | de | du | van | von | [&+/–-] )"
NAME = re.compile(
    rf"""
    (?<![\w.]) {NAME_WORD}
    (?: ,? \s{{1,40}}+ (?: {JOINER} \s{{1,3}} ){{0,2}}
        (?: {NAME_WORD} | plc\b | inc\b\.? | ltd\b\.? )
      | \s? \( [A-Z][A-Za-z. ]{{1,20}} \) ){{0,30}}+           # Acme Tools (UK) Co., Ltd.
    """,
    re.VERBOSE,
)
NAME_EDGE = re.compile(
    r"""
    (?P<outside> and | between | by | among | with | this | the | dated | is | an? | of | for | to
        | exhibit | whereas | copy | version | [\d.]+ | [&+/–-] )
    | (?P<last> agreement | contract | plan | amendment | addendum | terms
        | inc | corp | corporation | ltd | limited | llc | l\.l\.c | l\.?p | company
        | gmbh | plc | s\.?a | ag | n\.[av] | b\.v ) \.? ,?
    """,
    re.VERBOSE | re.IGNORECASE,
)
SHORT_NAME = re.compile(
    r"""(?<!\w) ["“'‘] \s? ( \w [^"“”\n]{0,50}? ) [,.\s]{0,2} ["”'’] (?!\w)""", re.VERBOSE
)
"""The inside of ("Vendor")."""
ASIDE = re.compile(r"""\( ( [^()"“]{0,200}+ ["“] [^()]{2,200}+ ) \)""", re.VERBOSE)
"""The inside of (together with its affiliates, "Vendor")."""
NON_SPACE = re.compile(r"\S+")
LONGEST_NAME = 12


def propose_phrases(scored: ScoredText) -> Indices:
    """Phrases from the opening, and from the sentences likeliest to hold each phrase type."""
    text, bounds = scored.document.body, scored.outline.bounds
    best = np.argsort(-scored.margins[:, : len(PHRASE_TYPES)], axis=0, kind="stable")
    opening = np.flatnonzero(bounds[:, 0] < OPENING)

    def stretches(*sentences: Indices) -> list[list[int]]:
        # A name may be cut in two by a full stop, so neighbours are read as one.
        chosen = np.unique(np.concatenate([opening, *sentences]))
        runs = np.split(chosen, np.flatnonzero(np.diff(chosen) > 1) + 1)
        return [[bounds[run[0], 0] if run[0] else 0, bounds[run[-1], 1]] for run in runs]

    naming, dating = stretches(best[:3, 0], best[:10, 1]), stretches(*best[:14, 2:].T)
    found = {match.span() for start, end in dating for match in DATE.finditer(text, start, end)}
    for start, end in naming:
        found.update(m.span(1) for p in (SHORT_NAME, ASIDE) for m in p.finditer(text, start, end))
        for run in NAME.finditer(text, start, end):
            found.update(_names(text, *run.span()))
    return np.array(sorted(found), np.intp).reshape(-1, 2)


def _names(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Every stretch of a run of capitalised words that begins and ends at a likely edge."""
    words = list(NON_SPACE.finditer(text, start, end))
    edges = [edge.lastgroup if (edge := NAME_EDGE.fullmatch(word[0])) else None for word in words]
    cuts = [0]
    for index, (before, after) in enumerate(pairwise(words), 1):
        if (
            edges[index - 1]
            or edges[index] == "outside"
            or before[0].endswith((",", ".", ")"))
            or after[0].startswith("(")
            or before[0].isupper() != after[0].isupper()
            or text[before.end() : after.start()] != " "
        ):
            cuts.append(index)
    cuts.append(len(words))
    for position, first in enumerate(cuts[:-1]):
        opening = words[first][0]
        if edges[first] == "outside" and not opening.isdigit() and opening.lower() != "the":
            continue
        for last in cuts[position + 1 :]:
            if last - first <= LONGEST_NAME and edges[last - 1] != "outside":
                yield (
                    words[first].start(),
                    words[last - 1].start() + len(words[last - 1][0].rstrip(",")),
                )
