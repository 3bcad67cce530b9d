"""How likely an undefined phrase is to be a slip for a defined term, and for which.

Real contracts are full of undefined capitals, so no single sign is enough. Each has a weight, and
they must add up: a phrase differs from a term by a synonym, stands among the same words, and so on.
"""

import json
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import islice
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from clauselab.contract.glossary import Glossary
from clauselab.documents.clean import Stretch
from clauselab.documents.words import Key, is_plural
from clauselab.reviews.checks.checklist import vocabulary
from clauselab.reviews.checks.defined_terms.near_terms import NearTerms, Variation
from clauselab.reviews.checks.defined_terms.undefined import determined, in_prose, may_be_defined

_IN_A_LIST = re.compile(
    r"[A-Z][a-z]+(?:,|,? (?:and|or|and/or)) #|#(?:,|,? (?:and|or|and/or)) [A-Z]"
)
_LOWER_CASE = re.compile(r" ([a-z]{3,})")
_AGREEMENT = ("agreement",)
_MOST_PLACES = 40
_MOST_UNUSED = 10
_FREQUENT = 5
_NEAR = 400
_LEAD_UP = 1500

WEIGHTS = Path(__file__).with_name("drift.json")
"""Each sign's log-odds, as `experiments/training/drift.py` fitted them."""

Signs = dict[str, float]


class Drift(NamedTuple):
    probability: float
    term: Key
    """Empty where the phrase is used as a term would be, but resembles none."""
    variation: Variation


class DriftScorer:
    def __init__(self, glossary: Glossary, undefined: Mapping[Key, list[Stretch]]) -> None:
        self.glossary, self.clean, self.undefined = glossary, glossary.clean, undefined
        self.undefined_count = sum(not may_be_defined(glossary, key) for key in undefined)
        frequent = (
            key for key in glossary.definitions if len(glossary.uses.get(key, [])) > _FREQUENT
        )
        own = [_AGREEMENT] if "agreement" in glossary.own_names else []
        self.terms = dict.fromkeys([*glossary.terms, *own, *frequent])
        self.unused = {
            term: definition.where
            for term, definition in glossary.terms.items()
            if glossary.is_unused(term) and definition.term.istitle() and len(term) < 4
        }
        self.near_terms = NearTerms(self.terms, undefined)
        self.settings: dict[str, Counter[Key]] = defaultdict(Counter)
        for term in self.terms:
            for use in glossary.uses.get(term, [])[: 5 * _MOST_PLACES]:
                for setting in self._settings(use):
                    self.settings[setting][term] += 1
        self.spread = Counter(word for key in glossary.uses for word in key)
        """In how many different capitalised phrases each word stands."""
        self.lower_case = set(_LOWER_CASE.findall(self.clean.text))

    def likeliest(self, key: Key) -> Drift | None:
        weights = _weights()
        return max(
            (
                Drift(
                    1 / (1 + exp(-sum(weights[s] * v for s, v in signs.items()))), term, variation
                )
                for term, variation, signs in self.readings(key)
            ),
            default=None,
        )

    def readings(self, key: Key) -> list[tuple[Key, Variation, Signs]]:
        """Each term that a phrase may stand for, with the signs that it does."""
        places = self.undefined[key][:_MOST_PLACES]
        contexts = Counter[Key]()
        for place in places:
            seen = filter(None, map(self.settings.get, self._settings(place)))
            contexts.update(dict.fromkeys((counts.most_common(1)[0][0] for counts in seen), 1))
        first = islice(self.unused, _MOST_UNUSED if places[2:] else 0)
        unused = (unused_term for unused_term in first if self._may_define(unused_term, key))
        others = dict.fromkeys(
            [(), *(term for term, _ in contexts.most_common(2)), *unused], Variation()
        )
        variations = others | self.near_terms.variations(key)
        if any(variation.inflected for variation in variations.values()):
            return []
        alone = self._signs_of_a_term(key, places)
        return [
            (
                term,
                variation,
                alone | self._signs_of_a_pair(key, term, variation, contexts[term] / len(places)),
            )
            for term, variation in variations.items()
            if term != key and self._is_possible(key, term, variation, contexts[term] > 0)
        ]

    def _settings(self, use: Stretch) -> tuple[str, ...]:
        """The characters around a phrase. Two names for one thing stand among the same words."""
        before, after = self.clean.before(use.start, 14), self.clean.text[use.end : use.end + 10]
        return f"{before}#", f"#{after}", f"{before[-7:]}#{after[:4]}"

    def _is_possible(self, key: Key, term: Key, variation: Variation, shares_context: bool) -> bool:
        places, words = self.undefined[key][:_MOST_PLACES], vocabulary()
        written = self.clean[places[0]]
        if may_be_defined(self.glossary, key):  # only as what is left of a renamed definition
            return term in self.unused and (variation.plain or self._is_headed_by(term, key))
        if written.split()[variation.at].isupper():  # an abbreviation, or a shouted sentence
            return (
                variation.plain
                and self.glossary.spelling(term, written).split()[variation.at].isupper()
            )
        if key[-1] in ("agreement", "contract"):  # other contracts have such names
            is_own = self._follows_this(places) or (variation.plain and shares_context)
            return is_own if term == _AGREEMENT else 0 < variation.at == len(key) - 1
        if not key[1:] and not any(in_prose(self.clean, place) for place in places):
            return (
                variation.plain and written.lower() not in self.lower_case
            )  # "Payments shall be made"
        if key[-1] in words.not_terms:
            return variation.plain or (variation.one_word and key[0].endswith("ed"))
        return variation.one_word or key[-1] in words.term_nouns or shares_context

    def _may_define(self, unused_term: Key, key: Key) -> bool:
        """Whether a definition that nothing uses shares a word with a phrase, or leads up to it."""
        where = self.unused[unused_term]
        leads_up = 0 < self.undefined[key][0].start - where.end < _LEAD_UP
        named = key[-1][:6] in self._around(where) or set(key) & set(unused_term)
        return bool(leads_up or named) and self.clean.text.count(self.clean[where][:-1]) == 1

    def _around(self, where: Stretch) -> str:
        return self.clean.lower[max(0, where.start - _NEAR // 2) : where.end + _NEAR // 2]

    def _follows_this(self, places: list[Stretch]) -> bool:
        return any(self.clean.before(place.start, 4).lower() == "his " for place in places)

    def _is_headed_by(self, unused_term: Key, key: Key) -> bool:
        """Whether a definition stands where that of another phrase belongs: under its heading."""
        lead = self.clean.before(self.unused[unused_term].start, 80).lower()
        if key == _AGREEMENT:
            return bool(re.search(r'(?:\(this|agreement.{0,30}\(the) "$', lead))
        return key[0] != "this" and bool(
            re.search(rf"\b{re.escape(' '.join(key))}s?[.:]? (?:[a-z ,]{{0,40}} )?\"$", lead)
        )

    def _signs_of_a_term(self, key: Key, places: list[Stretch]) -> Signs:
        clean, count, nouns = self.clean, len(places), vocabulary().term_nouns
        written, articles = clean[places[0]], determined(clean, places)
        around = [
            f"{clean.before(start, 24)}#{clean.text[end : end + 10]}" for start, end in places
        ]
        return {
            "start": 1,
            "is a phrase": len(key) > 1,
            "is a long phrase": len(key) > 2,
            "ends in a usual noun": key[-1] in nouns,
            "is one usual noun": not key[1:] and key[0] in nouns,
            "begins like an adjective": len(key) > 1
            and key[0].endswith(("ed", "ive", "al", "ant")),
            "looks like a name": not (key[1:] or articles or is_plural(written)),
            "has capitals within": not written.istitle(),
            "stands in a list of capitals": sum(bool(_IN_A_LIST.search(a)) for a in around) / count,
            "is used often": log(min(count, 10)),
            "also heads or names something": len(self.glossary.uses[key])
            > 1.3 * len(self.undefined[key]),
            "is also in lower case": not key[1:] and written.lower() in self.lower_case,
            "capitals are used loosely": log(max(1, self.undefined_count)),
        }

    def _signs_of_a_pair(self, key: Key, term: Key, variation: Variation, contexts: float) -> Signs:
        places, uses = self.undefined[key][:_MOST_PLACES], self.glossary.uses.get(term, [])
        unused_term, phrase = places[2:] and self.unused.get(term), len(key) > 1
        first = places[0].start
        changed = key[variation.at : variation.at + 1] if variation.one_word else key
        return {
            "differs by a synonym or a letter": variation.plain,
            "differs by its last word": variation.one_word
            and phrase
            and variation.at == len(key) - 1,
            "differs by an earlier word": variation.one_word and variation.at < len(key) - 1,
            "has no other relative": variation.only,
            "stands among the same words": contexts,
            "does so more than once": contexts * len(places) > 1,
            "stands near the term": sum(_is_near(place, uses) for place in places) / len(places),
            "the term is used often": log(min(30, len(uses) or 1)),
            "the term is never used": bool(unused_term),
            "comes after its definition": bool(unused_term and unused_term.start < first),
            "is named in its definition": bool(
                unused_term and key[-1][:6] in self._around(unused_term)
            ),
            "heads its definition": bool(unused_term) and self._is_headed_by(term, key),
            "takes over from the term": bool(places[2:] and uses[1:]) and uses[-1] < places[1],
            "follows this": term == _AGREEMENT and self._follows_this(places),
            "outnumbers the term": not (variation.synonym or unused_term)
            and len(places) > len(uses) + 1,
            "is seen elsewhere": min(self.spread[word] for word in changed) > 1
            and not (unused_term and variation.plain),
        }


@cache
def _weights() -> Signs:
    weights: Signs = json.loads(WEIGHTS.read_bytes())
    return weights


def _is_near(place: Stretch, uses: list[Stretch]) -> bool:
    after = bisect_left(uses, place)
    return any(abs(use.start - place.start) < _NEAR for use in uses[max(0, after - 1) : after + 1])
