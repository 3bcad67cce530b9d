"""From one document to its answers."""

from collections.abc import Iterator, Sequence

from clauselab.contract.parties.sides import Sides
from clauselab.documents.document import Document
from clauselab.extraction.pipeline import read_contract
from clauselab.extraction.questions.answering import Answerer
from clauselab.extraction.questions.lessons import load_lessons
from clauselab.extraction.questions.result import AskResult
from clauselab.extraction.recipe import Stage
from clauselab.extraction.settings import Settings
from clauselab.extraction.statements.model import statement_model
from clauselab.llm.interface import LLM


def answerer_of(document: Document, settings: Settings, our_names: Sequence[str] = ()) -> Answerer:
    contract, weights = read_contract(document, settings), settings.weights
    return Answerer(
        contract,
        contract.sides(our_names),
        statement_model(weights),
        use_encoder=settings.stage is Stage.ENCODER,
        lessons=load_lessons(weights),
    )


def ask_contract(
    answerer: Answerer, texts: Sequence[str], party: str | None = None, llm: LLM | None = None
) -> AskResult:
    """`party` is the name that the user gave for our side, to say so if it is not there."""
    answers = {text: answerer.answer(answerer.understand(text)) for text in texts}
    errors: Sequence[str] = ()
    if llm:
        from clauselab.extraction.questions.second_reader import SecondReader

        second = SecondReader(answerer, llm).settle(answers)
        answers, errors = second.answers, second.errors
    contract, sides = answerer.contract, answerer.sides
    warnings = (*contract.warnings, *(_about_sides(sides, party) if contract.is_english else ()))
    error = "; ".join(dict.fromkeys(errors)) or None
    return AskResult(contract.document.source, error, warnings, sides, answers)


def _about_sides(sides: Sides, party: str | None) -> Iterator[str]:
    if party and not (sides.stated and party.startswith(sides.stated)):
        yield f"could not tell which side {party} is, so we are taken to be the {sides.us.role}"
    elif sides.are_guessed and (sides.us.name or sides.them.name):
        yield f'{sides.doubt}; settle it with --party, as in "Acme as {sides.us.role}"'
