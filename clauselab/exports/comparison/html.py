"""One page, with no scripts and nothing to fetch, that shows both versions side by side."""

from itertools import groupby
from typing import IO

from clauselab.exports.comparison import digest
from clauselab.exports.html import write_page
from clauselab.reviews.comparison.result import Comparison
from clauselab.reviews.comparison.row import Change

QUIET = (Change.UNCHANGED, Change.RENUMBERED)


def write(comparison: Comparison, file: IO[bytes]) -> None:
    runs = groupby(enumerate(comparison.rows), key=lambda item: item[1].change in QUIET)
    stretches = [(quiet, list(rows)) for quiet, rows in runs]
    write_page("comparison/page.html", file, comparison=comparison, runs=stretches, digest=digest)
