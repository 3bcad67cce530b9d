"""A review as one page, with no scripts and nothing to fetch."""

from collections.abc import Iterable
from typing import IO

from clauselab.exports.html import write_page
from clauselab.exports.reviews import digest
from clauselab.reviews.review import NOT_ADVICE, Review


def write(reviews: Iterable[Review], file: IO[bytes], rejected: bool) -> None:
    write_page(
        "reviews/page.html",
        file,
        reviews=reviews,
        rejected=rejected,
        digest=digest,
        notice=NOT_ADVICE,
    )
