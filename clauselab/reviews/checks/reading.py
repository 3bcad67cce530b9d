"""What the checks and the inventory both need of a contract, worked out once."""

from functools import lru_cache
from typing import NamedTuple

from clauselab.contract.glossary import Glossary
from clauselab.documents.clean import CleanText
from clauselab.documents.document import Document
from clauselab.documents.outline import Outline
from clauselab.reviews.checks.periods import Period, find_periods
from clauselab.reviews.checks.timeline import Day, find_days


class Reading(NamedTuple):
    draft: CleanText
    outline: Outline
    glossary: Glossary
    periods: list[Period]
    days: list[Day]


@lru_cache(maxsize=1)
def read(document: Document) -> Reading:
    draft = CleanText(document)
    return Reading(draft, Outline(draft), Glossary(draft), find_periods(draft), find_days(draft))
