"""Terms that are used but not defined, or that drift from the one that is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import OSA

from clauselab.clauses.names import is_company
from clauselab.clauses.places import find_places
from clauselab.reviews.checks.checklist import vocabulary
from clauselab.reviews.checks.draft import Candidate, Draft, Fix, Stretch, support
from clauselab.reviews.checks.glossary import Glossary, Key
from clauselab.reviews.checks.words import singular

_IN_PROSE = re.compile(r"(?:\b[a-z]+,? |\b(?:The|This|Any|All|Each|Such|If|No) |'s? )\Z")
_DETERMINED = re.compile(r"(?i)(?:\b(?:the|this|these|an?|any|all|each|such|its|no|other)|'s?) \Z")
_ACTS = re.compile(r" (?:shall|will|may|must|agrees|hereby|represents|warrants|acknowledges)\b")
_PART_OF_NAME = re.compile(r",? (?:Inc|Ltd|LLC|Corp|Co)\b| \d|[®™\"]| (?:of|for|on|in|&) [A-Z]| ?\([\"A-Z]| [A-Z]")
_AFTER_NAME = re.compile(r"(?:[a-z,] [A-Z]\w+ (?:of|for|on|in|&)(?: the)?|[Ww]orker'?s'?) \Z")
_IMPORTS = re.compile(  # "capitalized terms not defined here have the meanings given in the Lease"
    r"(?:not (?:otherwise |specifically |expressly )?defined|undefined|without definition)[^.]{0,160}meaning"
    r"|meanings? [^.]{0,80}(?:gdpr|hipaa|data protection|cover page|order form)"
)
_NEIGHBOURS = re.compile(r"[a-z]+|[^\w\s]")
FEWEST_TERMS = 2
_MOST_SPANS = 25
_MOST_RELATIVES = 40


class Likeness(NamedTuple):
    confidence: float
    term: Key


def check(glossary: Glossary) -> Iterator[Candidate]:
    if len(glossary.terms) >= FEWEST_TERMS:
        yield from _Terms(glossary).check()


class _Terms:
    def __init__(self, glossary: Glossary) -> None:
        self.glossary, self.draft = glossary, glossary.draft
        self.imports = any(
            _IMPORTS.search(self.draft.lower, *sentence)
            for sentence in self.draft.sentences_with(["meaning"])
        )
        self.by_shape: dict[tuple[Key, Key], list[Key]] = defaultdict(list)
        """The defined terms, each under what is left when one of its words is taken out."""
        for key in glossary.terms:
            for at in range(len(key)):
                self.by_shape[key[:at], key[at + 1 :]].append(key)
        self._settings: dict[Key, set[tuple[str, ...]]] = {}

    def check(self) -> Iterator[Candidate]:
        unknown = {
            key: places
            for key, uses in self.glossary.uses.items()
            if key not in self.glossary.terms and (places := self._as_term(key, uses))
        }
        strangers = [key for key in unknown if key not in self.glossary.definitions]
        defined = len(self.glossary.terms)
        consistency = support(defined, 2 * len(strangers) - 2) / (1 + self.imports)
        for key in strangers:
            places = unknown[key]
            likeness = max(self._likenesses(key, places), default=None)
            if likeness and likeness.confidence >= 0.5:
                yield self._drift(places, likeness, consistency)
            elif not self.draft[places[0]].isupper() and not find_places(self.draft[places[0]]):
                yield self._undefined(key, places, consistency, len(strangers))

    def _as_term(self, key: Key, uses: list[Stretch]) -> list[Stretch]:
        """The places where a phrase has capitals that neither grammar nor a name explains."""
        draft, words = self.draft, vocabulary()
        if key[-1] in words.not_terms or key[0] in words.name_openers or len(key) > 4 or key == ("agreement",):
            return []
        if any(len(word) < 3 or not word.isalpha() for word in key):
            return []
        places = [
            use
            for use in uses
            if (_IN_PROSE.search(draft.lines, max(0, use.start - 20), use.start) or _ACTS.match(draft.text, use.end))
            and not _AFTER_NAME.search(draft.text, max(0, use.start - 30), use.start)
            and not _PART_OF_NAME.match(draft.text, use.end)
            and not draft.text[max(0, use.start - 12) : use.end + 12].isupper()
            and not _in_heading(draft, use)
        ]
        return [] if not places or is_company(draft[places[0]]) else places

    def _likenesses(self, key: Key, places: list[Stretch]) -> Iterator[Likeness]:
        """Each defined term that a phrase may stand for."""
        words, shouted = vocabulary(), self.draft[places[0]].isupper()
        settings = self._settings_of(places)
        for at, word in enumerate(key):
            for term in self.by_shape.get((key[:at], key[at + 1 :]), [])[: None if len(key) == 1 else _MOST_RELATIVES]:
                if shouted and not self.glossary.terms[term].term.isupper():
                    continue
                synonym = term[at] in words.synonyms.get(word, ())
                slip = len(word) > 5 and term[at].endswith(word[-1]) and OSA.distance(word, term[at]) == 1
                if not (synonym or slip or len(key) > 1):
                    continue
                if frozenset((word, term[at])) in words.opposites:
                    continue
                base = 0.8 if synonym or slip else 0.35
                shared = len(settings & self._settings_of_term(term))
                unused = len(self.glossary.uses.get(term, [])) <= 1
                yield Likeness(min(0.95, base + 0.15 * min(shared, 3) + 0.3 * unused), term)

    def _settings_of_term(self, term: Key) -> set[tuple[str, ...]]:
        if term not in self._settings:
            self._settings[term] = self._settings_of(self.glossary.uses.get(term, []))
        return self._settings[term]

    def _settings_of(self, places: list[Stretch]) -> set[tuple[str, ...]]:
        """The words around a phrase. Two names for one thing keep the same company."""
        settings: set[tuple[str, ...]] = set()
        text, small = self.draft.lower, vocabulary().small_words
        for start, end in places[:60]:
            before = _NEIGHBOURS.findall(text, max(0, start - 40), start)[-3:]
            after = _NEIGHBOURS.findall(text, end, end + 40)[:3]
            row = [*before, "", *after]
            for first in range(len(row) - 2):
                trio = tuple(row[first : first + 3])
                if "" in trio and any(len(word) > 2 and word not in small for word in trio):
                    settings.add(trio)
        return settings

    def _drift(self, places: list[Stretch], likeness: Likeness, consistency: float) -> Candidate:
        written, definition = self.draft[places[0]], self.glossary.terms[likeness.term]
        return Candidate(
            "drifting-term",
            f'"{written}" is used, but the defined term is "{definition.term}"',
            (*places[:_MOST_SPANS], definition.where),
            likeness.confidence * (0.6 if self.imports else 1),
            consistency,
            f'"{written}" is defined nowhere, and is used {_times(len(places))}.',
            Fix(places[0], self._inflected(likeness.term, written)),
        )

    def _inflected(self, term: Key, like: str) -> str:
        """The defined term as the contract writes it, in the number of the word that it replaces."""
        spellings = (self.draft[use] for use in self.glossary.uses.get(term, []))
        fitting = (s for s in spellings if _is_plural(s) == _is_plural(like) and s.isupper() == like.isupper())
        return next(fitting, self.glossary.terms[term].term)

    def _undefined(self, key: Key, places: list[Stretch], consistency: float, strangers: int) -> Candidate:
        written = self.draft[places[0]]
        determined = sum(bool(_DETERMINED.search(self.draft.before(p.start, 8))) for p in places)
        ordinary = all(word in self._lower_case_words or word in vocabulary().synonyms for word in key)
        confidence = 0.2 + 0.15 * ordinary + 0.1 * min(determined, 3)
        return Candidate(
            "undefined-term",
            f'"{written}" is not defined',
            tuple(places[:_MOST_SPANS]),
            confidence * (0.6 if self.imports else 1),
            consistency,
            f"It has a defined term's capitals, and is used {_times(len(places))}.",
        )

    @cached_property
    def _lower_case_words(self) -> set[str]:
        return {singular(word.strip(".,;:")) for word in set(self.draft.text.split()) if word.islower()}


def _in_heading(draft: Draft, use: Stretch) -> bool:
    start, end = draft.sentence_at(use.start)
    caption = draft.before(use.start, 60).rpartition("(")
    in_caption = caption[1] and ")" not in caption[2] and caption[2][:1].isupper()
    return bool(in_caption) or (end - start < 90 and not re.search(r"\b[a-z]{5}|\b(?:is|will|may)\b", draft.text[start:end]))


def _is_plural(term: str) -> bool:
    return singular(term.lower()) != term.lower()


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
