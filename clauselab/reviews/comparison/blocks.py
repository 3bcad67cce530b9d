"""Cut two versions into clauses, at the same places wherever their wording is the same."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, pairwise

from clauselab.documents.document import Document
from clauselab.documents.furniture.series import FurnitureLine, certain_furniture
from clauselab.documents.numbering import labels_in_series
from clauselab.documents.sentences import ITEM
from clauselab.documents.tokens import Word, forms, tokens_of, wording

PARAGRAPH_BREAK = re.compile(
    rf"""
      (?<=\S) [^\S\n]*+ \n [^\S\n]*+ \n \s*+ (?: (?![a-z]) | (?={ITEM}) )   # a blank line
    | (?: [.:;] | ;[ ]and | ;[ ]or ) [^\S\n]*+ \n \s*+ (?= [A-Z“"] | {ITEM} )  # …law.⏎(b) The
    """,
    re.VERBOSE,
)
LONGEST_CLAUSE = 300
"""In words. A longer one is compared sentence by sentence."""
CONTEXT = 16
"""How many characters on either side of a cut identify it in the other version."""
MOST_NAMESAKES = 80
"""Wording that recurs more often than this without a cut identifies none."""


@dataclass(frozen=True)
class Block:
    """A clause, a paragraph or a table's row."""

    words: Sequence[Word]
    label_length: int
    furniture: frozenset[Word]
    """The page numbers and running headers of the whole document."""

    @cached_property
    def body(self) -> Sequence[Word]:
        return self.words[self.label_length :]

    @cached_property
    def prose(self) -> Sequence[Word]:
        """The body without page furniture."""
        if not self.furniture:
            return self.body
        return [word for word in self.body if word not in self.furniture]

    @cached_property
    def wording(self) -> str:
        return wording(self.body)

    @cached_property
    def terms(self) -> list[str]:
        """What likeness is judged on: the prose in lower case, without its marks."""
        return [form.lower() for form in forms(self.prose) if form[0].isalnum()]

    @property
    def number(self) -> str:
        """The same for "(a)" and "a."."""
        label = forms(self.words[: self.label_length])
        return " ".join(form.lower() for form in label if form[0].isalnum())

    def __add__(self, following: Block) -> Block:
        return Block([*self.words, *following.words], self.label_length, self.furniture)


def cut_alike(old: Document, new: Document) -> tuple[list[Block], list[Block]]:
    """Each version is also cut wherever the other is, so that layout alone changes nothing."""
    first, second = map(_Layout, (old, new), _page_furniture(old, new))
    cuts = first.marks + second.marks
    found = first.count(cuts) + second.count(cuts)
    vague = {mark for mark in cuts if found[mark] > 2 * cuts[mark] + MOST_NAMESAKES}
    marks = first.usable_marks(vague) | second.usable_marks(vague)
    return first.blocks(marks), second.blocks(marks)


class _Layout:
    def __init__(self, document: Document, furniture: Sequence[FurnitureLine]) -> None:
        self.document, self._text = document, document.without_line_numbers
        self.words, self._furniture = _read_words(self._text, furniture)
        letters = forms(self.words)
        self._letters = " " * CONTEXT + "".join(letters)
        self._offsets = array("q", accumulate(map(len, letters), initial=0))[:-1]
        self._paragraphs, sentences = self._own_cuts()
        self._paragraph_marks = self._marks_of(self._paragraphs)
        self._sentence_marks = list(map(self._marks_of, sentences))
        self.marks = Counter(chain(self._paragraph_marks, *self._sentence_marks))

    def usable_marks(self, vague: set[str]) -> set[str]:
        """A paragraph that mostly repeats itself stays whole: no cut in it has a counterpart."""
        marks = set(self._paragraph_marks)
        for own in self._sentence_marks:
            if 2 * sum(mark in vague for mark in own) < len(own):
                marks.update(own)
        return marks - vague

    def count(self, marks: Container[str]) -> Counter[str]:
        return Counter(filter(marks.__contains__, self._surroundings(self._offsets)))

    def blocks(self, marks: Container[str]) -> list[Block]:
        everywhere = self._surroundings(self._offsets)
        cuts = {index for index, around in enumerate(everywhere) if around in marks}
        cuts |= {0, *self._paragraphs, len(self.words)}
        passages = [self.words[a:b] for a, b in pairwise(sorted(cuts))]
        ends = labels_in_series(self._text, [words[0].start for words in passages])
        return [
            Block(words, bisect_left(words, end, key=lambda word: word.start), self._furniture)
            for words, end in zip(passages, ends, strict=True)
        ]

    def _marks_of(self, cuts: Iterable[int]) -> list[str]:
        return list(self._surroundings([self._offsets[cut] for cut in cuts]))

    def _surroundings(self, offsets: Sequence[int]) -> Iterator[str]:
        return (self._letters[offset : offset + 2 * CONTEXT] for offset in offsets)

    def _own_cuts(self) -> tuple[set[int], list[list[int]]]:
        """The words that open paragraphs, and for each long one those that open its sentences."""
        document, starts = self.document, [word.start for word in self.words]
        offsets = [section.start for section in document.sections]
        offsets += [match.end() for match in PARAGRAPH_BREAK.finditer(document.body)]
        cuts = {bisect_left(starts, offset) for offset in offsets}
        long = [
            (first, last)
            for first, last in pairwise(sorted({*cuts, len(starts)}))
            if last - first > LONGEST_CLAUSE
        ]
        sentences = []
        if long:
            openings = [bisect_left(starts, s.start) for s in document.sentences]
            for first, last in long:
                inside = openings[bisect_left(openings, first) : bisect_left(openings, last)]
                sentences.append(inside[1:])
        return cuts - {len(starts)}, sentences


def _page_furniture(
    old: Document, new: Document
) -> tuple[list[FurnitureLine], list[FurnitureLine]]:
    """A running header that gave way to another is a change, and so is not among these."""
    sides = certain_furniture(old), certain_furniture(new)
    a, b = ({line.text for line in side if not line.counts_pages} for side in sides)
    changed = a ^ b if a - b and b - a else set()
    before, after = ([line for line in side if line.text not in changed] for side in sides)
    return before, after


def _read_words(
    text: str, furniture: Sequence[FurnitureLine]
) -> tuple[list[Word], frozenset[Word]]:
    """All of a text's words, and those among them that are page furniture."""
    words: list[Word] = []
    among: set[Word] = set()
    at = 0
    for line in furniture:
        own = tokens_of(text, line.start, line.end)
        words += tokens_of(text, at, line.start) + own
        among.update(own)
        at = line.end
    return words + tokens_of(text, at), frozenset(among)
