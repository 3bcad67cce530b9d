import pytest

from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Document
from clauselab.experiments.scoring.calibration import calibrate
from clauselab.experiments.scoring.misses import Cause, find_misses
from clauselab.extraction.labels import LabelledContract

DOCUMENT = Document(
    "Seller shall keep fire cover on every mill it owns. Buyer may inspect the books."
)
COVER, BOOKS = DOCUMENT.sentences
NOTHING = Clause(Status.ABSENT)


def quote(span, confidence=0.9):
    return Quote(DOCUMENT, span.start, span.end, confidence)


def found(span):
    return Clause(Status.FOUND, (quote(span),), (quote(span),))


def contract(*insurance):
    return LabelledContract(1, "mill", DOCUMENT, {"Insurance": insurance, "Audit Rights": ()})


@pytest.mark.parametrize(
    ("gold", "insurance", "audit", "causes"),
    [
        (COVER, found(COVER), NOTHING, []),
        (DOCUMENT.span(18, 28), NOTHING, NOTHING, [Cause.DOUBTFUL_LABEL]),
        (COVER, found(DOCUMENT.span(0, 12)), NOTHING, [Cause.WRONG_BOUNDARY]),
        (COVER, NOTHING, found(COVER), [Cause.CONFUSED]),
        (COVER, Clause(Status.ABSENT, (), (quote(COVER, 0.01),)), NOTHING, [Cause.RANKED_LOW]),
        (COVER, found(BOOKS), NOTHING, [Cause.NO_CANDIDATE]),
    ],
)
def test_each_miss_gets_its_cause(gold, insurance, audit, causes):
    misses = find_misses([(contract(gold), {"Insurance": insurance, "Audit Rights": audit})])
    assert [miss.cause for miss in misses] == causes


def test_a_label_that_another_contract_lacks_is_doubtful():
    [miss] = find_misses([(c, {"Insurance": NOTHING}) for c in (contract(COVER), contract())])
    assert miss.cause is Cause.DOUBTFUL_LABEL


def test_calibration_of_a_worked_example():
    candidates = quote(COVER, 0.75), quote(BOOKS, 0.15), quote(DOCUMENT.span(0, 6), 0.01)
    calibration = calibrate(
        [
            (contract(COVER), {"Insurance": Clause(Status.FOUND, candidates[:1], candidates)}),
            (contract(COVER), {"Insurance": NOTHING, "Audit Rights": Clause(Status.UNSURE)}),
            (contract(), {"Insurance": Clause(Status.FOUND)}),
        ]
    )
    assert calibration.error == pytest.approx((0.25 + 0.15) / 2)
    shares = calibration.found_and_present, calibration.present_but_absent, calibration.unsure
    assert shares == (0.5, 0.5, 0.25)
