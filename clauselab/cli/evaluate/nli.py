"""`clauselab eval contractnli`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from clauselab.cli.evaluate.options import Format


def contractnli(
    file: Annotated[Path, typer.Argument(help="NDAs in ContractNLI's JSON format (.json, .xz).")],
    format: Format = "table",
) -> None:
    """Score the built-in model on ContractNLI's 17 points."""
    from clauselab.experiments.scoring import contractnli as data

    results = data.evaluate(data.read_ndas(file))
    print(json.dumps(results, indent=2) if format == "json" else data.summary(results))
