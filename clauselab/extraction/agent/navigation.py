"""Find one's way in a contract: by words, by a section's name, or by a defined term."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from math import log

from clauselab.clauses.values.mention import tidy
from clauselab.documents.document import Document, Span
from clauselab.documents.sections import Section

LONGEST_PART = 4_000
MOST_NAMESAKES = 8
"""Each exhibit may have a section 1 of its own."""
STEM = 6
"""How many letters two words must share: "terminate" finds "termination"."""

_WORD = re.compile(r"\d+(?:\.\d+)*|[^\W\d_]+")
_REFERENCE = re.compile(
    r"""
      (?P<attachment> (?:exhibit|schedule|annex|appendix|attachment) \s \w{1,4} (?:[-.]\d+)? ) \b
    | (?P<number> \d+ (?:\.\d+)* )                              # Section 9.2(b)
    | (?: ^ | (?:article|section|clause) \s ) (?P<roman> [ivxl]+ ) (?: \W | $ )  # Article IV
    """,
    re.VERBOSE,
)
_DEFINES = r"""
      ["“'‘] {term} s? [,.]? ["”'’]                             # (the "Territory")
    | (?<!\w) {term} s? \s* (?: shall \s+ )? (?: means? | ha(?:s|ve) \s+ the \s+ meaning ) \b
    | ^ {term} s? \s* [:–—]                                     # Territory: Canada
"""


class Navigator:
    def __init__(self, document: Document) -> None:
        self.document = document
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
        spread = Counter(stem for both in shared.values() for stem in both)
        phrase = tidy(query).strip('"').casefold()

        def rank(index: int) -> tuple[bool, bool, float]:
            sentence = sentences[index]
            weight = sum(log(1 + len(sentences) / spread[s]) for s in sorted(shared[index]))
            exact = phrase in tidy(sentence.text).casefold()
            return self.document.section_at(sentence.start).in_contents, not exact, -weight

        return [sentences[index] for index in sorted(shared, key=rank)]

    def definitions(self, term: str) -> list[Span]:
        """The sentences that define a term, in the singular or the plural."""
        if not (words := term.strip(" \"“”'‘’").removesuffix("s").split()):
            return []
        spelling = r"\s+".join(map(re.escape, words))
        defines = re.compile(_DEFINES.format(term=spelling), re.VERBOSE | re.IGNORECASE)
        return [sentence for sentence in self.document.sentences if defines.search(sentence.text)]

    def referred_to(self, reference: str) -> list[Span]:
        """Each section, with its subsections, that "Section 9.2(b)" or a heading may mean."""
        wanted = tidy(reference).casefold()
        sections = [section for section in self.document.sections if not section.in_contents]
        named = [s for s in sections if wanted == (s.heading or "\0").casefold()]
        if not named and (match := _REFERENCE.search(wanted)):
            number = match[str(match.lastgroup)]
            while number and not named:  # An unmarked 9.2.1 is somewhere in 9.2.
                named = [s for s in sections if (s.number or "").casefold() == number]
                number = number.rpartition(".")[0]
        return [self._with_subsections(section, sections) for section in named[:MOST_NAMESAKES]]

    def _with_subsections(self, section: Section, sections: list[Section]) -> Span:
        later = sections[bisect_left(sections, section.end, key=lambda each: each.start) :]
        below = takewhile(lambda each: each.depth > section.depth, later)
        return self.document.span(section.start, max(each.end for each in (section, *below)))


def _stems(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s")[:STEM] for word in _WORD.findall(text.casefold()))


def _parts(document: Document) -> Iterator[Span]:
    openings = {section.start for section in document.sections}
    cuts = sorted({*openings, *(s.start for s in document.sentences), len(document.text)})
    start = 0
    for cut, following in zip(cuts, [*cuts[1:], None], strict=True):
        if cut > start and (cut in openings or not following or following - start > LONGEST_PART):
            yield document.span(start, cut)
            start = cut
