"""From what a reviewer does to a clause type to the correction that records it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from clauselab.clauses.answer import (
    AGREED,
    ANSWERED,
    EFFECTIVE,
    EXPIRY,
    NOTICE,
    PARTIES,
    RENEWAL,
    TERM,
    Answer,
)
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.clauses.values.dates import find_dates
from clauselab.clauses.values.durations import find_durations
from clauselab.clauses.values.mention import Mention
from clauselab.contract.company import load_company
from clauselab.contract.contract import Contract
from clauselab.documents.document import Document, Span
from clauselab.documents.locate import locate
from clauselab.documents.text import fold, tidy
from clauselab.errors import UsageError
from clauselab.extraction.result import Passage, Verdict
from clauselab.web.decisions.corrections import Action, Correction

T = TypeVar("T")


class Selection(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    start: int | None = Field(None, description="An offset into the text, in Unicode characters.")
    end: int | None = None
    quote: str = Field("", max_length=20_000, description="The words, in place of offsets.")

    def span(self, document: Document) -> Span:
        if self.start is None or self.end is None:
            if not self.quote.strip():
                raise UsageError("select a passage, or give its words")
            if span := locate(document, self.quote):
                return span
            raise UsageError("those words are not in the contract")
        text = document.text[self.start : self.end]
        if not (0 <= self.start < self.end <= len(document.text) and text.strip()):
            raise UsageError(f"{self.start} to {self.end} is not a passage of this contract")
        start = self.end - len(text.lstrip())
        return document.span(start, start + len(text.strip()))


class ClauseEdit(Selection):
    action: Literal["confirm", "correct", "reject", "add", "replace", "remove", "undo"] = Field(
        description="reject says that the contract has no such clause. add, replace and remove "
        "take a passage: replace puts it in place of every quote."
    )
    clause: str = Field(max_length=100, description="A clause type, known or new.")
    answer: str = Field("", max_length=2_000, description="Separate parties with semicolons.")


def edit_clause(
    document: Document, name: str, now: Verdict, earlier: Correction | None, edit: ClauseEdit
) -> Correction:
    spans, answer = _edited(document, name, now, edit, decided=bool(earlier))
    spans = tuple(span._replace(confidence=1.0) for span in spans)
    dropped = (*(earlier.rejected if earlier else ()), *now.spans)
    rejected = tuple(old for old in dropped if not any(old.overlaps(span) for span in spans))
    action: Action = "corrected"
    if edit.action == "confirm":
        action = earlier.action if earlier else "confirmed"
    elif not spans:
        action = "rejected"
    elif not now.spans and not rejected:
        action = "added"
    verdict = Verdict(Status.FOUND, answer, spans) if spans else Verdict(Status.ABSENT)
    return Correction(action, verdict, rejected)


def _edited(
    document: Document, name: str, now: Verdict, edit: ClauseEdit, *, decided: bool
) -> tuple[tuple[Passage, ...], Answer | None]:
    if edit.action == "confirm":
        return now.spans, now.answer and replace(now.answer, flags=())
    if edit.action == "reject":
        return (), None
    if edit.action == "correct":
        if not now.spans:
            raise UsageError("an answer needs a quote: add the passage that it comes from")
        return now.spans, _typed(name, edit.answer)
    chosen = Passage.of(edit.span(document))
    spans = tuple(span for span in now.spans if not span.overlaps(chosen))
    if edit.action != "remove":
        spans = (chosen, *spans) if edit.action == "add" else (chosen,)
    # One answer rests on one quote, so a further quote leaves it standing. Parties are a list.
    stands = edit.action == "add" and name != PARTIES and set(now.spans) <= set(spans)
    typed = decided and edit.action != "replace" and now.answer != _read(document, name, now.spans)
    kept = now.answer if stands or typed else None
    return spans, _typed(name, edit.answer) or kept or _read(document, name, spans)


def _typed(name: str, answer: str) -> Answer | None:
    if not (text := tidy(answer)):
        return None
    if name == PARTIES:
        return Answer(tuple(filter(None, map(str.strip, text.split(";")))))
    if name in (AGREED, EFFECTIVE, EXPIRY) and (date := _whole(find_dates(text), text)):
        if date.doubt:
            raise UsageError(f"{text} reads two ways: spell out the month, or write YYYY-MM-DD")
        return Answer(str(date.value), date.value.full)
    if name in (TERM, RENEWAL, NOTICE) and (period := _whole(find_durations(text), text)):
        return Answer(text if period.doubt else str(period.value))
    return Answer(text)


def _whole(mentions: Sequence[Mention[T]], text: str) -> Mention[T] | None:
    """The first, if the text says nothing else."""
    return next((m for m in mentions[:1] if m.end - m.start >= len(text.rstrip("."))), None)


def _read(document: Document, name: str, spans: tuple[Passage, ...]) -> Answer | None:
    if name not in ANSWERED or not spans:
        return None
    quotes = tuple(Quote(document, span.start, span.end, 1.0) for span in spans)
    chosen = {name: Clause(Status.FOUND, quotes, quotes)}
    answered = Contract(document, chosen, load_company().country).clauses[name]
    # The rules may look elsewhere in the contract, but the answer must be this passage's.
    if answered.answer and answered.answer.parties:
        words = fold(" ".join(span.text for span in spans))
        named = tuple(p for p in answered.answer.parties if fold(p.name).rstrip(".") in words)
        return Answer(tuple(party.name for party in named), parties=named) if named else None
    elsewhere = [span for span in answered.spans if not any(map(span.overlaps, quotes))]
    return None if elsewhere else answered.answer
