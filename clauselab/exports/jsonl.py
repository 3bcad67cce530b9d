"""A line of JSON for each file."""

import json
from typing import IO

from clauselab.exports.report import Report


def write(report: Report, file: IO[bytes]) -> None:
    for result in report.results:
        file.write(json.dumps(result.to_record()).encode() + b"\n")
        file.flush()
