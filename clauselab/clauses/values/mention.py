"""What every grammar returns: a value, and the stretch of text that spells it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)
_PLAIN = bytes(ord(" " if c.isspace() else c.lower()) for c in map(chr, range(256)))


@dataclass(frozen=True)
class Mention(Generic[T_co]):
    value: T_co
    start: int
    end: int
    doubt: str | None = None
    """Why the text might mean something else."""

    def moved(self, offset: int) -> "Mention[T_co]":
        """The same mention in a longer text, in which its own begins at this offset."""
        return replace(self, start=self.start + offset, end=self.end + offset)

    def before(self, text: str, reach: int = 80) -> str:
        """The words that lead up to the mention, folded."""
        return fold(text[max(0, self.start - reach) : self.start])

    def after(self, text: str, reach: int = 80) -> str:
        """The words that follow the mention, folded."""
        return fold(text[self.end : self.end + reach])


def fold(text: str) -> str:
    """Lower case with single spaces and straight quotes, so that cue patterns can stay plain."""
    return tidy(text).lower().replace("“", '"').replace("”", '"').replace("’", "'")


def tidy(text: str) -> str:
    """Single spaces, and no zero-width spaces or soft hyphens."""
    return " ".join(text.replace("\u200b", "").replace("\xad", "").split())


def lower(text: str) -> str:
    """Lower case, offset for offset. A pattern runs faster on this than it does ignoring case."""
    return text.replace("İ", "I").replace("\u200b", " ").lower()


def occurrences(text: str, words: str, most: int) -> Iterator[int]:
    """Where some words stand in a whole contract, in any letter case and across a line's end."""
    plain, wanted, at = _plain_contract(text), _plain(words), -1
    for _ in range(most):
        if (at := plain.find(wanted, at + 1)) < 0:
            return
        yield at


def _plain(text: str) -> bytes:
    """A byte for each character, since bytes are the quickest to search."""
    return text.encode("latin-1", "replace").translate(_PLAIN)


_plain_contract = lru_cache(maxsize=1)(_plain)


def cue(pattern: str) -> re.Pattern[str]:
    """A verbose pattern for folded text, in which `_` stands for the space between two words."""
    return re.compile(pattern.replace("_", r"\ "), re.VERBOSE)
