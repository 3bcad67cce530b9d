"""Two governing laws, or two exclusive courts."""

import re
from collections.abc import Iterator

from clauselab.clauses.values.places import Place, find_places
from clauselab.contract.contract import Contract
from clauselab.contract.law import MOST_CHOICES, Choice, with_polity
from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.outline import Outline
from clauselab.reviews.checks.candidate import Candidate, Fix

_ONE_CASE = re.compile(  # "if" the Customer is in Europe
    r"""\b(?: if | where(?!\ the\ context) | in\ the\ (?:event|case)
            | located\ (?:in|outside) | domiciled )\b
    (?! \ (?:of\ |that\ )? (?:an?y?|there\ is\ an?y?)\ (?:dispute|claim|controversy) )""",
    re.VERBOSE,
)
_EXCLUSIVE = re.compile(r"(?<!non-)(?<!non )\bexclusive(?:ly)?\b")
_COURTS_OF = re.compile(r"\bcourts?\b(?:(?!\blaws?\b)[^.;]){0,90}$")
_NEW_INSTRUMENT = re.compile(r"\b(?:by and (?:between|among)|whereas|entered into|is made)\b")
_SIGNED = re.compile(r"in witness|by ?:|signature|signed")
_BESIDE = 1000


def check(contract: Contract) -> Iterator[Candidate]:
    outline, courts = contract.outline, _court_choices(contract.clean)
    yield from _clashes(outline, contract.law_choices, "two-governing-laws", "governing laws")
    yield from _clashes(outline, courts, "two-courts", "exclusive courts")


def _court_choices(clean: CleanText) -> list[Choice]:
    choices: list[Choice] = []
    for sentence in clean.sentences_with(["court"]):
        if _EXCLUSIVE.search(clean.lower, *sentence) and len(choices) < MOST_CHOICES:
            text = clean[sentence]
            seats = [p for p in find_places(text) if _COURTS_OF.search(p.before(text, 110))]
            states = [seat for seat in seats if seat.value.name != "United States"]
            choices += [Choice.of(clean.document, sentence, states)] if states else []
    return choices


def _clashes(outline: Outline, choices: list[Choice], rule: str, what: str) -> Iterator[Candidate]:
    clean, reported = outline.clean, set[Place]()
    for index, later in enumerate(choices):
        conflicting = [earlier for earlier in choices[:index] if not _compatible(earlier, later)]
        if not conflicting or later.places[0].value in reported:
            continue
        earlier = min(conflicting, key=lambda other: _are_both_meant(outline, other, later))
        part = outline.part_starts[outline.part_at(later.sentence.start)]
        apart = part > earlier.sentence.end and _is_instrument(clean, part, later)
        meant = _are_both_meant(outline, earlier, later)
        names = [choice.places[0].value.name for choice in (earlier, later)]
        if not (meant or apart):
            reported |= {earlier.places[0].value, later.places[0].value}
        yield Candidate(
            rule,
            f"Two {what}: {names[0]} and {names[1]}",
            (later.sentence, earlier.sentence),
            0.35 if meant else 0.5 if apart else 0.95,
            0.3 if apart else 1.0,
            fix=_alignment(clean, earlier, later),
        )


def _is_instrument(clean: CleanText, start: int, choice: Choice) -> bool:
    """Whether an attachment is a contract of its own: it has a preamble, and is signed later."""
    signed = _SIGNED.search(clean.lower, choice.sentence.end, choice.sentence.end + 20_000)
    contains_body = start < len(clean.text) // 20
    return bool(
        signed and not contains_body and _NEW_INSTRUMENT.search(clean.lower, start, start + 1500)
    )


def _compatible(first: Choice, second: Choice) -> bool:
    return any(a.value.agrees_with(b.value) for a in first.places for b in second.places)


def _are_both_meant(outline: Outline, first: Choice, second: Choice) -> bool:
    """An exception for one case stands beside its rule, or else in an attachment."""
    cases = [bool(_ONE_CASE.search(choice.lead)) for choice in (first, second)]
    beside = second.sentence.start - first.sentence.end < _BESIDE
    apart = outline.part_at(first.sentence.start) != outline.part_at(second.sentence.start)
    one_subject = first.is_for_one_subject or second.is_for_one_subject
    return one_subject or all(cases) or (any(cases) and beside) or (cases[1] and apart)


def _alignment(clean: CleanText, earlier: Choice, later: Choice) -> Fix:
    """Keep the choice that has a clause of its own, or else the first, and drop the other."""
    section = clean.document.section_at(clean.span(later.sentence).start)
    headed = re.search(r"(?i)\blaw|jurisdiction|venue", section.heading or "")
    other = clean.document.section_at(clean.span(earlier.sentence).start)
    kept, changed = (later, earlier) if headed and other != section else (earlier, later)
    first, last = (_places(clean, choice) for choice in (kept, changed))
    return Fix(last, clean[first])


def _places(clean: CleanText, choice: Choice) -> Stretch:
    first = with_polity(clean[choice.sentence], choice.places[0])
    return Stretch(*(choice.sentence.start + at for at in (first.start, choice.places[-1].end)))
