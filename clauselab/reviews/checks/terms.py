"""Terms that are used but not defined, or that drift from the one that is."""

import re
from collections.abc import Iterator

from clauselab.reviews.checks.checklist import vocabulary
from clauselab.reviews.checks.draft import Candidate, Fix, Stretch, support
from clauselab.reviews.checks.glossary import Glossary
from clauselab.reviews.checks.resemblance import Likeness, Resemblance, determined, may_be_defined
from clauselab.reviews.checks.strangers import find_strangers
from clauselab.reviews.checks.words import Key

_IMPORTS = re.compile(  # "terms not defined here have the meanings given in the Lease"
    r"""(?: not\ (?:\w+ly\ |otherwise\ )?defined | undefined | without\ definition )
      [^.]{0,160} meaning
    | meanings?\ [^.]{0,80} (?: gdpr | hipaa | data\ protection | cover\ page | order\ form )""",
    re.VERBOSE,
)
_LEAST_LIKENESS = 0.3
_MOST_SPANS = 40


def check(glossary: Glossary) -> Iterator[Candidate]:
    if not glossary.terms:
        return
    draft, strangers = glossary.draft, dict(find_strangers(glossary))
    resemblance = Resemblance(glossary, strangers)
    imports = any(_IMPORTS.search(draft.lower, *s) for s in draft.sentences_with(["meaning"]))
    tidiness = support(len(glossary.terms), 3 * (resemblance.undefined - 1))
    for key, places in strangers.items():
        likeness = resemblance.likeliest(key)
        if likeness and likeness.probability >= _LEAST_LIKENESS:
            yield _drift(glossary, key, places, likeness, imports)
        elif not may_be_defined(glossary, key):
            needs_one = key[-1] in vocabulary().needs_definition and not draft[places[0]].isupper()
            articles = min(3, determined(draft, places) * len(places))
            yield Candidate(
                "undefined-term",
                f'"{draft[places[0]]}" is not defined',
                tuple(places[:_MOST_SPANS]),
                (0.15 + 0.3 * needs_one + 0.1 * articles) / (1 + imports),
                tidiness,
                f"It has a defined term's capitals, and is used {_times(len(places))}.",
            )


def _drift(
    glossary: Glossary, key: Key, places: list[Stretch], likeness: Likeness, imports: bool
) -> Candidate:
    probability, term, plain = likeness
    written, defined = glossary.draft[places[0]], glossary.terms.get(term)
    meant, unused = glossary.spelling(term, written), glossary.is_unused(term)
    kin = plain or len(key) > 1
    hint = f', and seems to stand for "{meant}"' if plain else f', though "{meant}" is' * kin
    # Where only the definition has the other name, it is the definition that is wrong.
    fix = (
        Fix(defined.where, written) if defined and unused and places[1:] else Fix(places[0], meant)
    )
    return Candidate(
        "drifting-term" if kin else "undefined-term",
        f'"{written}" is not defined{hint}',
        (*places[:_MOST_SPANS], *([defined.where] if defined and kin else [])),
        min(0.95, probability) * (0.8 if imports and not plain else 1),
        1.0 if unused else support(len(glossary.uses.get(term, [])), len(places)),
        f'It is used {_times(len(places))}, in places that would suit "{meant}".',
        fix if plain else None,
    )


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
