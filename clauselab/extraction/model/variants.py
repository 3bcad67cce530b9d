"""Other boundaries for a promising sentence: a part of it, or it together with its neighbours."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np

from clauselab.documents.sentences import ITEM
from clauselab.extraction.model.candidates import Candidates, Origin
from clauselab.extraction.model.scored_text import ScoredText

JOINT = re.compile(
    rf"""
    (?: (?<=[:;]) \s++ (?: (?:and|or) \s++ )?             # "…; and"
      | (?<=\S) ,? \s++ (?: (?:and|or) \s++ )? (?={ITEM}\s)  # "…, or (b)"
      | ,\s++ (?=provided\b | and\ [A-Z])                 # "…, provided that"
      | (?<=\S) [^\S\n]*+ \n \s*? \n \s*+ )               # a page break
    (?: {ITEM} \s++ )?
    """,
    re.VERBOSE,
)
WORTH_VARYING = 0.01
MOST_VARIED = 100
SHORTEST_PART = 25
MOST_SEGMENTS = 24
LONGEST_RUN = 12
DIFFERENT = 0.55
"""A variant is at most this share of its sentence's length, or the sentence this share of it."""


def propose_variants(scored: ScoredText, candidates: Candidates) -> Candidates:
    """Parts and runs for the sentences among the candidates, with the linear scorer's margins."""
    promising = (candidates.kinds == Origin.SENTENCE) & (candidates.confidences > WORTH_VARYING)
    parents = candidates[promising]
    parents = parents[np.argsort(-parents.confidences, kind="stable")[:MOST_VARIED]]

    @cache
    def variants(sentence: int) -> list[tuple[int, int, Origin]]:
        start, end = scored.outline.bounds[sentence].tolist()
        parts = [(*span, Origin.PART) for span in _parts(scored.document.body, start, end)]
        return parts + [(*span, Origin.RUN) for span in _runs(scored, sentence)]

    # Neighbours propose the same run. The first to do so is the most confident.
    proposed: dict[tuple[int, ...], int] = {}
    for sentence, clause in zip(parents.sentences.tolist(), parents.types.tolist(), strict=True):
        for variant in variants(sentence):
            proposed.setdefault((clause, *variant), sentence)
    table = np.array([(*key, parent) for key, parent in proposed.items()], np.intp).reshape(-1, 5)
    types, bounds, kinds, sentences = table[:, 0], table[:, 1:3], table[:, 3], table[:, 4]
    spans, span_of = np.unique(bounds, axis=0, return_inverse=True)
    return Candidates.unscored(kinds, types, bounds, sentences, scored.score(spans)[span_of, types])


def _parts(text: str, start: int, end: int) -> list[tuple[int, int]]:
    joints = [joint.span() for joint in JOINT.finditer(text, start, end)][:MOST_SEGMENTS]
    segments = [(a[1], b[0]) for a, b in pairwise([(start, start), *joints, (end, end)])]
    spans = {span for a, b in segments for span in [(a, b), (start, b), (a, end)]}
    return sorted((a, b) for a, b in spans if SHORTEST_PART <= b - a <= DIFFERENT * (end - start))


def _runs(scored: ScoredText, sentence: int) -> Iterator[tuple[int, int]]:
    """With the next sentence or the last, with its whole list, or with its whole section."""
    outline = scored.outline
    low, high = max(sentence - LONGEST_RUN, 0), min(sentence + LONGEST_RUN + 1, len(outline))
    nearby = np.arange(low, high)
    nearby = nearby[outline.headings[nearby, 0, 0] != outline.bounds[nearby, 0]]
    section = nearby[outline.sections[nearby] == outline.sections[sentence]].tolist()
    opener = sentence if outline.lead_ins[sentence] < 0 else int(outline.lead_ins[sentence])
    items = nearby[outline.lead_ins[nearby] == opener].tolist()
    runs = {(sentence, other) for other in (sentence - 1, sentence + 1) if other in section}
    if section:
        runs.add((section[0], section[-1]))
    if items:
        runs.update([(opener, items[-1]), (opener, items[0]), (opener, sentence)])
    start, end = outline.bounds[sentence]
    for first, last in sorted({(min(*run, sentence), max(*run, sentence)) for run in runs}):
        span = int(outline.bounds[first, 0]), int(outline.bounds[last, 1])
        if end - start <= DIFFERENT * (span[1] - span[0]):
            yield span
