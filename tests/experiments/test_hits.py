from math import isnan

import pytest

from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Document
from clauselab.documents.locate import locate
from clauselab.experiments.scoring.hits import Grade, Mark, Rate, Tally, judge, sign_test

GOLD = (
    "This Agreement shall be governed by the laws of the State of Delaware, and shall not be "
    "subject to the Vienna Sales Convention."
)
TEXAS = GOLD.replace("This Agreement", "The Guaranty").replace("Delaware", "Texas")
AGAIN = "Delaware law governs every purchase order."
CONTRACT = Document(
    "This Agreement is between Orrin Tools, Inc., a Delaware corporation, and Pell Forge LLC.\n\n"
    f"1. Guaranty. {TEXAS}\n\n2. Orders. {AGAIN} Each truck shall meet Delaware law.\n\n"
    f"3. Governing Law. {GOLD}\n\n4. Notices. Notices must be in writing."
)


def mark(quote, gold=(GOLD,), document=CONTRACT, sent=None, name="Governing Law"):
    """Score a model's words as a reader does: only by locating them."""
    span = locate(document, quote)
    clause = Clause(Status.UNSURE)
    if span:
        clause = Clause(Status.FOUND, (Quote(document, span.start, span.end, 1),))
    spans = [locate(document, text) for text in gold]
    return judge(name, spans, clause, [locate(document, sent or document.text)], span is None)


@pytest.mark.parametrize(
    ("quote", "outcome"),
    [
        ("the", Grade.READING),
        (CONTRACT.text, Grade.BOUNDARY),
        (TEXAS, Grade.READING),
        (GOLD.replace("Delaware", "Texas"), Grade.READING),
        ("a Delaware corporation", Grade.READING),
        ("The laws of Delaware govern this Agreement.", Grade.READING),
        (GOLD.replace("shall not be", "shall ... be"), Grade.READING),
        (GOLD.replace("shall not be", "shall … be"), Grade.READING),
        ("Each truck shall meet Delaware law.", Grade.READING),
        ("State of Delaware", Grade.BOUNDARY),
    ],
)
def test_these_all_miss(quote, outcome):
    assert mark(quote).outcome is outcome
    assert not mark(quote).is_hit()


@pytest.mark.parametrize("quote", [GOLD, f"“{GOLD.upper()}”", f"Governing Law. {GOLD}"])
def test_a_located_match_is_a_verbatim_hit(quote):
    assert mark(quote).outcome is Grade.VERBATIM


def test_every_gold_span_counts():
    assert mark(GOLD, gold=(AGAIN, GOLD)).outcome is Grade.VERBATIM


def test_another_choice_of_the_same_law_is_only_a_jurisdiction_aware_hit():
    assert mark(AGAIN).is_hit()
    assert not mark(AGAIN).is_hit(verbatim_only=True)
    assert not mark(AGAIN, name="Effective Date").is_hit()


@pytest.mark.parametrize(
    ("gold_place", "quoted_place", "hit"),
    [
        ("the People's Republic of China", "PRC", True),
        ("West Virginia", "Virginia", False),
        ("Virginia", "West Virginia", False),
    ],
)
def test_places_are_compared_as_places(gold_place, quoted_place, hit):
    gold = f"This Agreement is governed by the laws of {gold_place}."
    quote = f"Each order shall be construed under {quoted_place} law."
    assert mark(quote, (gold,), Document(f"{gold}\n\n{quote}")).is_hit() is hit


def test_a_date_matches_wherever_it_stands_but_another_date_does_not():
    document = Document("Made on April 1, 2025. Paid on March 1, 2025. Signed on april 1, 2025.")
    dates = {"gold": ("April 1, 2025",), "document": document, "name": "Effective Date"}
    assert mark("april 1, 2025", **dates).is_hit()
    assert not mark("March 1, 2025", **dates).is_hit()


def test_gold_that_was_not_sent_is_a_selection_miss():
    assert mark(TEXAS, sent=TEXAS) == Mark(Grade.SELECTION, True, gold_sent=False, claimed=True)


def test_only_the_first_quote_is_scored():
    wrong, gold = (locate(CONTRACT, text) for text in (TEXAS, GOLD))
    both = Clause(Status.FOUND, tuple(Quote(CONTRACT, s.start, s.end, 1) for s in (wrong, gold)))
    assert judge("Governing Law", [gold], both, [wrong, gold]).outcome is Grade.READING


def test_where_the_clause_is_absent():
    assert mark(AGAIN, gold=()).outcome is Grade.HALLUCINATED
    assert mark("Ohio law governs.", gold=()).outcome is Grade.HALLUCINATED
    assert judge("Governing Law", [], Clause(Status.ABSENT), []).outcome is Grade.REJECTED
    assert judge("Governing Law", [], Clause(Status.UNKNOWN), []).outcome is Grade.ERROR


def test_a_tally_gives_the_earlier_experiments_f1_and_leaves_errors_out():
    tally = Tally.of(
        [Mark(Grade.VERBATIM, True, True, True)] * 49
        + [Mark(Grade.READING, True, True, False)]
        + [Mark(Grade.HALLUCINATED, False, False, True)] * 2
        + [Mark(Grade.REJECTED, False, False, False)] * 71
        + [Mark(Grade.ERROR, present, present, False) for present in (True, False)]
    )
    assert tally.confusion == {"TP": 49, "FP": 2, "FN": 1, "TN": 71}
    assert (round(tally.f1, 3), tally.errors) == (0.970, 2)


def test_a_wrong_quote_costs_precision_as_well_as_recall():
    assert Tally.of([mark(GOLD), mark(TEXAS)]).confusion == {"TP": 1, "FP": 1, "FN": 1, "TN": 0}


def test_wilson_intervals():
    assert Rate(50, 50).interval == pytest.approx((0.9287, 1), abs=1e-4)
    assert Rate(10, 73).interval == pytest.approx((0.0761, 0.2341), abs=1e-4)
    assert all(map(isnan, Rate(0, 0).interval))


def test_the_sign_test():
    assert sign_test(8, 1) == sign_test(1, 8) == pytest.approx(20 / 512)
    assert sign_test(0, 0) == sign_test(3, 3) == 1
