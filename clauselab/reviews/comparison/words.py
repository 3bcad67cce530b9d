"""A text as its words and marks, with nothing left of its layout."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from clauselab.documents.locate import TOKEN, plain_form

LAYOUT = frozenset("|•●▪◦■·")
"""Bullets, and the bars that readers put between a table's cells."""
RULES = frozenset({"_", "...", "=", "-"})
"""A row of these is one blank or leader, however long it is drawn."""
SPACING = re.compile(
    r"""
      (?<=[^\W\d_]) [ ]-[ ] (?=[^\W\d_])      # Third - Party, but not 1 - 5
    | (?<!\d) [ ] | [ ] (?!\d)                # any space but one between figures
    """,
    re.VERBOSE,
)


class Word(NamedTuple):
    form: str
    """Without ligatures, hyphens or a style of quote. Capitals stay: they mark defined terms."""
    start: int
    end: int


_form = lru_cache(maxsize=65536)(plain_form)


def words_of(text: str) -> list[Word]:
    words: list[Word] = []
    for match in TOKEN.finditer(text):
        form = _form(match[0])
        if words and words[-1].form in RULES and form in (words[-1].form, words[-1].form[0]):
            words[-1] = words[-1]._replace(end=match.end())
        elif form not in LAYOUT:
            words.append(Word(form, *match.span()))
    return words


def forms(words: Iterable[Word]) -> list[str]:
    return [word.form for word in words]


def wording(words: Sequence[Word]) -> str:
    """Equal for two passages that differ only in where their words are broken."""
    return SPACING.sub("", " ".join(forms(words)))
