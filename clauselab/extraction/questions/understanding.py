"""From typed words to a `Question`: which statement they ask about, and which way round."""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np
from scipy.special import expit, softmax

from clauselab.clauses.statements import Statement, ValueKind, statements
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.questions.limits import Relation, find_limit
from clauselab.extraction.questions.question import Form, Question, as_read
from clauselab.extraction.statements.masking import CUSTOMER, ROLES
from clauselab.extraction.statements.model import StatementModel

KNOWN = 0.5
"""A question is open unless one statement has this probability of being what it asks."""
WORDS_WEIGHT, TURN_WEIGHTS = 4.0, (0.7, 4.0, 1.2)
"""What each model counts for, as found on the development wordings: for the statement, the linear
one beside the encoder; for its way round, the encoder, the linear one and the cross-encoder."""
CLEAR = 4.5
"""From these log-odds of being reversed or not, the cross-encoder need not be asked."""
NO_QUESTION = 0.8
"""From this probability, words are taken to be no question about a contract."""
_ANY_FIGURE: tuple[ValueKind, ...] = "percent", "duration", "amount", "date"
_ASKS_FOR: dict[str, tuple[ValueKind, ...]] = {
    r"where|(?:which|what) (?:\w+ )?(?:countr|state|place|region|law|court)": ("place",),
    r"how (?:long|soon|often|quickly|many)|notice|period|deadline|duration": ("duration", "date"),
    r"when|date": ("date", "duration"),
    r"percent|rate": ("percent", "amount"),
    r"": ("amount", "percent", "duration"),
}


@lru_cache(maxsize=4096)
def understand(text: str, model: StatementModel, ours: str = CUSTOMER) -> Question:
    asked, reversals, forms = estimate(as_read(text, ours), model)
    best = int(np.argmax(asked[:-1]))
    statement = list(statements().values())[best] if asked[best] >= KNOWN else None
    chances = dict(zip(Form, forms.tolist(), strict=True))
    if chances[Form.NONE] >= NO_QUESTION and not statement:
        return Question(text, ours, form=Form.NONE)
    form = max((Form.PLAIN, Form.VALUE, Form.WORDS), key=chances.__getitem__)
    if statement and form is Form.WORDS:
        form = Form.VALUE if statement.value else Form.PLAIN
    question = Question(text, ours, statement, form, kinds=_kinds(text, statement, form))
    if form is Form.PLAIN or chances[form] < 0.5:
        relations = [relation for relation in Relation if relation is not Relation.UNEQUAL]
        relation = max(relations, key=lambda each: chances[Form(each.value)])
        if limit := find_limit(text, (*question.kinds, *_ANY_FIGURE), relation):
            return replace(question, form=Form.PLAIN, kinds=(limit.kind,), limit=limit)
    if not statement or form is not Form.PLAIN or question.asks_if_mentioned:
        return question
    return replace(question, reversal=_reversal(question, statement, reversals[best], model))


def _reversal(
    question: Question, statement: Statement, log_odds: float, model: StatementModel
) -> float:
    """In doubt, see what the question's answer would be if the statement were a contract."""
    if abs(log_odds) < CLEAR:
        pair = ROLES.passage("", "", statement.says), as_read(question.text, question.ours)
        no, yes, _ = model.cross_encoder.score([pair])[0]
        log_odds += TURN_WEIGHTS[2] * (no - yes)
    return float(expit(log_odds))


def estimate(masked: str, model: StatementModel) -> tuple[Floats, Floats, Floats]:
    """The chance of each statement or none; its log-odds of being reversed; each form's chance."""
    vector = np.r_[model.encoder.score([masked])[0][len(model.columns) :], 1]
    asked, turns, forms = (
        model.question_layers[n] @ vector for n in ("statement", "reversed", "form")
    )
    by_words, turned_by_words = np.split(model.wording_scorer.score([masked])[0], 2)
    reversals = TURN_WEIGHTS[0] * (turns + turns[-1]) + TURN_WEIGHTS[1] * turned_by_words
    return softmax(asked + WORDS_WEIGHT * by_words), reversals, softmax(forms)


def _kinds(text: str, statement: Statement | None, form: Form) -> tuple[ValueKind, ...]:
    own = (statement.value,) if statement and statement.value else ()
    if form is not Form.VALUE:
        return own
    asked = next(kinds for cue, kinds in _ASKS_FOR.items() if re.search(rf"(?i)\b(?:{cue})", text))
    if asked[0] == "date" and statement and statement.id == "term":
        return asked
    return own if own and (own[0] in asked or asked == _ASKS_FOR[""]) else asked
