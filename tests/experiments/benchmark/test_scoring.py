import numpy as np
import pandas as pd
import pytest

from clauselab.clauses.catalogue import ClauseType
from clauselab.clauses.clause import Clause, Status
from clauselab.documents.document import Document
from clauselab.experiments.benchmark import recorded
from clauselab.experiments.benchmark.advice import advise
from clauselab.experiments.benchmark.arm import HERE, Arm, Profile, run_arm
from clauselab.experiments.benchmark.comparison import ArmTables
from clauselab.experiments.benchmark.costs import MOST_VOLUME, Cost, cheapest, cost_of
from clauselab.experiments.benchmark.scoring import cross_fit, mark
from clauselab.experiments.benchmark.settings import BenchmarkSettings
from clauselab.experiments.benchmark.testset import TestSet, choose_test_set
from clauselab.experiments.datasets import Dataset, load_dataset
from clauselab.experiments.markdown import dollars
from clauselab.experiments.project import ROOT
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.recipe import Reading
from clauselab.llm.interface import Usage

TEXT = Document("Terms.")
CONTRACTS = tuple(
    LabelledContract(n, str(n), TEXT, {"Pets": (TEXT.span(0, 1),) * (n % 2)}) for n in range(1, 61)
)
EXAM = TestSet(Dataset(CONTRACTS, "0"), (ClauseType("Pets", ""),), CONTRACTS, CONTRACTS)


def scores(name, chance, cost=None, threshold=None):
    """An arm whose confidence is a function of the contract's number. The odd have the clause."""

    def read(contract):
        presence = chance(contract.number)
        status = "unknown" if presence is None else "found" if presence >= 0.5 else "absent"
        return Reading({"Pets": Clause(Status(status), presence=presence)}, Usage(cost=cost)), True

    profile = Profile(name, "goes away" if cost else HERE, machine=not cost, billed=bool(cost))
    return mark(run_arm(Arm(name, profile, name, read), EXAM), EXAM, threshold)


def advice(*arm_scores, **settings):
    return "\n".join(advise(ArmTables(EXAM, BenchmarkSettings(**settings), arm_scores, {})))


def test_an_overconfident_arm_gets_a_threshold_that_suits_it():
    def chance(number):
        return 0.9 if number % 2 else 0.7

    fitted = scores("a", chance)
    assert (fitted.tally().f1, fitted.tally(own=True).f1) == (1, pytest.approx(2 / 3))
    assert scores("a", chance, threshold=0.5).tally().confusion["FP"] == 30


def test_a_folds_threshold_does_not_depend_on_its_own_labels():
    random = np.random.default_rng(0)
    chances = random.random((100, 3))
    gold, everything = chances > 0.6, np.ones((100, 3), dtype=bool)
    changed = gold.copy()
    changed[::5] = chances[::5] > 0.01
    assert cross_fit(chances, gold, everything)[0] == cross_fit(chances, changed, everything)[0]


def test_the_advice_turns_with_the_figures():
    right, poor = (lambda n: n % 2), (lambda n: n % 2 if n > 30 else 1 - n % 2)
    local_wins = advice(scores("local", right), scores("api", poor, cost=0.5))
    assert "`local` has the highest F1, 1.000" in local_wins
    assert "more than chance" in local_wins
    assert "unpriced, not free" in local_wins
    api_wins = advice(scores("local", poor), scores("api", right, cost=0.5))
    assert "`api` has the highest F1" in api_wins
    assert "choose `local`: its F1 is 0.500 below the best" in api_wins
    level = advice(scores("local", right), scores("api", right, cost=0.7), hourly_rate=0.1)
    assert "cannot tell them apart" in level
    assert "`api` at 1 to 104, and `local` at 105 or more" in level  # $73 a month against $0.70


def test_an_arm_that_answered_little_is_not_ranked():
    lucky = scores("lucky", lambda n: n % 2 if n < 10 else None)
    said = advice(lucky, scores("whole", lambda n: 1))
    assert "`lucky` left 51 of 60 questions unanswered, so it is not ranked" in said
    assert "highest" not in said


def test_local_arms_are_unpriced_without_a_rate():
    local = scores("local", lambda n: 1)
    assert cost_of(local, BenchmarkSettings()) is None
    assert cost_of(local, BenchmarkSettings(hourly_rate=2)).rent == 1460


def test_each_arm_is_cheapest_over_its_own_volumes():
    costs = {
        "api": Cost(1),
        "slow": Cost(0, machine=0.5, rent=100),
        "fast": Cost(0, machine=0.001, rent=100, training=50),
        "dear": Cost(2),
    }
    assert cheapest(costs) == [("api", 1, 99), ("slow", 100, 299), ("fast", 300, MOST_VOLUME)]


def test_the_recorded_answers_score_as_they_do_in_eval(cuad_path):
    dataset = load_dataset(cuad_path)
    assert len(choose_test_set(dataset, BenchmarkSettings()).names) == 12
    test_set = choose_test_set(dataset, settings := BenchmarkSettings(clause=dataset.names))
    arm = recorded.predictions(
        cuad_path.parent / "recorded" / "gpt-5.2.json.xz", test_set, settings
    )
    assert mark(run_arm(arm, test_set), test_set).tally(own=True).f1 == pytest.approx(
        0.8062, abs=5e-5
    )


def test_a_tiny_cost_is_not_shown_as_nothing():
    assert dollars(3.2e-7) == "$0.00000032"


def test_the_published_figures_come_from_the_saved_logs(cuad_path):
    folder, test_set = (
        ROOT / "output" / "benchmark",
        choose_test_set(load_dataset(cuad_path), BenchmarkSettings()),
    )
    arm_scores = [
        mark(recorded.saved_run(path, test_set), test_set) for path in folder.rglob("*.jsonl")
    ]
    published = pd.read_csv(folder / "comparison_arms.csv", index_col="arm")["f1"].to_dict()
    assert published == pytest.approx({s.name: s.tally().f1 for s in arm_scores}, abs=1e-5)
