"""From one document to its result."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from clauselab.clauses.catalogue import Catalogue, ClauseType
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.contract.answers import ANSWERED, add_answers
from clauselab.documents.document import Document
from clauselab.documents.invisibles import Legible
from clauselab.documents.language import english_share
from clauselab.documents.readers import read_file
from clauselab.extraction.extended import ExtendedModel
from clauselab.extraction.model.builtin import load_model
from clauselab.extraction.readers import BuiltinReader
from clauselab.extraction.recipe import Models, Recipe
from clauselab.extraction.result import Result, Verdict
from clauselab.extraction.selectors import WholeContract
from clauselab.extraction.settings import Settings
from clauselab.llm.interface import LLM

MOSTLY_ENGLISH, HARDLY_ENGLISH = 0.9, 0.1
NOT_ENGLISH = "the text is not in English, so no clause was looked for"
PARTLY_ENGLISH = "part of the text is not in English, so no clause is called absent"


def extract_file(path: Path, settings: Settings) -> Result:
    return extract_document(read_file(path), settings)


def extract_document(document: Document, settings: Settings, llm: LLM | None = None) -> Result:
    """`llm` is for the settings' reader, where they have one."""
    names = [clause.name for clause in settings.clauses]
    legible = Legible.of(document)
    english = english_share(legible.document.text)
    warnings, errors = document.warnings, tuple[str, ...]()
    if english < HARDLY_ENGLISH:
        warnings += (NOT_ENGLISH,)
        clauses = dict.fromkeys(names, Clause(Status.UNKNOWN))
    else:
        clauses, errors = _read(legible.document, settings, llm)
        if legible.removed:
            clauses = {name: _quoting(document, legible, c) for name, c in clauses.items()}
        if english < MOSTLY_ENGLISH:
            warnings += (PARTLY_ENGLISH,)
        if english < MOSTLY_ENGLISH or not document.complete:
            clauses = {name: _not_absent(clause) for name, clause in clauses.items()}
    return Result(
        document.source,
        {name: Verdict.of(clauses[name], candidates=settings.candidates) for name in names},
        warnings,
        error="; ".join(dict.fromkeys(errors)) or None,
        text=document.text if settings.keep_text else None,
    )


def _read(
    document: Document, settings: Settings, llm: LLM | None
) -> tuple[dict[str, Clause], tuple[str, ...]]:
    models = Models(_model(settings.weights, settings.clauses), llm)
    reader = settings.reader or BuiltinReader(settings.stage)
    _, reading = Recipe(settings.clauses, WholeContract(), reader).run(document, models)
    clauses = dict(reading.clauses)
    # Answers lean on each other: the expiry needs the start, whether or not that was asked for.
    if 0 < len(clauses.keys() & ANSWERED) < len(ANSWERED):
        clauses = dict(models.builtin.find(document, settings.stage)) | clauses
    return add_answers(document, clauses), reading.errors


def _quoting(source: Document, legible: Legible, clause: Clause) -> Clause:
    """A clause that was read from the legible text, with its quotes moved to the file's own."""
    spans, candidates = (
        tuple(Quote(source, *legible.in_source(quote), quote.confidence) for quote in quotes)
        for quotes in (clause.spans, clause.candidates)
    )
    return replace(clause, spans=spans, candidates=candidates)


@lru_cache(maxsize=4)
def _model(weights: Path | None, clauses: tuple[ClauseType, ...]) -> ExtendedModel:
    return ExtendedModel(load_model(weights), Catalogue(clauses))


def _not_absent(clause: Clause) -> Clause:
    return replace(clause, status=Status.UNKNOWN) if clause.status is Status.ABSENT else clause
