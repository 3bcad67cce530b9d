import json

import pytest

from clauselab.experiments import analysis, labelled
from clauselab.experiments.questions.contracts import all_statements
from clauselab.experiments.questions.scoring import answer_figures
from clauselab.experiments.runs.log import MarkedAnswer
from clauselab.extraction.questions.result import Says
from tests.support.command import clauselab
from tests.support.phases import ROOT, newest_log, run_phase

ANSWERS = ROOT / "examples" / "answers.json"


@pytest.mark.parametrize("version", ["6.1", "6.2", "6.3", "6.4", "6.5", "6.6", "6.7"])
def test_each_phase_logs_and_scores(tmp_path, version):
    ran = run_phase(version, tmp_path, "--diagnose", data=ANSWERS)
    assert (ran.status, "Right, of those not" in ran.out) == (0, True)
    log = newest_log(tmp_path)
    right = analysis.answers(log)["right"].mean()
    assert log.header.figures["accuracy"] == pytest.approx(right)
    assert list(analysis.question_figures({version: log}).index) == [version]
    assert analysis.all_clause_figures({version: log}).empty


def test_a_log_is_scored_again_without_its_contracts(tmp_path):
    run_phase("6.5", tmp_path, data=ANSWERS)
    [path] = tmp_path.glob("*.jsonl")
    again = json.loads(clauselab("eval", path, "--format=json").stdout)
    assert again == newest_log(tmp_path).header.figures


def test_unsure_is_never_right():
    marks = [
        MarkedAnswer("", Says.YES, Says.YES, 0.9, is_quoted=True),
        MarkedAnswer("", Says.YES, Says.YES, 0.9),
        MarkedAnswer("", Says.NO, Says.YES, 0.9),
        MarkedAnswer("", Says.SILENT, Says.UNSURE, 0.5),
    ]
    assert answer_figures(marks) == pytest.approx(
        {
            **{"accuracy": 1 / 2, "settled_accuracy": 2 / 3, "quote_accuracy": 1 / 2},
            **{"unsure": 1 / 4, "reversed": 1 / 4, "commonest_answer": 1 / 2},
            "calibration_error": 0.9 - 2 / 3,
        }
    )


def test_training_sees_no_test_contract_and_no_held_out_topic():
    test = {(each["set"], each["id"]) for each in labelled.split()["test"]}
    trained = [*labelled.records("train/*"), *labelled.records("questions/*")]
    assert not test & {(each["set"], each["id"]) for each in trained}
    asked = {wording.statement for wording in labelled.wordings("train")}
    assert not asked & labelled.held_out_statements().keys()
    assert {
        tag.lstrip("-") for r in labelled.records("*/[rtd]*-*") for tag in r.get("says", ())
    } <= (all_statements().keys())
