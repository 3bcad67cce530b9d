"""A text as its words and marks, with nothing left of its layout."""

from __future__ import annotations

import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from clauselab.documents.text import DOUBLE_QUOTES, HYPHENS, INVISIBLE, SINGLE_QUOTES

_DASHES = HYPHENS + "‒—―−"
QUOTES = DOUBLE_QUOTES + SINGLE_QUOTES + "´‚‛‟′″"
_INVISIBLE = INVISIBLE + "\ufffe"  # PDFium's mark for a hyphen at the end of a line
_LETTER = r"[^\W\d_]"


def _token_pattern(hyphenation: str) -> re.Pattern[str]:
    return re.compile(
        rf"""
        (?: (?<![\w.)]) \. (?=\d) )?                           # .5
        [^\W_]++ (?:                                           # a word or figure, running on over
            (?: (?<=\d) [.,] (?=\d)                            #   1,000.50
              | (?<=[nN]) ['’] (?=[tT]\b)                      #   can't
              | (?<={_LETTER}) (?:{hyphenation}) (?={_LETTER})
              | [\u0300-\u036f{_INVISIBLE}]                    #   a loose accent, a soft hyphen
            ) [^\W_]*+
        )*+
        | [{_DASHES}]++ | \.{{3}} | '' | ``                    # typewriter marks
        | [^\s{_INVISIBLE}]
        """,
        re.VERBOSE,
    )


# A hyphen holds its word together, so that "exclusive" is not found in "non-exclusive".
TOKEN = _token_pattern(rf"[{HYPHENS}] | [{HYPHENS}\u00ad\ufffe] \s++ (?=[a-z])")
# For a quote that writes "fees—if any" as "fees-if any".
TOKEN_OVER_DASHES = _token_pattern(rf"\s*+ [{_DASHES}\u00ad\ufffe]++ \s*+")
_PLAIN = str.maketrans(
    dict.fromkeys(_DASHES + _INVISIBLE, "")
    | dict.fromkeys(QUOTES, "'")
    | {power: f"^{power}" for power in "⁰¹²³⁴⁵⁶⁷⁸⁹"}  # NFKC alone would read 10² as 102
)


@lru_cache(maxsize=65536)
def plain_form(token: str) -> str:
    """A token without its ligatures, hyphenation and style of quote or dash."""
    plain = unicodedata.normalize("NFKC", token.translate(_PLAIN))
    return "".join(plain.split()).replace("''", "'") or "-"


LAYOUT = frozenset("|•●▪◦■·")
"""Bullets, and the bars that readers put between a table's cells."""
RULES = frozenset({"_", "...", "=", "-"})
"""A row of these is one blank or leader, however long it is drawn."""
LOOSE_DASH = re.compile(
    r"""
    [ ]- (?: (?<=[^\W\d_][ ]-) (?=[ ][^\W\d_])     # Third - Party, but not 1 - 5
           | (?<=-[ ]-) )                          # a rule that a page break has cut
    """,
    re.VERBOSE,
)
BETWEEN_FIGURES = re.compile(r"[ ] (?<=\d[ ]) (?=\d)  # 1 5 is not 15", re.VERBOSE)


class Word(NamedTuple):
    form: str
    """Without ligatures, hyphens or a style of quote. Capitals stay: they mark defined terms."""
    start: int
    end: int


def tokens_of(text: str, start: int = 0, end: int = sys.maxsize) -> list[Word]:
    words: list[Word] = []
    last = ""
    for match in TOKEN.finditer(text, start, end):
        form = plain_form(match[0])
        if last in RULES and form in (last, last[0]):
            words[-1] = words[-1]._replace(end=match.end())
        elif last == "-" and len(words) > 1 and _is_hyphenated(text, words[-2], words[-1], form):
            last = words[-2].form + form
            words[-2:] = [Word(last, words[-2].start, match.end())]
        elif form not in LAYOUT:
            words.append(Word(last := form, *match.span()))
    return words


def _is_hyphenated(text: str, first: Word, dash: Word, following: str) -> bool:
    """As in "Third-⏎Party", which must be the one word that "Third-Party" is."""
    return text[first.end : dash.end] == "-" and (first.form[-1] + following[0]).isalpha()


def forms(words: Iterable[Word]) -> list[str]:
    return [word.form for word in words]


def wording(words: Sequence[Word]) -> str:
    """Equal for two passages that differ only in where their words are broken."""
    spaced = LOOSE_DASH.sub("", " ".join(forms(words)))
    return BETWEEN_FIGURES.sub("\t", spaced).replace(" ", "")
