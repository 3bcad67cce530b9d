"""Compare what `extract` finds in CUAD's PDFs with what it finds in the same contracts' text.

    python benchmarks/pdf_agreement.py PDF_FOLDER [CUAD.json]

Each PDF is named by its contract's position, such as 026.pdf. The text's decisions stand in for the
truth, so this measures the PDF reader and not the model.
"""

import tempfile
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from timing import publish

import clauselab
from clauselab.clauses.catalogue import full_catalogue
from clauselab.cli.shell import run
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.datasets import CUAD_TEST_NUMBERS
from clauselab.extraction.model.builtin import load_model


def found(result: clauselab.Result) -> set[str]:
    if result.error:
        raise clauselab.ClauselabError(f"{result.source}: {result.error}")
    return {name for name, verdict in result.clauses.items() if verdict.status == "found"}


def agreement(pairs: Iterable[tuple[set[str], set[str]]], names: set[str]) -> tuple[object, ...]:
    counts = Counter((name in pdf, name in text) for pdf, text in pairs for name in names)
    both, pdf, text = counts[True, True], counts[True, False], counts[False, True]
    return both, pdf, text, f"{2 * both / (2 * both + pdf + text):.3f}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("pdfs", type=Path, metavar="PDF_FOLDER")
    parser.add_argument("data", type=Path, nargs="?", metavar="CUAD.json")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    dataset, model = open_dataset(given.data), load_model()
    pdfs = {int(path.stem): path for path in sorted(given.pdfs.glob("*.pdf"))}
    with tempfile.TemporaryDirectory() as scratch:
        texts = [Path(scratch, f"{number}.txt") for number in pdfs]
        for number, path in zip(pdfs, texts, strict=True):
            path.write_bytes(dataset.numbered(number).document.text.encode())
        results = clauselab.extract([*pdfs.values(), *texts], jobs=given.jobs)
    decisions = [found(result) for result in results]
    pairs = dict(zip(pdfs, zip(decisions, decisions[len(pdfs) :], strict=False), strict=True))
    groups = {
        "Trained on CUAD": set(model.names),
        "Found from examples": {clause.name for clause in full_catalogue() if clause.examples},
    }
    publish(
        "pdf_agreement",
        ("Clause types", "PDFs", "Found in both", "PDF only", "Text only", "F1"),
        [(group, len(pdfs), *agreement(pairs.values(), names)) for group, names in groups.items()],
        weights_sha256=model.digest,
        training_contracts=len(pdfs.keys() - CUAD_TEST_NUMBERS),
        differences={number: sorted(a ^ b) for number, (a, b) in pairs.items() if a != b},
    )


if __name__ == "__main__":
    run(main)
