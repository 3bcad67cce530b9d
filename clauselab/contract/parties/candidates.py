"""Whatever a contract may be calling a party: who makes its promises, its terms, its companies."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice, pairwise

from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.names import LEGAL_FORM, is_company, name_at, party_key
from clauselab.contract.glossary import Glossary
from clauselab.contract.parties.roles import terms_for
from clauselab.documents.clean import CleanText, Stretch
from clauselab.documents.text import fold, lower
from clauselab.documents.words import SMALL_WORDS, singular, words_of

PRONOUNS = {
    "we": ("we", "us", "our"),
    "you": ("you", "your", "yours", "yourself"),
    "i": ("i", "my", "me"),
}
PROMISE = re.compile(  # What stands before one of these may be a party.
    r"""\ (?: shall | will | may | must | cannot | agrees? | hereby | undertakes? | warrants?
            | represents? | acknowledges? | understands? | reserves? | grants? | disclaims?
            | desires | wishes | (?:is|are)\ (?:not\ |solely\ )?responsible | do(?:es)?\ not )\b""",
    re.VERBOSE,
)
_SUBJECT = re.compile(
    r"""(?: (?<![\w'-]) (?: (?:\d*|[a-z]{1,2}[.-]?) (?:O')? [A-Z][\w&.-]* | \d+[a-z]+ )
            (?:\ [A-Z][\w&.-]*){0,3} (?:,\ (?:Inc|LLC|Ltd)\.?)?       # Acme Cloud; eAcme; 3acme
          | \b (?: [a-z]+ing\ party | (?:data\ )?[a-z][\w.-]*+ ) ) \Z  # data importer; acme.io
    """,
    re.VERBOSE,
)
_ASIDE = re.compile(r"(?: \([^()]{1,60}\)| also| further| expressly| [a-z]+ly)+\Z")
_SAME_LIST = re.compile(  # between the terms of: "Quillon," "we," or the "Company"
    r"""(?: "[^"]{1,12}" | [\ ,/."'] | \b(?:or|and|the|also|as|an?)\b ){1,30}""", re.VERBOSE
)
_STANDS_FOR = re.compile(  # "we" and "us" refer to
    r"""[,.]?["'] (?: ,?\ (?:and\ |or\ )? "[^"]{1,20}" ){0,5} ,?\ (?:[a-z]+\ ){0,4}?
    (?: means? | refers?\ to | (?:is|are)(?:\ to)? | referring\ to ) \ (?:the\ )?""",
    re.VERBOSE,
)
_WORD_BEFORE = re.compile(r"(?<![.:;] )\b[A-Z][a-z]+ \Z")
_TRIMMINGS = re.compile(r"^(?i:the) (?=\S+$)|['’]s$|(?<=[a-z]{5})\.$")
_GOES_ON = re.compile(r"[\w@-]|\.\w| [A-Z][a-z]")
_WORD_START = re.compile(r"(?<![\w.&'’-])\w[\w&]*")
_NO_OPENER = SMALL_WORDS | {"between", "copyright"}
_IN_A_HEADING = re.compile(
    r"(?i)\b(?:terms|conditions|agreement|service of|contact|agent|attn)\b|['’]s,? \w+\.?$"
)
_RUNS_ON = re.compile(  # In capitals, a sentence looks like a name.
    r"\b(?:ITS|YOUR|OUR|THAT|THIS|SUCH|ANY|TO|WITH|BY) "
)
GROUPS = frozenset({"entities", "parties", "group", "companies", "indemnitees", "entity"})
"""What follows a party's name in a term for it and its affiliates together."""
OPENING = 6000
MOST_PLACES = 120
_MOST_SUBJECTS, _MOST_TERMS, _MOST_COMPANIES, _MOST_PHRASES = 25, 40, 15, 8
_MOST_PROMISES = 3000


@dataclass(eq=False)
class NameInUse:
    """One name, whatever its capitals and number. Offsets are into the clean text."""

    spelling: str
    key: str
    promises: int = 0
    places: list[Stretch] = field(default_factory=list)
    """Its first uses, but for those in a longer term such as "Customer Data"."""
    definitions: list[Stretch] = field(default_factory=list)
    log_odds: float = 0.0
    """That it is a name for one of the two sides."""
    lean: float = 0.0
    """The log-odds that it has the first role, where it does enough to tell."""
    is_named: bool = False
    """Whether the opening words or the signatures give it as a party's name."""
    defined_with: set["NameInUse"] = field(default_factory=set, repr=False)
    """Those that a definition gives as other names for the same thing."""

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.spelling)

    @property
    def is_pronoun(self) -> bool:
        return self.key in PRONOUNS

    @property
    def is_company(self) -> bool:
        """A term such as "Media Company" only looks like one."""
        return is_company(self.spelling) and not self.definitions

    @property
    def is_legal(self) -> bool:
        return self.is_named or self.is_company


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """What "the Customers" and "CUSTOMER" share; "we" for "us" and "our"."""
    plain = fold(name).removeprefix("the ").strip(" ,.")
    if is_company(name) and " " in plain:
        return party_key(name)
    pronoun = next((key for key, forms in PRONOUNS.items() if plain in forms), None)
    return pronoun or singular(plain)


def find_candidates(glossary: Glossary, named: Sequence[str]) -> list[NameInUse]:
    """`named` are the legal names that are already known."""
    clean = glossary.clean
    companies = _without_lead_ins(list(islice(_companies(clean), 10 * _MOST_COMPANIES)))
    named = [name for name in named if not _RUNS_ON.search(name)]
    subjects = Counter(_subjects(clean))
    promises = Counter(key_of(name) for name in subjects.elements())
    busiest = dict(promises.most_common(_MOST_SUBJECTS))
    spellings = [
        *named,
        *list(dict.fromkeys(company.value for company in companies))[:_MOST_COMPANIES],
        *(name for name, _ in subjects.most_common() if key_of(name) in busiest),
    ]
    definitions = sorted((d.where, d.term) for same in glossary.definitions.values() for d in same)
    spellings += _terms(clean, definitions, spellings)
    commonest = sorted(glossary.uses.values(), key=len, reverse=True)[:_MOST_PHRASES]
    whole = (uses for uses in commonest if not _GOES_ON.match(clean.text, uses[0].end))
    spellings += (clean[uses[0]] for uses in whole if len(uses) > 1)

    found: dict[str, NameInUse] = {}
    for spelling in sorted(spellings, key=lambda name: name not in named and name.isupper()):
        key = key_of(spelling)
        usual = key.replace("i", "I") if key in PRONOUNS else _TRIMMINGS.sub("", spelling)
        found.setdefault(key, NameInUse(usual, key, promises[key], is_named=spelling in named))
    for where, term in definitions:
        if candidate := found.get(key_of(term)):
            candidate.definitions.append(where)
    for candidate in found.values():
        candidate.places = sorted(_uses(clean, candidate))[:MOST_PLACES]
    for first, second in _defined_together(clean, found, companies):
        first.defined_with |= {second} - {first}
        second.defined_with |= {first} - {second}
    return [candidate for candidate in found.values() if candidate.key and candidate.places]


def _terms(
    clean: CleanText, definitions: Sequence[tuple[Stretch, str]], known: Sequence[str]
) -> list[str]:
    """Those defined near the top, and any that begins as a known name does: "Quillon Entities"."""
    openers = {word for name in known for word in key_of(name).split()[:1]}
    early = [t for where, t in definitions if where.start < OPENING and _is_quoted(clean, where)]
    related = [term for _, term in definitions if key_of(term).partition(" ")[0] in openers]
    return [*early[:_MOST_TERMS], *list(dict.fromkeys(related))[:_MOST_TERMS]]


def _is_quoted(clean: CleanText, where: Stretch) -> bool:
    return clean.before(where.start, 6).endswith(('"', "'", "(", "the ", "as "))


def _subjects(clean: CleanText) -> Iterator[str]:
    for promise in islice(PROMISE.finditer(clean.lower), _MOST_PROMISES):
        start = max(clean.sentence_at(promise.start()).start, promise.start() - 110)
        lead = _ASIDE.sub("", clean.text[start : promise.start()])[-60:]
        if subject := _SUBJECT.search(lead):
            words = subject[0].rpartition(". ")[2].split()
            small = [n for n, word in enumerate(words[:-1], 1) if word.lower() in SMALL_WORDS]
            words = words[max(small, default=0) :]
            if promise[0] != clean.text[promise.start() : promise.end()]:
                # In a sentence in capitals, they do not show where a name begins.
                words = words[-2:] if words[-1].lower() in GROUPS | {"party"} else words[-1:]
            name = " ".join(words)
            if key_of(name) in PRONOUNS or name.lower() not in SMALL_WORDS:
                yield name


def _companies(clean: CleanText) -> Iterator[Mention[str]]:
    """Each name that ends in a legal form. It begins at the earliest word that leads up to it."""
    body = clean.document.body
    for form in LEGAL_FORM.finditer(body):
        for word in _WORD_START.finditer(body, max(0, form.start() - 60), form.start()):
            name = None if word[0].lower() in _NO_OPENER else name_at(body, word.start())
            if not name or name.end < form.end() - 1 or not is_company(name.value):
                continue
            if not (_IN_A_HEADING.search(name.value) or _RUNS_ON.search(name.value)):
                yield Mention(name.value, clean.offset(name.start), clean.offset(name.end))
                break


def _without_lead_ins(companies: list[Mention[str]]) -> list[Mention[str]]:
    """Read "Use Quillon, LLC" as "Quillon, LLC" where that is also written, and no less often."""
    counts = Counter(lower(company.value) for company in companies)
    trimmed = []
    for company in companies:
        name = lower(company.value)
        starts = (gap.end() for gap in re.finditer(r"\w ", name))
        at = next((n for n in starts if counts[name[n:]] >= counts[name]), 0)
        trimmed.append(Mention(company.value[at:], company.start + at, company.end))
    return trimmed


def _uses(clean: CleanText, candidate: NameInUse) -> Iterator[Stretch]:
    spelling = fold(lower(candidate.spelling)).rstrip(".")
    stems = PRONOUNS.get(candidate.key) or {spelling, candidate.key, f"{candidate.key}s"}
    for stem in filter(None, stems):
        places = (Stretch(at, at + len(stem)) for at in clean.occurrences(stem))
        whole = (where for where in places if _stands_alone(clean, where, candidate))
        yield from islice(whole, MOST_PLACES)


def _stands_alone(clean: CleanText, where: Stretch, candidate: NameInUse) -> bool:
    if candidate.is_pronoun or candidate.is_legal:
        return not clean.text[where.end : where.end + 1].isalnum()
    before = _WORD_BEFORE.search(clean.lines, max(0, where.start - 20), where.start)
    qualified = before and before[0].strip().lower() not in SMALL_WORDS
    return not qualified and not _GOES_ON.match(clean.lines, where.end)


def _defined_together(
    clean: CleanText, found: dict[str, NameInUse], companies: Sequence[Mention[str]]
) -> Iterator[tuple[NameInUse, NameInUse]]:
    places = {company.start: company for company in companies}
    for candidate in found.values():
        for where in candidate.places[:8] if candidate.is_named else ():
            places[where.start] = Mention(candidate.spelling, *where)
    names = list(places.values())
    for name, terms in zip(names, terms_for(clean.lines, names), strict=True):
        for key in map(key_of, terms):
            if key in found and key_of(name.value) in found:
                yield found[key_of(name.value)], found[key]
    definitions = [(where, each) for each in found.values() for where in each.definitions[:4]]
    definitions.sort(key=lambda definition: definition[0])
    for (first, one), (second, other) in pairwise(definitions):
        gap = clean.text[first.end : second.start]
        listed = '"' in gap and len(gap) < 50 and _SAME_LIST.fullmatch(gap)
        # "Controller" and "Processor" have the meanings that the law gives them.
        if listed and "meaning" not in clean[clean.sentence_at(second.start)]:
            yield one, other
    starts = {where.start: each for each in found.values() for where in each.places}
    starts |= {at: found[key_of(n.value)] for at, n in places.items() if key_of(n.value) in found}
    for where, term in definitions:
        if (link := _STANDS_FOR.match(clean.text, where.end)) and link.end() in starts:
            yield term, starts[link.end()]
