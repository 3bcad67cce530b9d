"""From one document to its `Contract`, and to its result."""

from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from clauselab.extraction.model.builtin import load_model
from clauselab.extraction.recipe import Models
from clauselab.extraction.result import Result, Verdict
from clauselab.extraction.settings import Settings
from clauselab.llm.interface import LLM


def read_contract(document: Document, settings: Settings) -> Contract:
    """The contract as `extract` reads it, for a review or a comparison to ask."""
    return _read(document, settings)[0]


def extract_document(document: Document, settings: Settings, llm: LLM | None = None) -> Result:
    """`llm` is for the settings' reader, where they have one."""
    contract, error = _read(document, settings, llm)
    return result_of(contract, settings, error)


def result_of(contract: Contract, settings: Settings, error: str | None = None) -> Result:
    document = contract.document
    verdicts = {
        clause.name: Verdict.of(contract.clauses[clause.name], candidates=settings.candidates)
        for clause in settings.clauses
    }
    text = document.text if settings.keep_text else None
    return Result(document.source, verdicts, contract.warnings, error, text)


def _read(
    document: Document, settings: Settings, llm: LLM | None = None
) -> tuple[Contract, str | None]:
    models = Models(load_model(settings.weights), llm)
    _, reading = settings.recipe.run(document, models, settings.country)
    assert reading.contract
    return reading.contract, "; ".join(dict.fromkeys(reading.errors)) or None
