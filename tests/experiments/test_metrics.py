from dataclasses import astuple
from math import isnan

import pytest

from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Document
from clauselab.experiments.datasets import load_dataset
from clauselab.experiments.scoring.evaluation import score_predictions
from clauselab.experiments.scoring.metrics import (
    Prediction,
    match_officially,
    match_strictly,
    score,
)
from clauselab.extraction.labels import LabelledContract

LAW, CAP, NOISE = "Ohio law governs", "Damages stop at fees paid", "Notices go by post"


def question(gold, candidates=(), reported=(), name="Insurance", number=1):
    spans = tuple(Document(text).span(0, len(text)) for text in gold)
    contract = LabelledContract(number, "acme", Document("text"), {name: spans})
    return contract, {name: Prediction(candidates, reported)}


def metrics(*questions):
    return score(questions).metrics()


@pytest.mark.parametrize(
    ("text", "gold", "matches"),
    [
        ("OHIO law: governs.", LAW, True),
        ("and/or", "and or", True),
        ("a b", "a b c d", True),
        ("a b", "a b c d e", False),
        ("Ohio\nlaw\ngoverns", LAW, False),  # CUAD's scorer splits on the space character only.
    ],
)
def test_cuads_match(text, gold, matches):
    assert match_officially("Insurance", [text], [gold]).tolist() == [[matches]]


def test_only_parties_matches_by_containment_and_never_strictly():
    texts, gold = ["This is between Acme and a good many others"], ["Acme"]
    assert match_officially("Parties", texts, gold).all()
    assert not match_officially("Insurance", texts, gold).any()
    assert match_strictly(texts, gold) == [False]


def test_a_strict_match_takes_the_closest_span_that_is_left():
    assert match_strictly(["a b c", "a b c d e", "a b c"], ["a b c d", "a b c"]) == [
        True,
        True,
        False,
    ]


def test_aupr_of_a_curve_worked_by_hand():
    # Recall and precision go (.5, 1), (.5, .5), (1, 2/3); the middle point is raised to 2/3.
    found = metrics(question([LAW, CAP], [(CAP, 0.3), (NOISE, 0.6), (LAW, 0.9)]))
    assert found.aupr == found.strict_aupr == pytest.approx(0.5 + 0.5 * 2 / 3)
    assert found.precision_at_80 == found.precision_at_90 == pytest.approx(2 / 3)


def test_precision_is_zero_at_a_recall_that_is_never_reached():
    found = metrics(question([LAW, CAP], [(LAW, 0.9), (CAP, 0)]))
    assert (found.aupr, found.precision_at_80) == (0.5, 0)


def test_overlapping_predictions_cost_only_strict_aupr():
    found = metrics(question([LAW, CAP], [(LAW, 0.9), (f"{LAW} here", 0.8), (CAP, 0.7)]))
    assert (found.aupr, found.strict_aupr) == (1, pytest.approx(0.5 + 0.5 * 2 / 3))


def test_presence_and_cover():
    found = metrics(
        question([LAW], reported=["Ohio  law\ngoverns"]),
        question([LAW, CAP], reported=[LAW]),
        question([LAW]),
        question([], reported=[NOISE]),
        question([]),
    )
    assert (found.presence_f1, found.cover_f1) == pytest.approx((4 / 6, 2 / 5))


def test_quoting_everything_covers_but_has_a_poor_jaccard():
    found = metrics(question([LAW], reported=[CAP, LAW, NOISE]))
    assert (found.cover_f1, found.cover_jaccard) == (1, 3 / 12)


def test_only_found_counts_as_reported():
    quotes = (Quote(Document(LAW), 0, 4, 0.3),)
    assert Prediction.of(Clause(Status.UNSURE, quotes)) == Prediction([("Ohio", 0.3)], ())
    assert Prediction.of(Clause(Status.FOUND, quotes)).reported == ["Ohio"]


def test_without_gold_no_figure_has_a_meaning():
    scores = score([question([], [(NOISE, 0.9)], [NOISE])])
    assert all(isnan(x) for each in (scores.metrics(), *scores.intervals()) for x in astuple(each))


def test_the_bootstrap_draws_whole_contracts():
    def interval(numbers):
        said = [[LAW], []] * 10
        scores = score(question([LAW], (), r, number=n) for r, n in zip(said, numbers, strict=True))
        return [end.presence_f1 for end in scores.intervals()]

    assert interval([1] * 20) == pytest.approx([2 / 3, 2 / 3])
    low, high = interval(range(20))
    assert 0.4 < low < 2 / 3 < high < 0.9


@pytest.mark.parametrize(
    ("model", "aupr", "without_parties", "strict", "presence_and_cover"),
    [
        ("gpt-5.2", 0.42288, 0.286, 0.178, (0.8062, 0.6983, 0.5099)),
        ("claude-opus-4.8", 0.56127, 0.442, 0.312, (0.8389, 0.6542, 0.6391)),
    ],
)
def test_recorded_predictions_give_their_known_answers(
    cuad_path, model, aupr, without_parties, strict, presence_and_cover
):
    recorded = cuad_path.parent / "recorded" / f"{model}.json.xz"
    scores = score_predictions(recorded, load_dataset(cuad_path)).scores
    found = scores.metrics()
    assert len(scores.numbers) == 102 * 41
    assert (round(found.aupr, 5), round(found.strict_aupr, 3)) == (aupr, strict)
    assert round(scores.without("Parties").metrics().aupr, 3) == without_parties
    assert (found.precision_at_80, found.precision_at_90) == (0, 0)
    assert astuple(found)[-3:] == pytest.approx(presence_and_cover, abs=5e-5)
