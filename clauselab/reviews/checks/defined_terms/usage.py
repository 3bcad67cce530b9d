"""Terms that are used but not defined, or that drift from the one that is."""

import re
from collections.abc import Iterator

from clauselab.contract.contract import Contract
from clauselab.contract.glossary import Glossary
from clauselab.documents.clean import Stretch
from clauselab.documents.words import Key
from clauselab.reviews.checks.candidate import Candidate, Fix, support
from clauselab.reviews.checks.checklist import vocabulary
from clauselab.reviews.checks.defined_terms.drift import Drift, DriftScorer
from clauselab.reviews.checks.defined_terms.undefined import (
    determined,
    find_undefined,
    may_be_defined,
)

_IMPORTS = re.compile(  # "terms not defined here have the meanings given in the Lease"
    r"""(?: not\ (?:\w+ly\ |otherwise\ )?defined | undefined | without\ definition )
      [^.]{0,160} (?: meaning | defined\ in )
    | capitali[sz]ed\ (?:terms|words) [^.]{0,120}
      meanings?\ [^.]{0,60} \b(?:in|under)\ the\ (?!sec|cla)
    | meanings?\ [^.]{0,80} (?: gdpr | hipaa | data\ protection | cover\ page | order\ form )""",
    re.VERBOSE,
)
_LEAST_PROBABILITY = 0.3
_MOST_SPANS = 40
_MOST_FIXES = 500


def check(contract: Contract) -> Iterator[Candidate]:
    glossary = contract.glossary
    if not glossary.terms:
        return
    clean, undefined = glossary.clean, dict(find_undefined(glossary))
    scorer = DriftScorer(glossary, undefined)
    imports = contract.is_dependent or any(
        _IMPORTS.search(clean.lower, *s) for s in clean.sentences_with(["meaning", "not defined"])
    )
    tidiness = support(len(glossary.terms), 3 * (scorer.undefined_count - 1))
    for key, places in undefined.items():
        drift = scorer.likeliest(key)
        if drift and drift.probability >= _LEAST_PROBABILITY:
            yield _drift(glossary, key, places, drift, imports)
        elif not may_be_defined(glossary, key):
            needs_one = key[-1] in vocabulary().needs_definition and not clean[places[0]].isupper()
            articles = min(3, determined(clean, places) * len(places))
            yield Candidate(
                "undefined-term",
                f'"{clean[places[0]]}" is not defined',
                tuple(places[:_MOST_SPANS]),
                (0.15 + 0.3 * needs_one + 0.1 * articles) / (1 + imports),
                tidiness,
                f"It has a defined term's capitals, and is used {_times(len(places))}.",
            )


def _drift(
    glossary: Glossary, key: Key, places: list[Stretch], drift: Drift, imports: bool
) -> Candidate:
    probability, term, variation = drift
    clean, written, defined = glossary.clean, glossary.clean[places[0]], glossary.terms.get(term)
    meant, unused_term = (
        glossary.spelling(term, written),
        defined if glossary.is_unused(term) else None,
    )
    hint = f', and seems to stand for "{meant}"' if variation.plain else f', though "{meant}" is'
    if not variation.one_word:
        hint = f', and "{meant}" is defined but never used'
    related = variation.one_word or bool(unused_term)
    if (
        unused_term and places[1:]
    ):  # Only the definition has the other name, so it is what is wrong.
        fixes = [Fix(unused_term.where, written)]
    else:
        fixes = [
            Fix(place, glossary.spelling(term, clean[place])) for place in places[:_MOST_FIXES]
        ]
    return Candidate(
        "drifting-term" if related else "undefined-term",
        f'"{written}" is not defined{hint if related else ""}',
        (*places[:_MOST_SPANS], *([defined.where] if defined and related else [])),
        min(0.95, probability)
        * (1 if variation.plain or not imports else 0.8 if variation.one_word else 0.5),
        1.0
        if unused_term or not term
        else support(3 * len(glossary.uses.get(term, [])), len(places)),
        f"It is used {_times(len(places))}"
        + (
            f', in places that would suit "{meant}".'
            if variation.one_word
            else " as a defined term would be."
        ),
        fixes[0] if variation.plain else None,
        further_fixes=tuple(fixes[1:]),
    )


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
