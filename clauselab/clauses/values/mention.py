"""What every grammar returns: a value, and the stretch of text that spells it."""

import re
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from clauselab.documents.text import fold

T_co = TypeVar("T_co", covariant=True)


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


def cue(pattern: str) -> re.Pattern[str]:
    """A verbose pattern for folded text, in which `_` stands for the space between two words."""
    return re.compile(pattern.replace("_", r"\ "), re.VERBOSE)
