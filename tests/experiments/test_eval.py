import json
import lzma
import sys

import pytest

from clauselab.cli.app import main
from clauselab.experiments import out_of_fold
from tests.support.phases import LABELS, LICENCE, LabelModel, Ran, newest_log, run_phase

LAW = LICENCE.gold["Governing Law"][0].text


@pytest.fixture
def evaluate(monkeypatch, capsys):
    monkeypatch.setattr(out_of_fold, "held_out_model", lambda weights: LabelModel())
    monkeypatch.setenv("CUAD_PATH", str(LABELS))

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["clauselab", "eval", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Ran(stop.value.code, *capsys.readouterr())

    return call


def as_json(evaluate, *arguments):
    return json.loads(evaluate(*arguments, "--format", "json").out, parse_constant=pytest.fail)


@pytest.fixture
def log_path(tmp_path):
    run_phase("2.2", tmp_path, "--both")
    return next(tmp_path.glob("*.jsonl"))


def test_with_no_file_it_scores_the_model(evaluate):
    assert "3 contracts, 123 questions." in evaluate().out
    data = as_json(evaluate, "--fast")
    assert data["overall"]["presence_f1"] == data["without_parties"]["presence_f1"] == 1
    assert data["categories"]["Governing Law"]["intervals"]["aupr"] == [1, 1]
    assert data["categories"]["Non-Disparagement"]["aupr"] is None


def test_cross_validation_takes_the_contracts_that_the_model_trained_on(evaluate):
    assert as_json(evaluate, "--cross-validate")["contracts"] == 1


def test_a_saved_run_scores_as_it_did(evaluate, tmp_path):
    printed = run_phase("4.1", tmp_path).out
    [path] = tmp_path.glob("*.jsonl")
    assert evaluate(path).out == evaluate("score", path).out == printed
    assert as_json(evaluate, path)["overall"].items() >= newest_log(tmp_path).header.figures.items()


def test_a_log_is_scored_from_its_offsets_and_not_from_its_marks(evaluate, log_path):
    log_path.write_text(log_path.read_text().replace("verbatim hit", "reading miss"))
    assert as_json(evaluate, log_path)["verbatim"]["hits"] == {"count": 2, "total": 2}


def test_an_unanswered_question_is_left_out(evaluate, log_path):
    log_path.write_text(log_path.read_text().replace('"status":"absent"', '"status":"unknown"'))
    data = as_json(evaluate, log_path)
    assert (data["questions"], data["unanswered"], data["verbatim"]["TN"]) == (2, 1, 0)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "not a run log"),
        (lambda text: '{"source": "a.pdf"}', "not a run log"),
        (lambda text: text[:-40], "is damaged"),
        (lambda text: text[: text.rindex('{"number"')], "holds 2 of 3 contracts"),
        (lambda text: text.replace('"format":1', '"format":2'), "has log format 2"),
        (lambda text: text.replace('"data_sha256":"', '"data_sha256":"0'), "another labelled file"),
        (lambda text: text.replace('"spans":[[', '"spans":[[9'), "is damaged"),
        (lambda text: text.replace('"sent":[[', '"sent":[[9'), "is damaged"),
    ],
)
def test_a_bad_log_gets_one_line(evaluate, log_path, damage, cause):
    log_path.write_text(damage(log_path.read_text()))
    ran = evaluate(log_path)
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert cause in ran.err


def test_an_n_best_file(evaluate, tmp_path):
    predictions = {
        "software-licence__governing law": [{"text": LAW, "probability": 0.8}],
        "catering-agreement__Governing Law": [{"text": "Venue", "probability": 0.1}],
        "catering-agreement__Insurance": [{"text": "", "probability": 1}],
    }
    path = tmp_path / "nbest.json.xz"
    path.write_bytes(lzma.compress(json.dumps(predictions).encode()))
    data = as_json(evaluate, path)
    assert data["questions"] == 4  # The licence's Insurance was left out, which says "absent".
    assert data["categories"]["Governing Law"]["presence_f1"] == pytest.approx(2 / 3)
    data = as_json(evaluate, path, "--threshold", 0.5)
    assert data["categories"]["Governing Law"]["presence_f1"] == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([], "not an n-best file"),
        ({"lease__Insurance": []}, "no such title"),
        ({"software-licence__Pets": []}, "no such category"),
        ({"software-licence__Insurance": "text"}, "must be a list"),
        ({"software-licence__Insurance": [{"text": "a", "probability": 80}]}, "0 to 1"),
    ],
)
def test_a_bad_n_best_file_gets_one_line(evaluate, tmp_path, content, cause):
    (tmp_path / "nbest.json").write_text(json.dumps(content))
    ran = evaluate(tmp_path / "nbest.json")
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert cause in ran.err


def test_options_that_would_be_ignored_are_refused(evaluate, log_path):
    assert evaluate(log_path, "--fast").status == evaluate("--threshold", 0.5).status == 2


def test_a_packed_log_scores_the_same(evaluate, log_path):
    packed = log_path.with_suffix(".jsonl.xz")
    packed.write_bytes(lzma.compress(log_path.read_bytes()))
    assert as_json(evaluate, packed) == as_json(evaluate, log_path)


def test_calibration_is_reported_where_there_are_candidates(evaluate):
    assert "Expected calibration error" in evaluate().out
    assert as_json(evaluate)["calibration"]["error"] == pytest.approx(0.1)


def test_misses_of_a_log_and_of_the_model(evaluate, tmp_path):
    def total(*arguments):
        row = evaluate("misses", *arguments).out.splitlines()[2]
        return [cell.strip() for cell in row.split("|")[1:4]]

    run_phase("3.1", tmp_path, "--indices", 1, 2)
    [path] = tmp_path.glob("*.jsonl")
    assert total(path) == ["All", "2", "1"]
    assert total("--fast")[2] == "0"
    assert evaluate("misses", path, "--fast").status == 2
