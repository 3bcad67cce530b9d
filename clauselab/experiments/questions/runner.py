"""Run a phase on questions, and record what happened in a log like any other phase's."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from clauselab.documents.document import Document
from clauselab.errors import UsageError
from clauselab.experiments import labelled, project
from clauselab.experiments.questions.contracts import (
    LabelledQuestion,
    Part,
    labels_digest,
    questions_for,
    tagged_contracts,
)
from clauselab.experiments.questions.readers import QuestionRecipe
from clauselab.experiments.questions.scoring import answer_figures
from clauselab.experiments.runs.log import FORMAT, Header, MarkedAnswer, RunLog, Sample, describe
from clauselab.experiments.runs.runner import BUILTIN
from clauselab.extraction.labels import read_labels
from clauselab.extraction.questions.api import contract_settings
from clauselab.extraction.questions.pipeline import answerer_of
from clauselab.extraction.questions.result import QuestionAnswer, Says
from clauselab.extraction.questions.understanding import understand
from clauselab.extraction.readers import join_spans
from clauselab.extraction.statements.model import statement_model
from clauselab.llm.client import Client
from clauselab.llm.interface import Usage


@dataclass(frozen=True)
class QuestionSet:
    contracts: Sequence[tuple[int, str, Document, Sequence[LabelledQuestion]]]
    """Each has its number, its title, its text and what it is asked."""
    digest: str
    description: str

    @classmethod
    def from_corpus(cls, folder: Path, part: Part, recipe: QuestionRecipe) -> "QuestionSet":
        tagged = tagged_contracts(folder, part)
        asked = zip(
            tagged, questions_for(tagged, part, recipe.statements, recipe.wordings), strict=True
        )
        contracts = [(n, c.title, c.document, q) for n, (c, q) in enumerate(asked, 1) if q]
        return cls(contracts, labels_digest(part), f"the model-labelled {part} contracts")

    @classmethod
    def from_file(cls, path: Path, recipe: QuestionRecipe) -> "QuestionSet":
        """Its questions on the recipe's statements. Held-out topics stand for any open question."""
        takes_open = not labelled.held_out_statements().keys().isdisjoint(recipe.statements)

        def is_wanted(text: str) -> bool:
            statement = understand(text, statement_model()).statement
            return statement.id in recipe.statements if statement else takes_open

        labels, digest = read_labels(path)
        contracts = []
        for each in labels:
            texts = filter(is_wanted, each.answers)
            if asked := [
                LabelledQuestion(t, t, Says(each.answers[t]), each.gold[t]) for t in texts
            ]:
                contracts.append((each.number, each.title, each.document, asked))
        return cls(contracts, digest, path.name)


@dataclass(frozen=True)
class QuestionExperiment:
    name: str
    hypothesis: str
    recipe: QuestionRecipe
    questions: QuestionSet
    llm: Client | None = None
    weights: Path | None = None
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.questions.contracts:
            raise UsageError(f"{self.questions.description}: no question is for this phase")

    def run(self) -> Iterator[Sample]:
        return (self.llm.map if self.llm else map)(self._try, self.questions.contracts)

    def log(self, samples: Sequence[Sample], started: datetime) -> RunLog:
        header = Header(
            format=FORMAT,
            phase=self.name,
            hypothesis=self.hypothesis,
            started=started.astimezone(UTC).replace(microsecond=0),
            commit=project.commit(),
            data_sha256=self.questions.digest,
            contracts=len(samples),
            selection=f"{len(samples)} of {self.questions.description}",
            model=self.llm.name if self.llm else BUILTIN,
            weights_sha256=statement_model(self.weights).digest,
            clauses=self.recipe.statements,
            recipe=describe(self.recipe),
            notes=self.notes,
            paid=self.llm.spent if self.llm else Usage(),
            figures=answer_figures([mark for s in samples for mark in s.answers.values()]),
        )
        return RunLog(header, tuple(samples))

    def _try(self, contract: tuple[int, str, Document, Sequence[LabelledQuestion]]) -> Sample:
        number, title, document, questions = contract
        began = time.perf_counter()
        answerer = answerer_of(document, contract_settings(self.weights))
        reading = self.recipe.reader.read(answerer, [each.text for each in questions], self.llm)
        return Sample(
            number=number,
            title=title,
            seconds=round(time.perf_counter() - began, 3),
            sent=tuple((span.start, len(span)) for span in join_spans(reading.sent)),
            clauses={},
            usage=reading.usage,
            errors=tuple(reading.errors),
            answers={each.key: _mark(each, reading.answers[each.text]) for each in questions},
        )


def _mark(question: LabelledQuestion, given: QuestionAnswer) -> MarkedAnswer:
    best = given.spans[0] if given.spans else None
    is_quoted = best is not None and any(map(best.overlaps, question.quotes))
    quote = (best.start, best.end - best.start) if best else None
    return MarkedAnswer(
        question.text, question.answer, given.answer, given.confidence, quote, is_quoted
    )
