"""What the checks and the inventory both need of a contract, worked out once."""

from functools import lru_cache
from typing import NamedTuple

from clauselab.documents.document import Document
from clauselab.reviews.checks.draft import Draft
from clauselab.reviews.checks.glossary import Glossary
from clauselab.reviews.checks.outline import Outline
from clauselab.reviews.checks.periods import Period, find_periods
from clauselab.reviews.checks.timeline import Day, find_days


class Reading(NamedTuple):
    draft: Draft
    outline: Outline
    glossary: Glossary
    periods: list[Period]
    days: list[Day]


@lru_cache(maxsize=1)
def read(document: Document) -> Reading:
    draft = Draft(document)
    return Reading(draft, Outline(draft), Glossary(draft), find_periods(draft), find_days(draft))
