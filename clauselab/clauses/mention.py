"""What every grammar returns: a value, and the stretch of text that spells it."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Mention(Generic[T_co]):
    value: T_co
    start: int
    end: int

    def before(self, text: str, reach: int = 80) -> str:
        """The words that lead up to the mention, in lower case and with single spaces."""
        return _fold(text[max(0, self.start - reach) : self.start])

    def after(self, text: str, reach: int = 80) -> str:
        """The words that follow the mention, in lower case and with single spaces."""
        return _fold(text[self.end : self.end + reach])


def _fold(text: str) -> str:
    return " ".join(text.lower().split())
