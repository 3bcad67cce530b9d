"""The questions that the encoder learns to understand."""

import re
from collections.abc import Iterator

from clauselab.clauses.statements import statements
from clauselab.experiments import labelled
from clauselab.experiments.labelled import QuestionWording
from clauselab.extraction.questions.question import Form

_WANTS_VALUE = re.compile(r"(?:How|Wh\w+)\b")


def training_wordings() -> list[QuestionWording]:
    own = (
        QuestionWording(text, each.id, Form.VALUE if _WANTS_VALUE.match(text) else Form.PLAIN)
        for each in statements().values()
        for text in each.asks
    )
    return [*labelled.wordings("train"), *own, *_outside_the_catalogue()]


def _outside_the_catalogue() -> Iterator[QuestionWording]:
    """What a passage without any tag says yes to can be no statement of the catalogue."""
    untagged = {_place(r) for r in labelled.records("train/*") if not labelled.tags_of(r)}
    for record in labelled.records("questions/r1"):
        for question in record["questions"] if _place(record) in untagged else ():
            if question["answer"] == "yes" and not re.search(r"\d", question["text"]):
                yield QuestionWording(question["text"], None, Form.PLAIN)


def _place(record: labelled.Record) -> tuple[str, str, int]:
    return record["set"], record["id"], record["start"]
