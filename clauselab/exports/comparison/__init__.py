"""A comparison for the terminal, as JSON, as Markdown or as one page of HTML."""

import json
from enum import StrEnum
from importlib import import_module
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from clauselab.reviews.comparison.result import Comparison


class ComparisonFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    MARKDOWN = "markdown"
    HTML = "html"


def write_comparison(comparison: "Comparison", format: ComparisonFormat, file: IO[bytes]) -> None:
    if format is ComparisonFormat.JSON:
        file.write(f"{json.dumps(comparison.to_record())}\n".encode())
    else:
        import_module(f"{__name__}.{format}").write(comparison, file)
