"""The processor time that rules and typed answers add to each contract.

python benchmarks/answer_speed.py
"""

from collections.abc import Sequence
from time import process_time

from timing import publish

from clauselab.documents.document import Document
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.scoring.typed_answers import answer_all
from clauselab.extraction.model.builtin import load_model
from clauselab.extraction.recipe import Stage


def milliseconds(documents: Sequence[Document]) -> tuple[str, str]:
    """The mean length, and the mean time once the model has run."""
    spent = 0.0
    for document in documents:
        verdicts = load_model().find(document, Stage.BOUNDARIES)
        started = process_time()
        answer_all(document, verdicts)
        spent += process_time() - started
    length = sum(len(document.text) for document in documents) // len(documents)
    return f"{length:,}", f"{1000 * spent / len(documents):.1f}"


def main() -> None:
    contracts = [contract.document for contract in open_dataset().split("train")[::2]]
    line = " ".join(" ".join(document.text for document in contracts).split())
    milliseconds(contracts[-3:])  # Load the data files first.
    inputs = {
        "A CUAD contract, on average": contracts,
        "One line of 0.5 MB": [Document(line[:500_000])],
        "One line of 5 MB": [Document(line[:5_000_000])],
    }
    header = ("Input", "Characters", "Rules and answers, ms")
    publish("answer_speed", header, [(name, *milliseconds(some)) for name, some in inputs.items()])


if __name__ == "__main__":
    main()
