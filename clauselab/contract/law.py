"""Which sentences choose a law, and which law governs the contract."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from clauselab.clauses.answer import REDACTED, Answer
from clauselab.clauses.clause import Clause, Quote
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.numbers import Gap, find_gaps
from clauselab.clauses.values.places import Place, governing_places
from clauselab.contract.location import Location, laws_by_row, locations_for, without_conditions
from clauselab.contract.quotes import Stated, Supported, by_rule, is_certain, quotes_to_read, words
from clauselab.documents.clean import Stretch
from clauselab.documents.document import Document, Span, per_document
from clauselab.documents.text import fold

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
    | (?:governing|applicable|choice\ of)\ law
    | \b(?:if\ (?:the\ )?(?:customer|you)\ (?:is|are) | for\ (?:all\ other\ )?customers
         | all\ other\ cases )\b | (?<=[.;]\ )otherwise""",
    re.VERBOSE,
)
_IS_GOVERNED = re.compile(
    r"\bth(?:is|ese) (?:\w+ ){0,2}(?:agreement|contract|terms)\b"
    r"[^.;]{0,120}\b(?:is|are|be) governed"
)
_STANDARD_CLAUSES = re.compile(  # the EU's, which a DPA includes with a law of their own
    r"""\b(?: sccs? | (?:standard|model)\ (?:contract(?:ual)?\ |data\ protection\ )?clauses
            | standard\ contractual | clause\ 17 | (?:these|eu)\ clauses
            | the\ clauses(?!\ of\ this)
            | uk\ addendum | idta | data\ transfer\ (?:addendum|agreement) )\b""",
    re.VERBOSE,
)
_ITSELF = re.compile(  # "this DPA" as a subject, and not in "the SCCs in this DPA"
    r"""(?<!\bin\ )(?<!\bto\ )(?<!into\ )(?<!\bby\ )(?<!under\ )(?<!part\ of\ )
    \b(?:this\ (?:\w+\ ){0,2}?|the\ )(?:agreement|dpa|addendum|contract)\b | \bthese\ terms""",
    re.VERBOSE,
)
_EXCEPTED = re.compile(r"\b(?:except|save|other than|subject to|without prejudice|unless)\b")
_ONE_SUBJECT = re.compile(  # a second law that is meant for a part: "the patents"
    r"""\b(?: arbitra\w+\ (?:act|clause|provision|agreement|shall\ be\ governed)
            | (?<!including\ any\ ) (?<!including\ ) patents? | bankruptcy | franchise\ (?:law|act)
            | (?:organi[sz]ed|incorporated)\ under )\b""",
    re.VERBOSE,
)
_POLITY = re.compile(r"(?i)(?:the\s+)?(?:(?:state|commonwealth|province|republic)\s+of\s+)?\Z")
_LAW = re.compile(r"\blaws?\b", re.IGNORECASE)
DEPENDS_ON_COUNTRY = "the law depends on where the customer is"
MOST_CHOICES = 40
_LONGEST_LEAD = 400


class Choice(NamedTuple):
    """A sentence of the clean text that chooses a law or a court."""

    sentence: Stretch
    places: list[Mention[Place]]
    lead: str
    """The words before the first place, in lower case."""

    @classmethod
    def of(cls, document: Document, sentence: Stretch, places: list[Mention[Place]]) -> "Choice":
        lead = document.clean.lower[sentence.start : sentence.start + places[0].start]
        return cls(sentence, places, lead[-_LONGEST_LEAD:])

    @property
    def is_for_one_subject(self) -> bool:
        return bool(_ONE_SUBJECT.search(self.lead) or _is_about_standard_clauses(self.lead))


@dataclass(frozen=True)
class Law(Stated[Place]):
    location: Location | None = None
    """Where the customer must be for it to apply."""
    working: str | None = None


@per_document
def law_choices(document: Document) -> list[Choice]:
    """The sentences whose wording chooses a law for the contract, whatever a model made of them."""
    clean = document.clean
    chooses = (s for s in clean.sentences_with(["law"]) if _CHOOSES.search(clean.lower, *s))
    whole = [s for s in chooses if _OF_THE_WHOLE.search(clean.lower, *s)][:MOST_CHOICES]
    return [Choice.of(document, s, places) for s in whole if (places := governing_places(clean[s]))]


def choosing_sentences(document: Document) -> Iterator[Span]:
    """Those of them that are not for one subject alone, nor an option left unticked."""
    for choice in law_choices(document):
        sentence = document.clean.span(choice.sentence)
        if not choice.is_for_one_subject and laws_in(sentence):
            yield sentence


def mentions_law(text: str) -> bool:
    """A clause on arbitration, or on which document prevails, reads much like a choice of law."""
    return bool(_LAW.search(text) or governing_places(text))


def laws_in(quote: Span) -> list[Law]:
    """The laws that a passage chooses, in order. England and Wales is one."""
    text = words(quote)
    places: list[Mention[Place]] = []
    for place in governing_places(without_conditions(text)):
        if places and (places[-1].value.name, place.value.name) == ("England", "Wales"):
            both = replace(places[-1].value, name="England and Wales")
            places[-1] = Mention(both, places[-1].start, place.end)
        else:
            places.append(place)
    places = [place for place in places if not _governs_standard_clauses(quote, text, place)]
    stated = (Stated.of(with_polity(text, place), quote) for place in places)
    return [
        Law(law.value, quote, law.words, location=location)
        for law, location in zip(stated, locations_for(text, places), strict=True)
    ]


def _governs_standard_clauses(quote: Span, text: str, place: Mention[Place]) -> bool:
    """The nearest subject decides: before the place, after it, or else just above the passage."""
    lead = place.before(text, _LONGEST_LEAD)
    if _ITSELF.search(lead) or _STANDARD_CLAUSES.search(lead):
        return _is_about_standard_clauses(lead)
    rest = _EXCEPTED.split(re.split(r"[.;]", place.after(text, 120))[0])[0]
    if _ITSELF.search(rest) or _STANDARD_CLAUSES.search(rest):
        return not _ITSELF.search(rest)
    above = quote.document.body[max(0, quote.start - _LONGEST_LEAD) : quote.start]
    return _is_about_standard_clauses(fold(above)) and "agreement" not in lead


def _is_about_standard_clauses(lead: str) -> bool:
    """Whether they are the last subject named. "This DPA, except the SCCs, is ..." is not."""
    clauses = [*_STANDARD_CLAUSES.finditer(lead)]
    if not clauses or _ITSELF.search(lead, clauses[-1].end()):
        return False
    is_aside = _EXCEPTED.search(lead, 0, clauses[-1].start()) and not _CHOOSES.search(
        lead, 0, clauses[-1].start()
    )
    return not (is_aside and _ITSELF.search(lead))


def with_polity(text: str, place: Mention[Place]) -> Mention[Place]:
    """The whole of "the State of Texas", since "the State of" will not do for England."""
    polity = _POLITY.search(text, max(0, place.start - 30), place.start)
    return replace(place, start=polity.start()) if polity else place


def read_laws(document: Document, clause: Clause, country: str | None) -> list[Law]:
    """The governing law, and then each other law that the contract chooses."""
    if not any(map(is_certain, clause.spans)) and len(rows := _tabled_laws(document)) > 1:
        return _for_customer(rows, country)
    likeliest = next((q for q in quotes_to_read(clause) if laws_in(q) or _gap(q)), None)
    if not likeliest or not laws_in(likeliest):
        return []
    unquoted = (s for s in choosing_sentences(document) if not likeliest.contains(s))
    quotes = [likeliest, *(by_rule(document, s.start, s.end) for s in unquoted)]
    if not is_certain(likeliest):  # Only the plainest wording goes before what a reader found.
        quotes.sort(
            key=lambda q: (q != likeliest and not _IS_GOVERNED.search(fold(words(q))), q.start)
        )
    quotes += [q for q in clause.spans if not _ONE_SUBJECT.search(fold(words(q)))]
    laws: list[Law] = []
    for quote in quotes:
        earlier = list(laws)
        laws += [
            a for a in laws_in(quote) if not any(a.value.agrees_with(b.value) for b in earlier)
        ]
    return _for_customer(laws, country) if any(law.location for law in laws) else laws


def _tabled_laws(document: Document) -> list[Law]:
    text, laws = document.body, []
    for place, location in islice(laws_by_row(text), MOST_CHOICES):
        start, end = text.rfind("\n", 0, place.start) + 1, text.find("\n", place.end)
        row = by_rule(document, start, end if end > 0 else len(text))
        laws.append(Law(place.value, row, document.span(place.start, place.end), location=location))
    return laws


def _for_customer(laws: list[Law], country: str | None) -> list[Law]:
    """The law that applies in a country. If that cannot be told, all of them, each with a doubt."""
    holds = {law: law.location.holds_for(country) for law in laws if law.location and country}
    applying = [law for law in holds if holds[law]]
    if holds and all(held is False for held in holds.values()):
        applying = [law for law in laws if not law.location]
    elif len({law.value for law in applying}) > 1:
        applying = []
    if not applying:
        return [replace(law, doubt=DEPENDS_ON_COUNTRY) for law in laws]
    working = f"the law for a customer in {country}, the country in your settings"
    first, *others = applying
    return [replace(first, working=working), *(law for law in others if law.value != first.value)]


def law_answer(clause: Clause, laws: list[Law]) -> Supported | None:
    if not laws:
        gaps = ((gap, quote) for quote in quotes_to_read(clause) if (gap := _gap(quote)))
        gap, quote = next(gaps, (None, None))
        return Supported(Answer(REDACTED), (quote,)) if quote and gap is Gap.REDACTED else None
    first, *others = laws
    flags = tuple(
        f"the {'clause' if other.quote == first.quote else 'contract'} also names the law of "
        f"{other.value.name}"
        for other in others
    )
    quotes = tuple(law.quote for law in laws if isinstance(law.quote, Quote))
    if first.doubt:
        names = " or ".join(dict.fromkeys(law.value.name for law in laws))
        return Supported(Answer(names, flags=(first.doubt,)), quotes)
    return Supported(Answer(first.value.name, working=first.working, flags=flags), quotes[:1])


def _gap(quote: Span) -> Gap | None:
    """What stands where the law should be named."""
    text = words(quote)
    return next((gap.value for gap in find_gaps(text) if "law" in gap.before(text, 50)), None)
