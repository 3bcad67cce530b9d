"""Find one's way in a contract: by words, by a section's name, or by a defined term."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from math import log

from clauselab.contract.contract import Contract
from clauselab.contract.references import cited_number
from clauselab.documents.document import Document, Span
from clauselab.documents.sections import Section
from clauselab.documents.text import tidy
from clauselab.documents.words import stem, words_of

LONGEST_PART = 4_000
MOST_NAMESAKES = 8
"""Each exhibit may have a section 1 of its own."""


class Navigator:
    def __init__(self, document: Document) -> None:
        self.document, self._contract = document, Contract(document)
        self.parts = tuple(_parts(document))
        """The whole text, cut at each section and wherever a section is too long."""

    @cached_property
    def _stems(self) -> list[frozenset[str]]:
        return [_stems(sentence.text) for sentence in self.document.sentences]

    def search(self, query: str) -> list[Span]:
        """The sentences that share a word with the query, those with its rarest words first."""
        sentences = self.document.sentences
        wanted = _stems(query)
        shared = {index: both for index, own in enumerate(self._stems) if (both := own & wanted)}
        spread = Counter(each for both in shared.values() for each in both)
        phrase = tidy(query).strip('"').casefold()

        def rank(index: int) -> tuple[bool, bool, float]:
            sentence = sentences[index]
            weight = sum(log(1 + len(sentences) / spread[s]) for s in sorted(shared[index]))
            exact = phrase in tidy(sentence.text).casefold()
            return self.document.section_at(sentence.start).in_contents, not exact, -weight

        return [sentences[index] for index in sorted(shared, key=rank)]

    def definitions(self, term: str) -> list[Span]:
        """The sentences that define a term, in the singular or the plural."""
        return self._contract.definitions_of(term.strip(" \"“”'‘’"))

    def referred_to(self, reference: str) -> list[Span]:
        """Each section, with its subsections, that "Section 9.2(b)" or a heading may mean."""
        wanted = tidy(reference).casefold()
        sections = [section for section in self.document.sections if not section.in_contents]
        named = [s for s in sections if wanted == (s.heading or "\0").casefold()]
        if not named and (number := (cited_number(wanted) or "").casefold()):
            while number and not named:  # An unmarked 9.2.1 is somewhere in 9.2.
                named = [s for s in sections if (s.number or "").casefold() == number]
                number = number.rpartition(".")[0]
        return [self._with_subsections(section, sections) for section in named[:MOST_NAMESAKES]]

    def _with_subsections(self, section: Section, sections: list[Section]) -> Span:
        later = sections[bisect_left(sections, section.end, key=lambda each: each.start) :]
        below = takewhile(lambda each: each.depth > section.depth, later)
        return self.document.span(section.start, max(each.end for each in (section, *below)))


def _parts(document: Document) -> Iterator[Span]:
    openings = {section.start for section in document.sections}
    cuts = sorted({*openings, *(s.start for s in document.sentences), len(document.text)})
    start = 0
    for cut, following in zip(cuts, [*cuts[1:], None], strict=True):
        if cut > start and (cut in openings or not following or following - start > LONGEST_PART):
            yield document.span(start, cut)
            start = cut


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, words_of(text)))
