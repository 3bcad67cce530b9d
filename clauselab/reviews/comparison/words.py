"""A text as its words and marks, with nothing left of its layout."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from clauselab.documents.locate import TOKEN, plain_form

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


_form = lru_cache(maxsize=65536)(plain_form)


def words_of(text: str, start: int = 0, end: int = sys.maxsize) -> list[Word]:
    words: list[Word] = []
    last = ""
    for match in TOKEN.finditer(text, start, end):
        form = _form(match[0])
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
