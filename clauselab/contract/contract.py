"""A contract is read once. Extraction, review and comparison all ask it, so they agree."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, takewhile

from clauselab.clauses.answer import ANSWERED, CAP, EXPIRY, LAW, PARTIES, TERM, TITLE
from clauselab.clauses.clause import Clause, Status
from clauselab.clauses.values.caps import Cap
from clauselab.clauses.values.dates import Date
from clauselab.clauses.values.durations import Duration, read_durations
from clauselab.clauses.values.mention import Mention
from clauselab.clauses.values.money import Money
from clauselab.clauses.values.names import is_company
from clauselab.clauses.values.numbers import Gap
from clauselab.contract import title, values
from clauselab.contract.cap import cap_answer, read_caps
from clauselab.contract.fields import Field, find_fields, row_labels
from clauselab.contract.glossary import Glossary
from clauselab.contract.law import Choice, Law, law_answer, law_choices, read_laws
from clauselab.contract.parties.assignment import PartyRole, RoleAssignment
from clauselab.contract.parties.candidates import NameInUse, find_candidates
from clauselab.contract.parties.features import is_written_to_you, shipped_weights
from clauselab.contract.parties.letters import is_letter
from clauselab.contract.parties.named import legal_names, parties_answer
from clauselab.contract.parties.party import Party, find_parties
from clauselab.contract.parties.preamble import introduced_names
from clauselab.contract.parties.sides import Sides
from clauselab.contract.quotes import Stated, Supported, without_unticked_quotes, words
from clauselab.contract.references import Citation, find_citations
from clauselab.contract.rules import with_rules
from clauselab.contract.term.timeline import read_timeline
from clauselab.contract.values import Value
from clauselab.documents.clean import CleanText
from clauselab.documents.document import Document, Span
from clauselab.documents.language import english_share, is_all_english
from clauselab.documents.outline import ATTACHMENTS, Outline, path_of
from clauselab.documents.words import key_of

HARDLY_ENGLISH = 0.1
NOT_ENGLISH = "the text is not in English, so no clause was looked for"
PARTLY_ENGLISH = "part of the text is not in English, so no clause is called absent"
SUPPLY = PartyRole("customer"), PartyRole("vendor")
SECRECY = PartyRole("recipient"), PartyRole("discloser")


class Contract:
    """Each part is worked out when it is first asked for, and then kept."""

    def __init__(
        self,
        document: Document,
        found: Mapping[str, Clause] | None = None,
        country: str | None = None,
    ) -> None:
        """`found` is a reader's verdict on each clause type. Without it, the rules read alone.

        `country` is the user's, for a governing law that depends on where the customer is.
        """
        self.document, self._given, self._country = document, found, country

    # How much could be read

    @cached_property
    def is_english(self) -> bool:
        return english_share(self.document) >= HARDLY_ENGLISH

    @cached_property
    def is_fully_read(self) -> bool:
        """If not, nothing may be called absent."""
        return self.document.complete and is_all_english(self.document)

    @property
    def warnings(self) -> tuple[str, ...]:
        if is_all_english(self.document):
            return self.document.warnings
        return *self.document.warnings, PARTLY_ENGLISH if self.is_english else NOT_ENGLISH

    # Its structure and words. Offsets are into `clean`, unless they come as spans.

    @property
    def clean(self) -> CleanText:
        return self.document.clean

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.clean)

    @cached_property
    def glossary(self) -> Glossary:
        return Glossary(self.clean)

    def definitions_of(self, term: str) -> list[Span]:
        """The sentences that define a term, in the singular or the plural."""
        found = self.glossary.definitions.get(key_of(term), [])
        sentences = dict.fromkeys(self.clean.sentence_at(each.where.start) for each in found)
        return list(map(self.clean.span, sentences))

    @cached_property
    def labels(self) -> list[str]:
        """What may have a value: the labels of a cover page's rows, and the defined terms."""
        terms = (same[0].term for same in self.glossary.definitions.values())
        return list(dict.fromkeys([*row_labels(self.document), *terms]))

    def fields(self, label: str) -> list[Field]:
        return list(find_fields(self.document, label))

    @cached_property
    def references(self) -> list[Citation]:
        # In an amendment, "the Agreement" is the contract that it amends.
        own = self.glossary.own_names - ({"agreement"} if self.is_dependent else set())
        return find_citations(self.outline, own)

    def headings_cited_in(self, span: Span) -> Iterator[str | None]:
        """For each clause that a passage cites, the headings over it; None where it has none."""
        start, end = self.clean.offset(span.start), self.clean.offset(span.end)
        first = bisect_left(self.references, start, key=lambda cited: cited.where.start)
        for cited in takewhile(lambda each: each.where.start < end, self.references[first:]):
            if cited.word not in ATTACHMENTS:
                path = path_of(cited.number)
                over = (self.outline.headings(path[: depth + 1])[:1] for depth in range(len(path)))
                yield " ".join(chain.from_iterable(over)) or None

    @cached_property
    def dates(self) -> list[Value[Date]]:
        return values.dates_in(self.clean)

    @cached_property
    def periods(self) -> list[Value[Duration]]:
        return values.periods_in(self.clean)

    @cached_property
    def amounts(self) -> list[Value[Money]]:
        return values.amounts_in(self.clean)

    # What kind of document it is

    @property
    def names_for_itself(self) -> list[str]:
        return list(title.names_for_itself(self.document))

    @cached_property
    def is_nda(self) -> bool:
        return title.is_nda(self.document)

    @cached_property
    def is_amendment(self) -> bool:
        return title.is_amendment(self.document)

    @cached_property
    def is_dependent(self) -> bool:
        """Whether it rests on another contract, which may hold whatever this one lacks."""
        return self.is_amendment or title.is_addendum(self.document)

    # Who it is between

    @cached_property
    def parties(self) -> list[Party]:
        weights = shipped_weights()
        roles = weights["secrecy" if self.is_nda else "supply"]
        return find_parties(self.clean, self.party_candidates, weights["party"], roles)

    @cached_property
    def party_candidates(self) -> list[NameInUse]:
        return find_candidates(self.glossary, [name.value for name in self._named])

    def sides(
        self, stated: Sequence[str] = (), roles: tuple[PartyRole, PartyRole] | None = None
    ) -> Sides:
        """We have the first role, unless a `stated` name or role of ours shows otherwise."""
        roles = roles or (SECRECY if self.is_nda else SUPPLY)
        return RoleAssignment(self.clean, self.parties, roles, shipped_weights()).sides(stated)

    @cached_property
    def _named(self) -> list[Mention[str]]:
        """The parties that the opening words or the signatures give."""
        return [] if self.is_standard_terms else legal_names(self.document, self._clause(PARTIES))

    @property
    def _legal_names(self) -> list[Mention[str]]:
        if not self.is_standard_terms:
            return self._named
        sides = self.sides()
        names = filter(None, (sides.us.legal_name, sides.them.legal_name))
        uses = ((name, use) for name in names for use in self.document.find(name, 1))
        return sorted((Mention(n, use.start, use.end) for n, use in uses), key=lambda n: n.start)

    @cached_property
    def is_standard_terms(self) -> bool:
        """Those speak to "you", introduce no two parties, and name companies that are none."""
        if self.is_nda or is_letter(self.document) or not is_written_to_you(self.clean):
            return False
        return sum(is_company(name.value) for name in introduced_names(self.document.body)) < 2

    # What it says

    @property
    def law_choices(self) -> list[Choice]:
        return law_choices(self.document)

    @cached_property
    def laws(self) -> list[Law]:
        """The governing law first, and then any other that it chooses."""
        return read_laws(self.document, self._clause(LAW), self._country)

    @cached_property
    def caps(self) -> list[Stated[Cap]]:
        """The cap on liability first, and then any other that it sets."""
        return read_caps(self.document, self._clause(CAP))

    def period(self, name: str) -> Stated[Duration | Gap] | None:
        """The words behind an answer that is a length of time, such as the notice period."""
        clause = self.clauses.get(name)
        if not clause or not clause.answer:
            return None
        for quote in clause.spans:
            for mention in read_durations(words(quote)):
                is_unread = not clause.answer.value and mention.value is Gap.UNREAD
                if is_unread or str(mention.value) == clause.answer.value:
                    return Stated.of(mention, quote)
        return None

    @cached_property
    def clauses(self) -> dict[str, Clause]:
        """The verdicts with their typed answers. An answer's quotes are among its clause's."""
        clauses = dict(self._found)
        if EXPIRY in clauses:
            clauses.setdefault(TERM, clauses[EXPIRY])
        answers = read_timeline(clauses)
        readers: dict[str, Callable[[Clause], Supported | None]] = {
            TITLE: lambda clause: title.read_title(self.document, clause),
            PARTIES: lambda clause: parties_answer(self.document, clause, self._legal_names),
            LAW: lambda clause: law_answer(clause, self.laws),
            CAP: lambda _: cap_answer(self.caps),
        }
        for name, clause in clauses.items():
            if name in readers and clause.status is not Status.UNKNOWN:
                answer = readers[name](clause)
            else:
                answer = answers.get(name)
            if answer:
                clauses[name] = answer.onto(clause)
            elif clause.status is Status.ABSENT and not self.is_fully_read:
                clauses[name] = replace(clause, status=Status.UNKNOWN)
        return clauses

    @cached_property
    def _found(self) -> Mapping[str, Clause]:
        if self._given is not None:
            return {name: without_unticked_quotes(each) for name, each in self._given.items()}
        nothing = {name: Clause(Status.ABSENT) for name in ANSWERED if name != TERM}
        return with_rules(self.document, nothing)

    def _clause(self, name: str) -> Clause:
        return self._found.get(name, Clause(Status.UNKNOWN))
