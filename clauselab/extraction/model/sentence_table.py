"""A document's sentences, with their headings and lists, as arrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clauselab.documents.document import Document
from clauselab.extraction.model.tokens import Indices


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
        headings = np.array(document.headings, np.intp)[sections]
        lead_ins = np.array(document.lead_ins, np.intp)
        return cls(bounds, sections, headings, lead_ins, in_contents[sections])

    def __len__(self) -> int:
        return len(self.bounds)

    def sentence_at(self, offsets: Indices) -> Indices:
        """The sentence that holds each offset, or else the next one."""
        return np.searchsorted(self.bounds[:-1, 1], offsets, side="right")
