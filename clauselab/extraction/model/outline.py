"""Where each sentence stands in its contract: under which headings, and in which list."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clauselab.documents.document import Document
from clauselab.extraction.model.tokens import Indices

UNNUMBERED_DEPTH = 9
LONGEST_LIST = 20


@dataclass(frozen=True, eq=False)
class SentenceTable:
    """Each array has a row for each sentence. Bounds are pairs of character offsets."""

    bounds: Indices
    sections: Indices
    headings: Indices
    """The bounds of the nearest heading and of the one above it; empty bounds where none."""
    lead_ins: Indices
    """For a list item, the sentence that opens its list with a colon. Otherwise -1."""
    in_contents: NDArray[np.bool_]

    @classmethod
    def of(cls, document: Document) -> "SentenceTable":
        bounds = np.array([(s.start, s.end) for s in document.sentences], np.intp).reshape(-1, 2)
        starts = [section.start for section in document.sections]
        sections = np.searchsorted(starts, bounds[:, 0], side="right") - 1
        in_contents = np.array([section.in_contents for section in document.sections])
        headings = _headings(document)[sections]
        return cls(bounds, sections, headings, _lead_ins(document), in_contents[sections])

    def __len__(self) -> int:
        return len(self.bounds)

    def sentence_at(self, offsets: Indices) -> Indices:
        """The sentence that holds each offset, or else the next one."""
        return np.searchsorted(self.bounds[:-1, 1], offsets, side="right")


def _headings(document: Document) -> Indices:
    trail: list[tuple[int, int, int]] = []
    nearest = []
    for section in document.sections:
        depth = section.depth if section.number or not section.heading else UNNUMBERED_DEPTH
        trail = [entry for entry in trail if entry[0] < depth]
        if section.heading:
            start = section.start
            trail.append((depth, start + section.number_length, start + section.label_length))
        nearest.append([*trail[::-1], (0, 0, 0), (0, 0, 0)][:2])
    return np.array(nearest)[:, :, 1:]


def _lead_ins(document: Document) -> Indices:
    lead_ins = np.full(len(document.sentences), -1)
    opener = -1
    for index, sentence in enumerate(document.sentences):
        lead_ins[index] = opener
        last = document.text[sentence.end - 1]
        if last == ":" and opener < 0:
            opener = index
        elif last == "." or index - opener > LONGEST_LIST:
            opener = -1
    return lead_ins
