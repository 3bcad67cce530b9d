"""Which sentences choose a law, and which law governs the contract."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from clauselab.clauses.answer import REDACTED, Answer
from clauselab.clauses.clause import Clause, Quote
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.numbers import Gap, find_gaps
from clauselab.clauses.values.places import Place, governing_places
from clauselab.contract.quotes import Stated, Supported, quotes_to_read, words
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
    | (?:governing|applicable|choice\ of)\ law""",
    re.VERBOSE,
)
_STANDARD_CLAUSES = re.compile(  # the EU's, which a DPA includes with a law of their own
    r"\b(?:sccs?|standard contractual|clause 17|the(?:se)? clauses)\b"
)
_ONE_SUBJECT = re.compile(  # a second law that is meant for a part: "the patents"
    r"""\b(?: arbitra\w+\ (?:act|clause|provision|agreement|shall\ be\ governed)
            | (?<!including\ any\ ) (?<!including\ ) patents? | bankruptcy | franchise\ (?:law|act)
            | (?:organi[sz]ed|incorporated)\ under )\b""",
    re.VERBOSE,
)
_POLITY = re.compile(r"(?i)(?:the\s+)?(?:(?:state|commonwealth|province|republic)\s+of\s+)?\Z")
_LAW = re.compile(r"\blaws?\b", re.IGNORECASE)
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
        return bool(_ONE_SUBJECT.search(self.lead) or _STANDARD_CLAUSES.search(self.lead))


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


def laws_in(quote: Span) -> list[Stated[Place]]:
    """The laws that a passage chooses, in order. England and Wales is one."""
    text = words(quote)
    places = governing_places(text)
    if places and _STANDARD_CLAUSES.search(fold(text[: places[0].start])[-_LONGEST_LEAD:]):
        return []
    if [place.value.name for place in places[:2]] == ["England", "Wales"]:
        both = replace(places[0].value, name="England and Wales")
        places[:2] = [Mention(both, places[0].start, places[1].end)]
    return [Stated.of(with_polity(text, place), quote) for place in places]


def with_polity(text: str, place: Mention[Place]) -> Mention[Place]:
    """The whole of "the State of Texas", since "the State of" will not do for England."""
    polity = _POLITY.search(text, max(0, place.start - 30), place.start)
    return replace(place, start=polity.start()) if polity else place


def read_laws(document: Document, clause: Clause) -> list[Stated[Place]]:
    """The governing law, and then each other law that the contract chooses."""
    for quote in quotes_to_read(clause):
        if laws := laws_in(quote):
            for sentence in choosing_sentences(document):
                for other in laws_in(sentence):
                    if not any(other.value.agrees_with(law.value) for law in laws):
                        laws.append(other)
            return laws
        if _gap(quote):
            break
    return []


def law_answer(clause: Clause, laws: list[Stated[Place]]) -> Supported | None:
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
    assert isinstance(first.quote, Quote)
    return Supported(Answer(first.value.name, flags=flags), (first.quote,))


def _gap(quote: Span) -> Gap | None:
    """What stands where the law should be named."""
    text = words(quote)
    return next((gap.value for gap in find_gaps(text) if "law" in gap.before(text, 50)), None)
