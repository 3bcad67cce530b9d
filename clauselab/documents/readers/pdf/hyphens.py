"""Tell "termi-nation" from "non-exclusive" at the end of a line."""

import re
from collections.abc import Iterable
from functools import cached_property

from clauselab.documents.numerals import CARDINALS

LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]+(?=-$)")
FIRST_WORD = re.compile(r"[^\W\d_]+")
KEEP_HYPHEN = frozenset(
    {"non", "self", "third", "cross", "anti", "then", "well", "twenty", "thirty", "forty"}
    | {"fifty", "sixty", "seventy", "eighty", "ninety", "free", "party", "up", "time"}
)
# The end of "one-year" or "sixty-day", unless the contract has the two halves as one word.
UNITS = frozenset({"hour", "day", "week", "month", "year", "half", "quarter", "thirds", "fold"})


class Hyphens:
    """Decides by how the contract spells its words elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines

    @cached_property
    def _words(self) -> set[str]:
        tokens = set("\0 \0".join(self._lines).lower().split())
        # A token next to a line's end may be half a word.
        return {token.strip("\"'“”‘’()[].,;:") for token in tokens if "\0" not in token}

    def rejoin(self, line: str, following: str) -> tuple[str, str]:
        """The line as it should read, and what goes between it and the next."""
        if len(line) == 1 or line[-2] in " -":
            return line, " "
        head, tail = LAST_WORD.search(line[-40:]), FIRST_WORD.match(following)
        if not head or not tail:
            return line, ""
        if tail[0] in ("and", "or"):
            return line, " "
        return (line[:-1] if self._is_one_word(head[0], tail[0]) else line), ""

    def _is_one_word(self, head: str, tail: str) -> bool:
        if head[-1].islower() and tail[0].isupper():
            return False
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._words:
            return True
        if head in CARDINALS and tail in UNITS:
            return False
        compound = head in self._words and tail in self._words
        return not (compound or len(head) == 1 or head in KEEP_HYPHEN or tail in KEEP_HYPHEN)
