"""Terms that are used but not defined, or that drift from the one that is."""

import re
from collections.abc import Iterator

from clauselab.reviews.checks.checklist import vocabulary
from clauselab.reviews.checks.draft import Candidate, Fix, Stretch, support
from clauselab.reviews.checks.glossary import Glossary
from clauselab.reviews.checks.resemblance import Likeness, Resemblance
from clauselab.reviews.checks.strangers import determined, find_strangers, may_be_defined
from clauselab.reviews.checks.words import Key

_IMPORTS = re.compile(  # "terms not defined here have the meanings given in the Lease"
    r"""(?: not\ (?:\w+ly\ |otherwise\ )?defined | undefined | without\ definition )
      [^.]{0,160} (?: meaning | defined\ in )
    | capitali[sz]ed\ (?:terms|words) [^.]{0,120}
      meanings?\ [^.]{0,60} \b(?:in|under)\ the\ (?!sec|cla)
    | meanings?\ [^.]{0,80} (?: gdpr | hipaa | data\ protection | cover\ page | order\ form )""",
    re.VERBOSE,
)
_LEAST_LIKENESS = 0.3
_MOST_SPANS = 40
_MOST_FIXES = 500


def check(glossary: Glossary) -> Iterator[Candidate]:
    if not glossary.terms:
        return
    draft, strangers = glossary.draft, dict(find_strangers(glossary))
    resemblance = Resemblance(glossary, strangers)
    imports = draft.is_dependent or any(
        _IMPORTS.search(draft.lower, *s) for s in draft.sentences_with(["meaning", "not defined"])
    )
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
    probability, term, kin = likeness
    draft, written, defined = glossary.draft, glossary.draft[places[0]], glossary.terms.get(term)
    meant, orphan = glossary.spelling(term, written), defined if glossary.is_unused(term) else None
    hint = f', and seems to stand for "{meant}"' if kin.plain else f', though "{meant}" is'
    if not kin.one_word:
        hint = f', and "{meant}" is defined but never used'
    related = kin.one_word or bool(orphan)
    if orphan and places[1:]:  # Only the definition has the other name, so it is what is wrong.
        fixes = [Fix(orphan.where, written)]
    else:
        fixes = [
            Fix(place, glossary.spelling(term, draft[place])) for place in places[:_MOST_FIXES]
        ]
    return Candidate(
        "drifting-term" if related else "undefined-term",
        f'"{written}" is not defined{hint * related}',
        (*places[:_MOST_SPANS], *([defined.where] if defined and related else [])),
        min(0.95, probability) * (1 if kin.plain or not imports else 0.8 if kin.one_word else 0.5),
        1.0 if orphan or not term else support(3 * len(glossary.uses.get(term, [])), len(places)),
        f"It is used {_times(len(places))}"
        + (
            f', in places that would suit "{meant}".'
            if kin.one_word
            else " as a defined term would be."
        ),
        fixes[0] if kin.plain else None,
        further_fixes=tuple(fixes[1:]),
    )


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
