"""`clauselab eval contractnli`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from clauselab.cli.evaluate.options import Format
from clauselab.cli.folders import say
from clauselab.errors import UsageError
from clauselab.extras import require


def contractnli(
    file: Annotated[Path, typer.Argument(help="NDAs in ContractNLI's JSON format (.json, .xz).")],
    format: Format = "table",
    retrain: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="First rebuild the shipped model from training NDAs in the same format. "
            "Give it again for a CSV table of evidence that covers more of them.",
        ),
    ] = None,
) -> None:
    """Score the NDA model on ContractNLI's 17 points."""
    from clauselab.experiments.scoring import contractnli as data
    from clauselab.reviews.nli.model import WEIGHTS, load_nli

    ndas = data.read_ndas(file)
    if retrain:
        require("train")
        from clauselab.experiments.training.nli import cross_validation, fit_nli

        if len(retrain) > 2:
            raise UsageError("--retrain takes a JSON file and at most one table")
        training = data.read_training(*retrain)
        if {nda.id for nda in ndas} & {nda.id for nda in training}:
            raise UsageError(f"{file} holds NDAs that are in the training files")
        model, logits = fit_nli(training)
        model.save(WEIGHTS)
        say(f"saved {WEIGHTS}; {cross_validation(training, logits)}")
    results = data.evaluate(load_nli(), ndas)
    print(json.dumps(results, indent=2) if format == "json" else data.summary(results))
