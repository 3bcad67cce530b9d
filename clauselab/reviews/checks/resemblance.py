"""Which defined term an undefined phrase stands for, if any.

Real contracts are full of undefined capitals, so no single sign is enough. Each has a weight, and
they must add up: a phrase differs from a term by a synonym, stands among the same words, and so on.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping
from math import exp, log
from typing import NamedTuple

from rapidfuzz.distance import OSA

from clauselab.reviews.checks.checklist import vocabulary
from clauselab.reviews.checks.draft import Draft, Stretch
from clauselab.reviews.checks.glossary import Glossary
from clauselab.reviews.checks.words import Key, is_plural

WEIGHTS = {
    "start": -2.0,
    "differs by a synonym": 4.2,
    "differs by a letter": 1.5,
    "differs by its last word": 2.3,
    "differs by an earlier word": 2.2,
    "has no other relative": 1.4,
    "stands among the same words": 1.8,
    "stands near the term": 1.1,
    "the term is never used": 0.5,
    "follows this": 2.1,
    "follows an article": 1.1,
    "is used often": 1.2,
    "outnumbers the term": -2.0,
    "is seen elsewhere": -2.3,
    "capitals are used loosely": -0.8,
}
"""Log-odds, rounded from a fit to renamings planted in the development contracts."""

_DETERMINED = re.compile(r"(?i)(?:\b(?:the|this|these|an?|any|all|each|such|its|no|other)|'s?) \Z")
_AGREEMENT = ("agreement",)
_MOST_PLACES = 40
_MOST_RELATIVES = 30
_MOST_WORDS = 200
_NEAR = 400


class Likeness(NamedTuple):
    probability: float
    term: Key
    plain: bool
    """True where the two differ by a synonym or a letter."""


class Resemblance:
    def __init__(self, glossary: Glossary, strangers: Mapping[Key, list[Stretch]]) -> None:
        self.glossary, self.draft, self.strangers = glossary, glossary.draft, strangers
        self.undefined = sum(not may_be_defined(glossary, key) for key in strangers)
        self.terms = dict.fromkeys(
            [*glossary.terms, *[_AGREEMENT] * ("agreement" in glossary.own_names)]
        )
        self.families: dict[tuple[Key, Key], list[Key]] = defaultdict(list)
        """Terms and strangers, each under what is left when one of its words is taken out."""
        for key in self.terms | dict.fromkeys(strangers):
            for at in range(len(key)):
                self.families[key[:at], key[at + 1 :]].append(key)
        self.settings: dict[str, Counter[Key]] = defaultdict(Counter)
        for term in self.terms:
            for use in glossary.uses.get(term, [])[: 5 * _MOST_PLACES]:
                for setting in self._settings(use):
                    self.settings[setting][term] += 1
        self.spread = Counter(word for key in glossary.uses for word in key)
        """In how many different capitalised phrases each word stands."""

    def likeliest(self, key: Key) -> Likeness | None:
        """The defined term that a phrase most probably stands for."""
        places = self.strangers[key][:_MOST_PLACES]
        company = Counter[Key]()
        for place in places:
            seen = filter(None, map(self.settings.get, self._settings(place)))
            company.update(dict.fromkeys((counts.most_common(1)[0][0] for counts in seen), 1))
        likenesses = []
        for term, at in self._relatives(key, company).items():
            plain = _is_synonym(key, term, at) or (
                len(term) == len(key) and _is_slip(key[at], term[at])
            )
            if self._is_possible(key, term, at, plain):
                signs = self._signs(key, term, at, company[term] / len(places))
                odds = sum(WEIGHTS[name] * value for name, value in signs.items())
                likenesses.append(Likeness(1 / (1 + exp(-odds)), term, plain))
        return max(likenesses, default=None)

    def _settings(self, use: Stretch) -> tuple[str, ...]:
        """The characters around a phrase. Two names for one thing keep the same company."""
        before, after = self.draft.before(use.start, 14), self.draft.text[use.end : use.end + 10]
        return f"{before}#", f"#{after}", f"{before[-7:]}#{after[:4]}"

    def _relatives(self, key: Key, company: Counter[Key]) -> dict[Key, int]:
        """Terms that are one word away, with where that word stands."""
        relatives = {term: 0 for term, _ in company.most_common(2) if len(key) == 1}
        for at, word in enumerate(key):
            for term in self.families[key[:at], key[at + 1 :]][
                : _MOST_RELATIVES if key[1:] else _MOST_WORDS
            ]:
                if term in self.terms and (len(key) > 1 or _alike(word, term[0])):
                    relatives[term] = at
        if (alias := vocabulary().aliases.get(key)) in self.terms:
            relatives[alias] = 0
        return {term: at for term, at in relatives.items() if term != key}

    def _is_possible(self, key: Key, term: Key, at: int, plain: bool) -> bool:
        places = self.strangers[key]
        written = self.draft[places[0]]
        if frozenset((key[at], term[at])) in vocabulary().opposites:
            return False
        if may_be_defined(self.glossary, key):  # only as what is left of a renamed definition
            return plain and self.glossary.is_unused(term)
        if written.split()[at].isupper():  # an abbreviation, or a shouted sentence
            return plain and self.glossary.spelling(term, written).split()[at].isupper()
        if len(key) > 1:
            return key[-1] != "agreement" or at == len(key) - 1
        is_a_name = not is_plural(written) and determined(self.draft, places) < 0.5
        return plain or not is_a_name

    def _signs(self, key: Key, term: Key, at: int, company: float) -> dict[str, float]:
        places, uses = self.strangers[key][:_MOST_PLACES], self.glossary.uses.get(term, [])
        kin, phrase, unused = len(term) == len(key), len(key) > 1, self.glossary.is_unused(term)
        synonym = _is_synonym(key, term, at)
        leads = {self.draft.before(place.start, 4) for place in places}
        return {
            "start": 1,
            "differs by a synonym": synonym,
            "differs by a letter": kin and _is_slip(key[at], term[at]),
            "differs by its last word": phrase and at == len(key) - 1,
            "differs by an earlier word": phrase and at < len(key) - 1,
            "has no other relative": phrase and len(self.families[key[:at], key[at + 1 :]]) == 2,
            "stands among the same words": company,
            "stands near the term": sum(_is_near(place, uses) for place in places) / len(places),
            "the term is never used": unused and len(places) > 2,
            "follows this": term == _AGREEMENT and "his " in leads,
            "follows an article": determined(self.draft, places),
            "is used often": log(min(len(places), 10)),
            "outnumbers the term": not synonym and len(places) > len(uses) + 1,
            "is seen elsewhere": self.spread[key[at]] > 1 and not (synonym and unused),
            "capitals are used loosely": log(max(1, self.undefined)),
        }


def may_be_defined(glossary: Glossary, key: Key) -> bool:
    return key in glossary.definitions or key in vocabulary().understood


def determined(draft: Draft, places: list[Stretch]) -> float:
    """The share of a phrase's uses that follow "the" or the like, as a name's do not."""
    leads = [draft.before(place.start, 8) for place in places[:_MOST_PLACES]]
    return sum(bool(_DETERMINED.search(lead)) for lead in leads) / len(leads)


def _is_synonym(key: Key, term: Key, at: int) -> bool:
    words = vocabulary()
    return words.aliases.get(key) == term or (
        len(key) == len(term) and term[at] in words.synonyms.get(key[at], ())
    )


def _alike(word: str, other: str) -> bool:
    return other in vocabulary().synonyms.get(word, ()) or _is_slip(word, other)


def _is_slip(word: str, other: str) -> bool:
    """One letter apart, and not in the ending, where it would be grammar."""
    return len(word) > 5 and other.endswith(word[-1]) and OSA.distance(word, other) == 1


def _is_near(place: Stretch, uses: list[Stretch]) -> bool:
    after = bisect_left(uses, place)
    return any(abs(use.start - place.start) < _NEAR for use in uses[max(0, after - 1) : after + 1])
