"""Two governing laws, or two exclusive courts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.places import Place, find_places, governing_places
from clauselab.documents.clean import Candidate, CleanText, Fix, Stretch
from clauselab.documents.outline import Outline

_CHOOSES = re.compile(  # "governed"; "resolved under"; "the laws of Ohio apply"
    r"""\b(?: governed | construed | interpreted | governs? | controlled\ by
            | (?:governing|applicable|choice\ of)\ law
            | (?:enforced|determined|decided|resolved)\ (?:\w+\ )?(?:under|in\ accordance|according)
            | (?:agreement|contract|terms) (?:,[^,]{1,80},)?
              \ (?:is|are|shall\ be|will\ be)\ subject\ to
            | laws?\b [^.;]{0,60} \ (?:shall\ |will\ )? (?:appl(?:y|ies)|controls?) )\b""",
    re.VERBOSE,
)
_OF_THE_WHOLE = re.compile(  # "this Supply Agreement"; "any dispute"
    r"""\b(?:this|the|these)\ (?:\w+\ ){0,3}?
      (?:agreement|contract|terms|addendum|amendment|dpa|nda)\b
    | \bthis\ (?:lease|licen[cs]e|letter|deed|memorandum|undertaking|mnda|msa|eula|baa|sow)\b
    | \b(?: here(?:of|under) | disputes? | claims? | parties | agreement | matters
          | questions? | validity )\b
    | (?:governing|applicable|choice\ of)\ law""",
    re.VERBOSE,
)
_ONE_SUBJECT = re.compile(  # a second law that is meant for a part: "the patents"
    r"""\b(?: arbitra\w+\ (?:act|clause|provision|agreement|shall\ be\ governed)
            | (?<!including\ any\ ) (?<!including\ ) patents? | bankruptcy | franchise\ (?:law|act)
            | sccs? | standard\ contractual | clause\ 17 | the\ clauses
            | (?:organi[sz]ed|incorporated)\ under )\b""",
    re.VERBOSE,
)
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
_MOST_CHOICES = 40
_LONGEST_LEAD = 400
_BESIDE = 1000


class Choice(NamedTuple):
    sentence: Stretch
    places: list[Mention[Place]]


def check(outline: Outline) -> Iterator[Candidate]:
    draft = outline.draft
    yield from _clashes(outline, law_choices(draft), "two-governing-laws", "governing laws")
    yield from _clashes(outline, _court_choices(draft), "two-courts", "exclusive courts")


def law_choices(draft: CleanText) -> list[Choice]:
    """The sentences that choose a law for the whole contract."""
    sentences = (s for s in draft.sentences_with(["law"]) if _CHOOSES.search(draft.lower, *s))
    whole = [s for s in sentences if _OF_THE_WHOLE.search(draft.lower, *s)][:_MOST_CHOICES]
    return [Choice(s, places) for s in whole if (places := governing_places(draft[s]))]


def _court_choices(draft: CleanText) -> list[Choice]:
    choices: list[Choice] = []
    for sentence in draft.sentences_with(["court"]):
        if _EXCLUSIVE.search(draft.lower, *sentence) and len(choices) < _MOST_CHOICES:
            text = draft[sentence]
            seats = [p for p in find_places(text) if _COURTS_OF.search(p.before(text, 110))]
            states = [seat for seat in seats if seat.value.name != "United States"]
            choices += [Choice(sentence, states)] if states else []
    return choices


def _clashes(outline: Outline, choices: list[Choice], rule: str, what: str) -> Iterator[Candidate]:
    draft, reported = outline.draft, set[Place]()
    for index, later in enumerate(choices):
        conflicting = [earlier for earlier in choices[:index] if not _compatible(earlier, later)]
        if not conflicting or later.places[0].value in reported:
            continue
        earlier = min(conflicting, key=lambda other: _are_both_meant(outline, other, later))
        part = outline.part_starts[outline.part_at(later.sentence.start)]
        apart = part > earlier.sentence.end and _is_instrument(draft, part, later)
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
            fix=_alignment(draft, earlier, later),
        )


def _is_instrument(draft: CleanText, start: int, choice: Choice) -> bool:
    """Whether an attachment is a contract of its own: it has a preamble, and is signed later."""
    signed = _SIGNED.search(draft.lower, choice.sentence.end, choice.sentence.end + 20_000)
    contains_body = start < len(draft.text) // 20
    return bool(
        signed and not contains_body and _NEW_INSTRUMENT.search(draft.lower, start, start + 1500)
    )


def _compatible(first: Choice, second: Choice) -> bool:
    """Texas agrees with the United States, and England with England and Wales."""
    return any(
        a.name in (b.name, b.country) or a.country == b.name
        for a in (mention.value for mention in first.places)
        for b in (mention.value for mention in second.places)
    )


def _are_both_meant(outline: Outline, first: Choice, second: Choice) -> bool:
    """An exception for one case stands beside its rule, or else in an attachment."""
    starts = [choice.sentence.start for choice in (first, second)]
    leads = [
        outline.draft.lower[start : start + choice.places[0].start][-_LONGEST_LEAD:]
        for start, choice in zip(starts, (first, second), strict=True)
    ]
    cases = [bool(_ONE_CASE.search(lead)) for lead in leads]
    beside = starts[1] - first.sentence.end < _BESIDE
    attached = cases[1] and outline.part_at(starts[0]) != outline.part_at(starts[1])
    return any(map(_ONE_SUBJECT.search, leads)) or all(cases) or (any(cases) and beside) or attached


def _alignment(draft: CleanText, earlier: Choice, later: Choice) -> Fix:
    """Keep the choice that has a clause of its own, or else the first, and drop the other."""
    section = draft.document.section_at(draft.span(later.sentence).start)
    headed = re.search(r"(?i)\blaw|jurisdiction|venue", section.heading or "")
    other = draft.document.section_at(draft.span(earlier.sentence).start)
    kept, changed = (later, earlier) if headed and other != section else (earlier, later)
    first, last = (_with_polity(draft, choice) for choice in (kept, changed))
    return Fix(last, draft[first])


def _with_polity(draft: CleanText, choice: Choice) -> Stretch:
    """ "the State of Texas", since "the State of" will not do for England."""
    start, end = (
        choice.sentence.start + at for at in (choice.places[0].start, choice.places[-1].end)
    )
    polity = re.search(
        r"the (?:state|commonwealth|province|republic) of $", draft.before(start, 25).lower()
    )
    return Stretch(start - len(polity[0]) if polity else start, end)
