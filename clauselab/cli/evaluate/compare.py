"""`clauselab eval compare`"""

from pathlib import Path
from typing import Annotated

import typer

from clauselab.cli.evaluate.options import Output, save


def compare(
    folder: Annotated[Path, typer.Argument(help="With cases.jsonl.xz and originals.json.xz.")],
    output: Output = None,
) -> None:
    """Score `compare` on contracts with known edits, and on the same contracts reflowed."""
    from clauselab.experiments.scoring.comparison import mark_comparisons, summary
    from clauselab.experiments.scoring.edited import read_cases

    marks = list(mark_comparisons(read_cases(folder)))
    print(summary(marks))
    save(output, "compare", marks)
