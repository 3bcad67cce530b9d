"""The logs in output/, and the notebook and the page that are made from them."""

import re

import nbformat
import pytest
from nbconvert.preprocessors import ExecutePreprocessor

from clauselab.errors import UsageError
from clauselab.experiments import analysis
from clauselab.experiments.runs.log import read_logs, report_path
from clauselab.experiments.runs.summary import all_clause_rows, one_clause_rows, question_rows
from tests.support.phases import EXAMPLES, LICENCE, ROOT, run_phase


def test_the_results_page_shows_a_saved_log_of_every_phase():
    page = (ROOT / "docs" / "experiments.md").read_text(encoding="utf-8")
    linked = re.findall(r"\.\./output/(\S+\.md)", page)
    logs = {
        p: log for p, log in read_logs(ROOT / "output").items() if report_path(p).name in linked
    }
    remedy = "run: python benchmarks/phase_results.py"
    scripts = {script.stem for script in ROOT.glob("versions/phase*.py")}
    assert {log.header.phase for log in logs.values()} == scripts, remedy
    for row in (*one_clause_rows(logs), *all_clause_rows(logs), *question_rows(logs)):
        assert " | ".join(row) in page, remedy
    assert all(report_path(path).is_file() and path.stat().st_size < 10**6 for path in logs)


def test_the_notebook_runs(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "explore.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "outputs hold contract text"
    ExecutePreprocessor(timeout=120).preprocess(notebook, {"metadata": {"path": ROOT}})
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in output.get("data", ()) for output in outputs) >= 2
    assert any("McNemar" in output.get("text", "") for output in outputs)
    assert not [output.text for output in outputs if output.get("name") == "stderr"]


@pytest.fixture
def runs(tmp_path):
    """Phase 3.1 misses the date in the second contract's preamble, and 3.3 finds it."""
    for version in ("3.1", "3.3", "3.3", "1.1"):
        run_phase(version, tmp_path, "--indices", 1, 2)
    return analysis.load_runs(tmp_path)


def test_the_scoreboard_has_a_row_for_each_run(runs):
    board = analysis.scoreboard(runs)
    assert [label[:4] for label in board.index] == ["1.1", "3.1", "3.3_", "3.3"]
    row = board.loc["3.1", ["TP", "FP", "FN", "TN", "precision", "recall", "F1"]]
    assert row.tolist() == pytest.approx([1, 0, 1, 0, 1, 0.5, 2 / 3])
    assert board.loc["1.1", "characters"] > len(LICENCE.document.text) / 2


def test_a_paired_comparison(runs):
    comparison = analysis.compare(runs["3.1"], runs["3.3"])
    assert (comparison.shared, comparison.fixed, comparison.broken) == (2, 1, 0)
    assert comparison.changes.loc[2, "first"] == "selection miss"
    with pytest.raises(UsageError, match="two runs of one clause"):
        analysis.compare(runs["1.1"], runs["3.1"])


def test_misses_show_text_only_with_the_labels(runs):
    assert analysis.misses(runs["3.1"])["gold"].to_dict() == {2: ""}
    assert "September, 2023" in analysis.misses(runs["3.1"], EXAMPLES).loc[2, "gold"]
