"""What the `eval` commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from clauselab.cli.folders import say

Data = Annotated[
    Path | None, Option(help="The labels: CUAD (the default), or your own in SQuAD format.")
]
CrossValidate = Annotated[
    bool, Option("--cross-validate", help="Score the training contracts, out of fold.")
]
Format = Annotated[Literal["table", "json"], Option()]
Output = Annotated[Path | None, Option(help="A folder in which to save the marks.")]


def save(folder: Path | None, kind: str, marks: Iterable[Any], **about: object) -> None:
    from clauselab.experiments.scoring.saved import save_marks

    if folder:
        say(f"Saved {save_marks(folder, kind, about, marks)}")
