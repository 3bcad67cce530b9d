"""Pairs of a passage and a question, with the answer that the passage gives."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from clauselab.clauses.statements import opposite_tag, statements
from clauselab.experiments import labelled
from clauselab.experiments.labelled import QuestionWording
from clauselab.experiments.training.statements.passages import TaggedPassage, masked
from clauselab.extraction.questions.question import Form, as_read
from clauselab.extraction.statements.retrieval import WordVectors

LONGEST_PASSAGE = 400
"""In characters. Short passages teach as much, and faster."""
CONTRACT_SIZE = 250
"""A near miss is among the nearest of so many passages, as it would be in one contract."""
_SUBJECT = re.compile(
    r"(?!.*(?:general|miscellan|other|tax|account|feedback|trial|beta|moderat|copyright))"
    r"[a-z ,-]{5,45}"
)
"""A heading of plain words, which says something and is on no held-out topic."""
_FRAMES = (
    *("does the contract address {}?", "does it mention {}?", "is there anything about {}?"),
    *("does the agreement deal with {}?", "is there a clause on {}?", "{} clause", "{}?"),
)


class QuestionPair(NamedTuple):
    passage: str
    question: str
    answer: str
    """yes, no or silent"""


def free_pairs(folder: Path) -> list[QuestionPair]:
    """From the questions that were written about single passages."""
    return [
        QuestionPair(masked(folder, record), as_read(question["text"]), question["answer"])
        for record in labelled.records("questions/*")
        if not labelled.is_set_aside(record)
        for question in record["questions"]
    ]


def misplaced(
    pairs: Sequence[QuestionPair], most: int, word_vectors: WordVectors
) -> Iterator[QuestionPair]:
    """Questions put to one of the nearest of some other passages, which seldom answer them."""
    random = Random(1)
    passages = [
        p for p in dict.fromkeys(pair.passage for pair in pairs) if len(p) <= LONGEST_PASSAGE
    ]
    vectors = word_vectors.of(passages)
    for pair in random.sample(pairs, most):
        rows = random.sample(range(len(passages)), CONTRACT_SIZE)
        nearest = np.argsort(vectors[rows] @ -word_vectors.of([pair.question])[0])
        if (passage := passages[rows[random.choice(nearest[:4])]]) != pair.passage:
            yield QuestionPair(passage, pair.question, "silent")


def subject_pairs(passages: Sequence[TaggedPassage]) -> list[QuestionPair]:
    """A heading says what its passage is about, so it can stand as a question to it."""
    held_out, by_heading = labelled.held_out_statements(), defaultdict(list)
    for passage in passages:
        heading, _, words = passage.text.partition(" | ")
        is_usable = words and len(words) <= LONGEST_PASSAGE and _SUBJECT.fullmatch(heading)
        is_held_out = any(tag.lstrip("-") in held_out for tag in passage.tags)
        if is_usable and not is_held_out and not passage.is_swapped:
            by_heading[heading].append(QuestionPair(f"| {words}", heading, "yes"))
    random = Random(0)
    pairs = [p for same in by_heading.values() for p in random.sample(same, min(len(same), 4))]
    return random.sample(pairs, len(pairs))


def about_subjects(
    subjects: Sequence[QuestionPair], word_vectors: WordVectors
) -> Iterator[QuestionPair]:
    """Questions such as "Does it address insurance?", put to its passage or a fairly near one."""
    random, vectors = Random(0), word_vectors.of([pair.passage for pair in subjects])
    for number, pair in enumerate(subjects):
        question = random.choice(_FRAMES).format(pair.question)
        if number % 2:
            yield pair._replace(question=question)
        else:
            nearest = np.argsort(vectors @ -word_vectors.of([pair.question])[0])
            yield QuestionPair(subjects[random.choice(nearest[15:60])].passage, question, "silent")


class CataloguePairs:
    """From the tags, and the wordings of their statements.

    The development topics are left out, so that they can stand in for questions never seen.
    """

    def __init__(
        self, passages: Sequence[TaggedPassage], wordings: Sequence[QuestionWording]
    ) -> None:
        self._passages = [p for p in passages if len(p.text) <= LONGEST_PASSAGE]
        self._random = Random(0)
        self._tagged, self._wordings = defaultdict(list), defaultdict(list)
        for passage in self._passages:
            for tag in () if passage.is_swapped else sorted(passage.tags):
                self._tagged[tag].append(passage)
        for wording in wordings:
            if wording.statement and wording.form in (Form.PLAIN, Form.REVERSED, Form.VALUE):
                statement = statements()[wording.statement]
                if statement.topic not in labelled.split()["dev_topics"]:
                    self._wordings[statement.id].append(wording)

    def answered(self, each: int) -> Iterator[QuestionPair]:
        """So many for each statement, of which up to a third have its opposite."""
        for id, wordings in self._wordings.items():
            against = self._sample(opposite_tag(id), each // 3)
            for passage in [*self._sample(id, each - len(against)), *against]:
                wording, says = self._random.choice(wordings), id in passage.tags
                is_clear = says != (opposite_tag(id) in passage.tags)
                if is_clear and (says or wording.form != Form.VALUE):
                    answer = "yes" if says != (wording.form == Form.REVERSED) else "no"
                    yield QuestionPair(passage.text, as_read(wording.text), answer)

    def near_misses(self, each: int, word_vectors: WordVectors) -> Iterator[QuestionPair]:
        vectors = word_vectors.of([passage.text for passage in self._passages])
        for id, wordings in self._wordings.items():
            if not self._tagged[id]:
                continue
            needs_sides = statements()[id].is_commercial
            silent = [
                row
                for row, p in enumerate(self._passages)
                if not p.tags & {id, opposite_tag(id)}
                and (not needs_sides or (p.has_sides and not p.is_swapped))
            ]
            for _ in range(each):
                question = as_read(self._random.choice(wordings).text)
                rows = self._random.sample(silent, min(CONTRACT_SIZE, len(silent)))
                nearest = np.argsort(vectors[rows] @ -word_vectors.of([question])[0])
                row = rows[self._random.choice([nearest[0], *nearest[:3]])]
                yield QuestionPair(self._passages[row].text, question, "silent")

    def _sample(self, tag: str, most: int) -> list[TaggedPassage]:
        return self._random.sample(self._tagged[tag], min(most, len(self._tagged[tag])))
