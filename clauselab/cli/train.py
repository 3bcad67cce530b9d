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
        Option(metavar="FILE", help="Your labels in SQuAD format, or a corrected table from ask."),
    ] = None,
    party: Annotated[
        str | None, Option(metavar="NAME", help='Who "we" are in the questions of --labels.')
    ] = None,
    corpus: Annotated[
        Path | None,
        Option(metavar="DIR", help="Rebuild what reads statements and questions. Needs torch."),
    ] = None,
    output: Annotated[Path, Option(metavar="DIR", help="Where to write the model.")] = Path(
        "weights"
    ),
    encoder: Annotated[
        bool,
        Option("--encoder", help="Fine-tune the encoder anew too. Needs torch, and is slow."),
    ] = False,
    checkpoints: Annotated[
        Path, Option(metavar="DIR", help="Where a long training keeps its progress.")
    ] = Path("checkpoints"),
) -> None:
    """Rebuild the built-in model from CUAD's training contracts, or teach it your own labels."""
    if labels and (cuad or encoder):
        raise UsageError("--labels adapts the shipped model: it takes neither CUAD nor --encoder")
    if corpus and (labels or cuad or encoder):
        raise UsageError("--corpus takes neither CUAD, --encoder nor --labels")
    if party and not labels:
        raise UsageError("--party needs --labels")
    if not labels:
        require("train")
    if encoder or corpus:
        require("encoder")

    from clauselab.experiments.cuad import open_dataset
    from clauselab.experiments.training.run import adapt, rebuild, rebuild_statements

    started = time.monotonic()

    def report(step: str) -> None:
        print(f"{time.monotonic() - started:5.0f} s  {one_line(step)}", file=sys.stderr)

    if labels:
        adapt(labels, output, report, party)
    elif corpus:
        rebuild_statements(corpus, output, checkpoints, report)
    else:
        rebuild(open_dataset(cuad), output, checkpoints if encoder else None, report)
    report(f"done: use it with --weights {output}")
