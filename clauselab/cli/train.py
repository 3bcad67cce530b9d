"""`clauselab train`"""

import sys
import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from clauselab.errors import UsageError
from clauselab.exports.terminal import one_line
from clauselab.extras import require


def train(
    cuad: Annotated[
        Path | None, Argument(help="CUAD, if it is not at CUAD_PATH or in data/.")
    ] = None,
    labels: Annotated[
        Path | None,
        Option(metavar="FILE", help="Adapt the built-in model to your labels, in SQuAD format."),
    ] = None,
    output: Annotated[Path, Option(metavar="DIR", help="Where to write the model.")] = Path(
        "weights"
    ),
    encoder: Annotated[
        bool,
        Option("--encoder", help="Fine-tune the encoder anew too. Needs torch, and is slow."),
    ] = False,
    checkpoints: Annotated[
        Path, Option(metavar="DIR", help="Where --encoder keeps its progress, to resume from.")
    ] = Path("checkpoints"),
) -> None:
    """Rebuild the built-in model from CUAD's training contracts, or teach it your own labels."""
    if labels and (cuad or encoder):
        raise UsageError("--labels adapts the shipped model: it takes neither CUAD nor --encoder")
    if not labels:
        require("train")
    if encoder:
        require("encoder")

    from clauselab.experiments.cuad import open_dataset
    from clauselab.experiments.training.run import adapt, rebuild

    started = time.monotonic()

    def report(step: str) -> None:
        print(f"{time.monotonic() - started:5.0f} s  {one_line(step)}", file=sys.stderr)

    if labels:
        adapt(open_dataset(labels), output, report)
    else:
        rebuild(open_dataset(cuad), output, checkpoints if encoder else None, report)
    report(f"done: use it with --weights {output}")
