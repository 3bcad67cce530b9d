"""All that the other side may see of a finding. Nothing past this file is given a `Finding`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from clauselab.documents.tokens import Word, tokens_of
from clauselab.errors import ClauselabError
from clauselab.reviews.comparison.edits import differences
from clauselab.reviews.finding import Finding


class Splice(NamedTuple):
    """Put `text` in place of the document's characters from `start` to `end`."""

    start: int
    end: int
    text: str

    def clashes(self, other: "Splice") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Proposal:
    start: int
    old: str
    new: str
    comment: str

    @property
    def end(self) -> int:
        return self.start + len(self.old)

    @property
    def splices(self) -> list[Splice]:
        """Only the words that differ, so that the rest keeps its formatting and its author."""
        if not (self.old and self.new):
            return [Splice(self.start, self.end, self.new)]
        return list(self._by_word()) or [Splice(self.start, self.end, self.new)]

    def _by_word(self) -> Iterator[Splice]:
        before, after = tokens_of(self.old), tokens_of(self.new)
        for difference in differences(before, after):
            start, end = _between_neighbours(self.old, before, difference.old)
            text = self.new[slice(*_between_neighbours(self.new, after, difference.new))]
            while start < end and text and self.old[start] == text[0] in " \n":
                start, text = start + 1, text[1:]
            while start < end and text and self.old[end - 1] == text[-1] in " \n":
                end, text = end - 1, text[:-1]
            yield Splice(self.start + start, self.start + end, text)

    @property
    def in_words(self) -> str:
        """The comment, for where the change itself cannot be made."""
        old, new = (" ".join(text.split()) for text in (self.old, self.new))
        change = f"replace “{old}” with “{new}”" if new else f"delete “{old}”"
        return f"{self.comment}\nProposed: {change if old else f'add “{new}”'}"


def proposals_of(findings: Iterable[Finding], text: str) -> list[Proposal]:
    """Each change once, the worst finding's first: it prevails where two touch the same words."""
    proposals: dict[tuple[int, str, str], Proposal] = {}
    for rewrite in filter(None, (f.rewrite for f in sorted(findings, key=lambda f: f.rank))):
        for span, new in rewrite.edits:
            if span.end > len(text) or text[span.start : span.end] != span.text:
                raise ClauselabError("the findings are about another text; review the file again")
            if span.text != new:
                key = (span.start, span.text, new)
                proposals.setdefault(key, Proposal(*key, rewrite.comment))
    return list(proposals.values())


def _between_neighbours(text: str, words: Sequence[Word], chosen: range) -> tuple[int, int]:
    """The offsets of some words with the space on either side of them."""
    start = words[chosen.start - 1].end if chosen.start else 0
    return start, words[chosen.stop].start if chosen.stop < len(words) else len(text)
