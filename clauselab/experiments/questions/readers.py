"""The ways in which a phase can answer questions about a contract."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from clauselab.extraction.questions.answering import Answerer
from clauselab.extraction.questions.result import QuestionAnswer, Says
from clauselab.extraction.questions.second_reader import PROMPT, SecondReader, SecondReading
from clauselab.extraction.result import Passage
from clauselab.llm.interface import LLM


class QuestionReader(Protocol):
    def read(self, answerer: Answerer, texts: Sequence[str], llm: LLM | None) -> SecondReading: ...


@dataclass(frozen=True)
class QuestionRecipe:
    statements: tuple[str, ...]
    """The ids of those to ask about."""
    reader: QuestionReader
    wordings: Mapping[str, str] = field(default_factory=dict)
    """By id, the one way to ask it. Other statements are asked in words never trained on."""


@dataclass(frozen=True)
class PatternReader:
    """Regular expressions over the provisions, in lower case and with the sides masked."""

    yes: str
    no: str

    def read(self, answerer: Answerer, texts: Sequence[str], llm: LLM | None) -> SecondReading:
        return SecondReading(dict.fromkeys(texts, self._answer(answerer)))

    def _answer(self, answerer: Answerer) -> QuestionAnswer:
        for answer, pattern in ((Says.YES, self.yes), (Says.NO, self.no)):
            for provision, text in zip(
                answerer.reading.provisions, answerer.reading.texts, strict=True
            ):
                if re.search(pattern, text, re.VERBOSE):
                    return QuestionAnswer(answer, confidence=1, spans=(Passage.of(provision.span),))
        return QuestionAnswer(Says.SILENT, confidence=1)


@dataclass(frozen=True)
class ModelReader:
    """The built-in model, as `ask` uses it. Without its encoder, as `ask --fast` does."""

    encoder: bool = True

    def read(self, answerer: Answerer, texts: Sequence[str], llm: LLM | None) -> SecondReading:
        answerer = replace(answerer, use_encoder=self.encoder)
        return SecondReading({text: answerer.answer(answerer.understand(text)) for text in texts})


@dataclass(frozen=True)
class RetrievalReader:
    """The built-in model, and then a language model for what stays unsure."""

    prompt: str = PROMPT

    def read(self, answerer: Answerer, texts: Sequence[str], llm: LLM | None) -> SecondReading:
        first = ModelReader().read(answerer, texts, None)
        return SecondReader(answerer, llm, self.prompt).settle(first.answers) if llm else first
