"""Cut two versions into clauses, at the same places wherever their wording is the same."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from clauselab.documents.document import Document
from clauselab.documents.sentences import ITEM
from clauselab.reviews.comparison.labels import label_lengths
from clauselab.reviews.comparison.pagination import FurnitureLine, page_furniture, read_words
from clauselab.reviews.comparison.words import Word, forms, wording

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
    first, second = map(_Layout, (old, new), page_furniture(old, new))
    return first.blocks(second.marks), second.blocks(first.marks)


class _Layout:
    def __init__(self, document: Document, furniture: Sequence[FurnitureLine]) -> None:
        self.document = document
        self.words, self._furniture = read_words(document.text, furniture)
        letters = forms(self.words)
        self._letters = " " * CONTEXT + "".join(letters)
        self._offsets = list(accumulate(map(len, letters), initial=0))[:-1]
        self.cuts = self._own_cuts()
        self.marks = set(self._surroundings([self._offsets[cut] for cut in self.cuts]))

    def blocks(self, other_marks: set[str]) -> list[Block]:
        marks, everywhere = self.marks | other_marks, self._surroundings(self._offsets)
        cuts = {index for index, around in enumerate(everywhere) if around in marks}
        passages = [self.words[a:b] for a, b in pairwise(sorted({0, *cuts, len(self.words)}))]
        labelled = zip(passages, label_lengths(passages), strict=True)
        return [Block(words, length, self._furniture) for words, length in labelled]

    def _surroundings(self, offsets: Sequence[int]) -> Iterator[str]:
        return (self._letters[offset : offset + 2 * CONTEXT] for offset in offsets)

    def _own_cuts(self) -> set[int]:
        document, starts = self.document, [word.start for word in self.words]
        offsets = [section.start for section in document.sections]
        offsets += [match.end() for match in PARAGRAPH_BREAK.finditer(document.body)]
        cuts = {bisect_left(starts, offset) for offset in offsets}
        long = [
            (first, last)
            for first, last in pairwise(sorted({*cuts, len(starts)}))
            if last - first > LONGEST_CLAUSE
        ]
        if long:
            openings = [bisect_left(starts, s.start) for s in document.sentences]
            for first, last in long:
                inside = openings[bisect_left(openings, first) : bisect_left(openings, last)]
                cuts.update(inside[1:])
        return cuts - {len(starts)}
