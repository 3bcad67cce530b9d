"""Answer a question from one contract."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from clauselab.clauses.clause import Quote
from clauselab.clauses.values.numbers import Gap
from clauselab.contract.contract import Contract
from clauselab.contract.parties.sides import Sides
from clauselab.contract.quotes import Stated
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.questions.conditions import conditions_on
from clauselab.extraction.questions.evidence import (
    REREADS,
    ProvisionScores,
    for_open_question,
    for_statement,
)
from clauselab.extraction.questions.lessons import Lessons
from clauselab.extraction.questions.question import Form, Question
from clauselab.extraction.questions.result import QuestionAnswer, Says
from clauselab.extraction.questions.understanding import understand
from clauselab.extraction.questions.values import CAPS, own_values, values_in
from clauselab.extraction.result import Passage
from clauselab.extraction.statements.masking import Mask
from clauselab.extraction.statements.model import StatementModel
from clauselab.extraction.statements.reading import StatementReading, reading_of

SURE = 0.55
"""An answer with less confidence is `unsure`."""
WORTH_QUOTING, FURTHER_QUOTE = 0.05, 0.5
SIDES_RIGHT = 0.53
"""What the likelier reading counts for where the sides are a guess: too little to be sure."""
ANSWERS = Says.YES, Says.NO, Says.SILENT


@dataclass(frozen=True, eq=False)
class Answerer:
    contract: Contract
    sides: Sides
    model: StatementModel
    use_encoder: bool = True
    lessons: Lessons = field(default_factory=Lessons)

    @cached_property
    def mask(self) -> Mask:
        return Mask.of(self.sides)

    @cached_property
    def reading(self) -> StatementReading:
        return reading_of(self.contract.document, self.mask, self.model)

    def understand(self, text: str) -> Question:
        """A party that a question names is taken for its role in this contract."""
        mask = self.mask
        return replace(understand(mask.by_proper_names(text), self.model, mask.ours), text=text)

    def answer(self, question: Question) -> QuestionAnswer:
        unread = QuestionAnswer(Says.UNKNOWN, read_as=question.read_as)
        if not self.contract.is_english:
            return unread
        if not self.reading.provisions:
            found = QuestionAnswer(Says.SILENT, None, 1.0, question.read_as)
        else:
            found = self._answer(question)
        is_blind = found.answer is Says.SILENT and not self.contract.is_fully_read
        return unread if is_blind else found

    def evidence(self, question: Question) -> ProvisionScores:
        evidence = self._evidence(self.reading, question)
        if self.sides.are_guessed and self.mask.roles:
            swapped = reading_of(self.contract.document, self.mask.swapped(), self.model)
            other = self._evidence(swapped, question).chances
            chances = SIDES_RIGHT * evidence.chances + (1 - SIDES_RIGHT) * other
            return replace(evidence, chances=chances)
        return evidence

    def _evidence(self, reading: StatementReading, question: Question) -> ProvisionScores:
        if question.statement:
            rereads = REREADS if self.use_encoder else 0
            evidence = for_statement(reading, question.statement, rereads)
        else:
            evidence = for_open_question(reading, question.masked(reading.mask))
        return self.lessons.applied(reading, question, evidence)

    def _answer(self, question: Question) -> QuestionAnswer:
        evidence = self.evidence(question)
        wants_more = question.limit or question.form is not Form.PLAIN
        if question.asks_if_mentioned or (wants_more and not question.statement):
            evidence = _whether_it_speaks(evidence)
        chances = evidence.chances
        turned = (1 - question.reversal) * chances + question.reversal * chances[[1, 0, 2]]
        answer, confidence = ANSWERS[int(np.argmax(turned))], float(turned.max())
        if answer is Says.SILENT and confidence >= SURE:
            return QuestionAnswer(answer, None, round(confidence, 4), question.read_as)

        is_said = bool(chances[0] >= chances[1])
        own, contrary = (evidence.says, evidence.opposes)[:: 1 if is_said else -1]
        quotes = self._quotes(own)
        stated = self._values(question, quotes) if is_said else []
        values = [each.value for each in stated]
        notes = [each.doubt for each in stated if each.doubt]
        if not is_said and question.statement and question.wants_value:
            values = list(filter(None, [question.statement.opposite_value]))
        answer, doubt = _settled(question, answer, values, is_said)
        if confidence < SURE or not quotes:
            answer, doubt = Says.UNSURE, self._why_unsure(turned)
        statement = question.statement if is_said else None
        conditions = conditions_on(self.reading, quotes, statement, contrary)
        return QuestionAnswer(
            answer,
            "; ".join(str(value) for value in values if value is not Gap.UNREAD) or None,
            round(min(confidence, SURE) if doubt else confidence, 4),
            question.read_as,
            tuple(map(Passage.of, _with_values_first(quotes, stated))),
            tuple(map(Passage.of, conditions)),
            (*filter(None, [doubt]), *notes),
        )

    def _quotes(self, log_odds: Floats) -> list[Quote]:
        quotes = list(self.reading.quotes(log_odds, WORTH_QUOTING))
        return quotes[:1] + [quote for quote in quotes[1:] if quote.confidence >= FURTHER_QUOTE]

    def _values(self, question: Question, quotes: Sequence[Quote]) -> Sequence[Stated[object]]:
        statement, mask = question.statement, self.mask

        def scores(stretches: Sequence[str]) -> Floats:
            texts = [mask.passage("", "", stretch) for stretch in stretches]
            if statement:
                return self.model.linear.score(texts)[:, self.model.columns[statement.parts[0]]]
            return replace(self.reading.index, texts=texts).scores(question.masked(mask))

        if not question.kinds:
            return []
        own = (
            own_values(self.contract, statement.id, question.kinds[0], quotes) if statement else []
        )
        if statement and statement.id in CAPS:
            return own
        return own or values_in(quotes, question.kinds, scores)

    def _why_unsure(self, chances: Floats) -> str:
        first, second = (ANSWERS[at] for at in np.argsort(-chances)[:2])
        sides = ", and the sides are in doubt" if self.sides.are_guessed else ""
        return f"it may be {first} or {second}{sides}"


def _whether_it_speaks(evidence: ProvisionScores) -> ProvisionScores:
    """Count a no as a yes, where we only ask which passages are on the subject."""
    yes, no, silent = evidence.chances
    speaks = np.logaddexp(evidence.says, evidence.opposes)
    return ProvisionScores(speaks, np.full_like(speaks, -np.inf), np.array([yes + no, 0, silent]))


def _settled(
    question: Question, answer: Says, values: Sequence[object], is_said: bool
) -> tuple[Says, str | None]:
    """The answer once the value has had its say, and the reason if that leaves it unsure."""
    if question.form is Form.WORDS:
        return Says.UNSURE, "it asks for neither a yes nor a figure, so read the passages"
    if not question.wants_value or not (is_said or values):
        return answer, None
    if not values or Gap.UNREAD in values:
        return Says.UNSURE, "the passage gives no value that could be read"
    if not question.limit:
        return answer, None
    met = question.limit.is_met_by(values)
    if met is None:
        return Says.UNSURE, f"its value can't be compared with {question.limit}"
    return Says.YES if met else Says.NO, None


def _with_values_first(quotes: Sequence[Quote], stated: Sequence[Stated[object]]) -> list[Quote]:
    """The quote that gives the value comes first, even if the model did not pick it."""
    if not stated or not quotes:
        return list(quotes)
    words, source = stated[0].words, stated[0].quote
    added = Quote(source.document, source.start, source.end, quotes[0].confidence)
    first = next((quote for quote in quotes if quote.contains(words)), added)
    return [first, *(quote for quote in quotes if not quote.overlaps(first))]
