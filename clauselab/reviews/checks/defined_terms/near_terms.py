"""Defined terms that are one word away from a phrase."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from rapidfuzz.distance import OSA

from clauselab.documents.words import Key
from clauselab.reviews.checks.checklist import vocabulary

_MOST_RELATIVES = 30
_MOST_WORDS = 200


class Variation(NamedTuple):
    """How a phrase differs from a term. By default they have nothing in common."""

    one_word: bool = False
    at: int = 0
    """Which of the phrase's words differs."""
    synonym: bool = False
    slip: bool = False
    inflected: bool = False
    """True for a matter of grammar: "Acceptance Testing" beside "Acceptance Test"."""
    only: bool = False
    """True where no third phrase is of the same pattern."""

    @property
    def plain(self) -> bool:
        return self.synonym or self.slip


class NearTerms:
    def __init__(self, terms: Collection[Key], undefined: Collection[Key]) -> None:
        self.terms = terms
        self.families: dict[tuple[Key, Key], list[Key]] = defaultdict(list)
        """Terms and undefined phrases, each under what is left when one word is taken out."""
        for key in dict.fromkeys([*terms, *undefined]):
            for at in range(len(key)):
                self.families[key[:at], key[at + 1 :]].append(key)

    def variations(self, key: Key) -> dict[Key, Variation]:
        found, words = {}, vocabulary()
        for at, word in enumerate(key):
            family = self.families[key[:at], key[at + 1 :]]
            for term in family[: _MOST_RELATIVES if key[1:] else _MOST_WORDS]:
                if term == key or term not in self.terms:
                    continue
                other = term[at]
                signs = (
                    other in words.synonyms.get(word, ()),
                    _is_slip(word, other),
                    _is_inflected(word, other),
                )
                if (key[1:] or any(signs)) and frozenset((word, other)) not in words.opposites:
                    found[term] = Variation(
                        True, at, *signs, only=len(key) > 1 and len(family) == 2
                    )
        if (alias := words.aliases.get(key)) and alias in self.terms:
            found[alias] = Variation(one_word=True, synonym=True)
        return found


def _is_slip(word: str, other: str) -> bool:
    """One letter apart, and not in the ending, where it would be grammar."""
    return len(word) > 5 and other.endswith(word[-1]) and OSA.distance(word, other) == 1


def _is_inflected(word: str, other: str) -> bool:
    """One is the other with an ending, or is what a line break has left of it."""
    return word[:4] == other[:4] and (word.startswith(other) or other.startswith(word))
