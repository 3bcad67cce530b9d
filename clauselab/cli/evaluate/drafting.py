"""`clauselab eval planted` and `eval edited`."""

from pathlib import Path
from typing import Annotated

import typer

from clauselab.cli.evaluate.options import Data, Output, save
from clauselab.errors import UsageError


def planted(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Contracts, or folders of them. With none, CUAD's test contracts."),
    ] = None,
    seed: Annotated[
        list[int] | None, typer.Option(help="Plant once for each seed given; 1 to 3 by default.")
    ] = None,
    data: Data = None,
    train: Annotated[
        bool, typer.Option("--train", help="Use CUAD's training contracts, to develop a check.")
    ] = False,
    output: Output = None,
) -> None:
    """Plant drafting defects in contracts, and count those found and the findings without them."""
    from clauselab.batch.inputs import find_inputs
    from clauselab.documents.readers import read_document
    from clauselab.experiments.cuad import open_dataset
    from clauselab.experiments.datasets import Split
    from clauselab.experiments.scoring import defects

    if paths and (data or train):
        raise UsageError("--data and --train choose among CUAD's contracts: name no file")
    if paths:
        name, documents = "files", [read_document(file) for file in find_inputs(paths).files]
    else:
        dataset = open_dataset(data)
        split: Split = "train" if train else "test" if dataset.is_cuad else "all"
        name, documents = split, [contract.document for contract in dataset.split(split)]
    if not documents:
        raise UsageError("there is no contract to plant defects in")
    marks = list(defects.mark_planted(documents, seed or [1, 2, 3]))
    print(defects.planted_summary(marks, len(documents)))
    save(output, f"planted_{name}_{len(documents)}", marks, contracts=len(documents))


def edited(
    folder: Annotated[
        Path,
        typer.Argument(help="With cases.jsonl.xz, originals.json.xz and clauseguard.jsonl.xz."),
    ],
    output: Output = None,
) -> None:
    """Run the drafting checks on contracts that others edited, and on their originals."""
    from clauselab.experiments.scoring import defects
    from clauselab.experiments.scoring.edited import read_cases

    types = list(defects.mark_clauseguard(folder / "clauseguard.jsonl.xz"))
    edits = list(defects.mark_edited(read_cases(folder)))
    print("CLAUSE", defects.edited_summary(edits), sep="\n\n", end="\n\n")
    print("ClauseGuard", defects.clauseguard_summary(types), sep="\n\n")
    save(output, "edited_clause", edits)
    save(output, "edited_clauseguard", types)
