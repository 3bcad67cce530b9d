"""Reviews as reports. Each format has a module of its name with a `write` function."""

import os
from collections.abc import Iterable, Sequence
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from clauselab.reviews.review import Review


class ReviewFormat(StrEnum):
    TABLE = "table"
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"
    JSONL = "jsonl"


EXTENSIONS = {ReviewFormat.TABLE: "txt", ReviewFormat.MARKDOWN: "md"}


def write_reviews(
    reviews: Iterable["Review"], format: ReviewFormat, file: IO[bytes], rejected: bool = False
) -> None:
    """`rejected` shows the candidates that were not accepted. JSON always holds them."""
    if format in (ReviewFormat.JSON, ReviewFormat.JSONL):
        import json

        for review in reviews:
            indent = 2 if format is ReviewFormat.JSON else None
            file.write(json.dumps(review.to_record(), indent=indent).encode() + b"\n")
            file.flush()
    else:
        import_module(f"{__name__}.{format}").write(reviews, file, rejected)


def report_paths(files: Sequence[str], folder: Path, format: ReviewFormat) -> list[Path]:
    """A report for each contract, laid out as the contracts are: "deals/a.pdf.review.md"."""
    paths = [Path(os.path.abspath(file)) for file in files]  # noqa: PTH100, since ".." must go
    root = os.path.commonpath([path.parent for path in paths])
    extension = EXTENSIONS.get(format, format.value)
    return [folder / f"{path.relative_to(root)}.review.{extension}" for path in paths]
