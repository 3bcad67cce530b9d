"""A language model reads the likeliest passages of the questions that stay unsure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from clauselab.documents.document import Span
from clauselab.documents.locate import locate
from clauselab.documents.text import tidy
from clauselab.extraction.cascade.opinions import ODDS
from clauselab.extraction.questions.answering import ANSWERS, Answerer
from clauselab.extraction.questions.question import Form, Question
from clauselab.extraction.questions.result import QuestionAnswer, Says
from clauselab.extraction.result import Passage
from clauselab.extraction.statements.reading import best_rows
from clauselab.llm.fence import UNTRUSTED, fence
from clauselab.llm.interface import LLM, InputTooLongError, LLMError, Request, Usage
from clauselab.llm.schema import array, choice, record, string

PROMPT = f"""\
You answer a lawyer's questions about one contract, from numbered passages that were retrieved from
it. Each passage follows its heading, and any words in braces that open its list. Mind who is bound:
in a question "we" is the lawyer's side, whatever "we" means in the contract.
Give one answer for every question:
- yes: a passage says so. A right or a duty with conditions or an opt-out is yes.
- no: a passage says the opposite. Silence is never no.
- silent: no passage settles it.
- unsure: the passages conflict, or turn on text that you were not shown.
Put the numbers of the passages that settle it in `passages`, the best first, and of those that
limit it in `conditions`. Where a question asks how long, how much, where, who or what, answer yes
if a passage tells, and copy just the words that tell into `value`, character for character.
Otherwise leave `value` empty.
{UNTRUSTED}"""
PASSAGES = 5
"""For each question: so many by the models' scores, and so many by retrieval."""
QUESTIONS_IN_A_CALL = 12


@dataclass
class SecondReading:
    """What a language model said, and what it took. A failed call leaves its questions unsure."""

    answers: dict[str, QuestionAnswer] = field(default_factory=dict)
    sent: list[Span] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    errors: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class SecondReader:
    answerer: Answerer
    llm: LLM
    prompt: str = PROMPT

    def settle(self, first: Mapping[str, QuestionAnswer]) -> SecondReading:
        """`first` has the built-in model's answers, by question. Only the unsure are sent."""
        reading = SecondReading(dict(first))
        unsure = [self.answerer.understand(t) for t in first if first[t].answer is Says.UNSURE]
        for start in range(0, len(unsure), QUESTIONS_IN_A_CALL):
            self._ask(unsure[start : start + QUESTIONS_IN_A_CALL], reading)
        return reading

    def _ask(self, questions: Sequence[Question], reading: SecondReading) -> None:
        rows = sorted({row for question in questions for row in self._retrieved(question)})
        spans = [self.answerer.reading.provisions[row].span for row in rows]
        try:
            reply = self.llm.complete(self._request(questions, rows))
        except LLMError as error:
            reading.usage += error.usage
            if isinstance(error, InputTooLongError) and (half := len(questions) // 2):
                self._ask(questions[:half], reading)
                self._ask(questions[half:], reading)
            else:
                reading.errors.append(str(error))
            return
        reading.usage += reply.usage
        reading.sent += spans
        replies = {each["question"]: each for each in reply.data["answers"]}
        for number, question in enumerate(questions, 1):
            said = replies.get(number)
            if said and (
                answer := self._answer(question, reading.answers[question.text], said, spans)
            ):
                reading.answers[question.text] = answer

    def _retrieved(self, question: Question) -> Iterator[int]:
        evidence, reading = self.answerer.evidence(question), self.answerer.reading
        yield from best_rows(np.maximum(evidence.says, evidence.opposes), PASSAGES).tolist()
        yield from best_rows(reading.index.scores(question.masked(reading.mask)), PASSAGES).tolist()

    def _request(self, questions: Sequence[Question], rows: Sequence[int]) -> Request:
        sides, provisions = self.answerer.sides, self.answerer.reading.provisions
        lines = [
            f"{label} is the {side.role}, called: {', '.join(side.names) or 'no name was found'}"
            for label, side in (("The lawyer's side", sides.us), ("The other side", sides.them))
        ]
        for number, each in enumerate((provisions[row] for row in rows), 1):
            lead_in = f"{{{each.lead_in_words}}}" if each.lead_in else ""
            lines.append(
                " ".join(filter(None, [f"[{number}]", each.heading, "|", lead_in, each.words]))
            )
        asked = (f"{n}. {tidy(question.text)}" for n, question in enumerate(questions, 1))
        answer = record(
            question={"type": "integer", "description": "The question's number."},
            answer=choice([*ANSWERS, Says.UNSURE], "What the passages say."),
            passages=array({"type": "integer"}, "The passages that settle it."),
            conditions=array({"type": "integer"}, "The passages that limit it."),
            value=string("The exact words of the value that was asked for, or nothing."),
        )
        return Request(
            self.prompt,
            "\n\n".join(["# Passages", fence("\n".join(lines)), "# Questions", "\n".join(asked)]),
            schema=record(answers=array(answer, "One for each question.")),
        )

    def _answer(
        self, question: Question, first: QuestionAnswer, said: Any, spans: Sequence[Span]
    ) -> QuestionAnswer | None:
        """None where it is unsure too, or gives a yes, a no or a value that it can't show."""
        answer = Says(said["answer"])
        quotes, conditions = (
            [spans[number - 1] for number in dict.fromkeys(said[key]) if 0 < number <= len(spans)]
            for key in ("passages", "conditions")
        )
        note = (f"read by {self.llm.name}",)
        odds = ODDS * first.confidence / max(1 - first.confidence, 0.01)
        confidence = round(odds / (1 + odds), 4)
        if answer is Says.SILENT and self.answerer.contract.is_fully_read:
            return QuestionAnswer(answer, None, confidence, first.read_as, notes=note)
        if answer not in (Says.YES, Says.NO) or not quotes:
            return None
        value = first.value if question.limit else None
        if answer is Says.YES and question.form is not Form.PLAIN:
            located = locate(quotes[0].document, said["value"], quotes)
            if not located or not any(quote.contains(located) for quote in quotes):
                return None
            value = tidy(located.text)
        shown, limits = (
            tuple(Passage.of(s, confidence) for s in each) for each in (quotes, conditions)
        )
        settled = replace(first, answer=answer, value=value, confidence=confidence, notes=note)
        return replace(settled, spans=shown, conditions=limits)
