import io
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from clauselab.experiments.benchmark.plot import draw_saved
from clauselab.experiments.benchmark.settings import BenchmarkSettings
from clauselab.experiments.runs.log import read_log
from tests.support.llm_server import KEY, Answer
from tests.support.phases import EXAMPLES, LABELS, LICENCE

LAW = ("--clause", "governing law")
ZERO_SHOT = ("--evaluate-only", "--arm", "zero-shot", "--model", "anthropic:claude-sonnet-5-6")
OUT = Path("out")


def metrics():
    return pd.read_csv(OUT / "comparison_metrics.csv")


def arms():
    return pd.read_csv(OUT / "comparison_arms.csv")


def test_quick_test_needs_no_key_and_no_torch():
    code = (
        "import clauselab.extras as extras\n"
        "extras.find_spec = lambda package: package not in extras.EXTRAS['encoder']\n"
        "from clauselab.cli.app import main; main()"
    )
    command = [sys.executable, "-c", code, "benchmark", "--quick-test", "--data", LABELS, *LAW]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "needs torch, from the encoder extra" in ran.stdout
    assert "too few contracts" in ran.stdout
    assert list(metrics()["arm"]) == ["built-in model"]
    assert metrics().loc[0, ["tp", "fp", "fn", "tn"]].sum() == 3
    assert (OUT / "comparison_plot.png").read_bytes().startswith(b"\x89PNG")
    assert "unpriced" in (OUT / "comparison_report.md").read_text()
    assert (OUT / "summary.md").read_text() == ran.stdout
    assert len(draw_saved(OUT).axes) == 4


def test_a_key_alone_sends_nothing(benchmark, server):
    ran = benchmark("--quick-test", *LAW)
    assert (ran.status, server.calls) == (0, [])
    assert ran.out.count("only when --model names one") == 2


def test_a_named_model_without_a_key_fails_but_the_other_arms_are_reported(benchmark):
    ran = benchmark("--quick-test", *LAW, "--model", "anthropic:claude-sonnet-5-6")
    assert ran.status == 1
    assert "needs ANTHROPIC_API_KEY" in ran.out
    assert list(metrics()["f1"]) == [1]


@pytest.mark.parametrize("model", ["anthropic:claude-sonnet-5-6", "openai:gpt-5.2"])
def test_zero_shot_is_priced_and_a_cached_run_is_not_timed(benchmark, server, model):
    server.respond = lambda call: Answer("YES")
    call = ("--evaluate-only", "--arm", "zero-shot", "--model", model, *LAW)
    assert benchmark(*call).status == 0
    first = arms().iloc[0]
    assert (first["recall"], first["tn"], len(server.calls)) == (1, 0, 3)
    assert min(first["cost"], first["seconds_mean"], first["input_tokens"]) > 0
    assert read_log(next(OUT.glob("*.jsonl"))).header.paid.cost == pytest.approx(
        3 * first["cost"], rel=1e-4
    )
    benchmark(*call)
    assert (len(server.calls), arms().loc[0, "cost"]) == (3, first["cost"])
    assert arms()["seconds_mean"].isna().all()


def test_a_failed_call_is_counted_and_left_out(benchmark, server):
    opening = LICENCE.document.text[:200]
    server.respond = lambda call: Answer(stop="refusal") if opening in call.prompt else Answer("NO")
    ran = benchmark(*ZERO_SHOT, *LAW)
    row = metrics().iloc[0]
    assert (ran.status, row["unanswered"], row[["tp", "fp", "fn", "tn"]].sum()) == (1, 1, 2)
    assert "left 1 of 3 questions unanswered" in ran.out


def test_an_arm_that_the_cap_stops_at_once_has_no_figures(benchmark, server):
    ran = benchmark(*ZERO_SHOT, *LAW, "--max-cost", "0")
    assert (ran.status, server.calls, metrics().loc[0, "unanswered"]) == (1, [], 3)
    assert metrics()["f1"].isna().all()


def test_the_cascade_is_an_arm(benchmark, server):
    benchmark("--evaluate-only", "--arm", "cascade", "--model", "openai:gpt-5.2", *LAW)
    assert list(metrics()["arm"]) == ["cascade gpt-5.2"]
    assert "in excerpts to 127.0.0.1" in (OUT / "summary.md").read_text()


def test_a_saved_run_gives_the_same_figures_and_holds_no_text(benchmark):
    benchmark("--evaluate-only", "--arm", "builtin")
    [log] = OUT.glob("*.jsonl")
    assert LICENCE.gold["Governing Law"][0].text[:40] not in log.read_text()
    benchmark("--evaluate-only", "--arm", "builtin", "--recorded", log)
    assert list(arms()["arm"]) == ["built-in model", "built-in model (2)"]
    assert arms()[["tp", "fp", "fn", "tn"]].nunique().max() == 1


def test_recorded_predictions_take_a_stated_cost(benchmark):
    said = [{"text": "any", "probability": 0.9}]
    Path("old.json").write_text(
        json.dumps({f"{c.title}__Governing Law": said for c in EXAMPLES.contracts[:2]})
    )
    call = ("--evaluate-only", "--arm", "none", "--recorded", "old.json", *LAW)
    assert benchmark(*call, "--recorded-cost", "old=0.25").status == 0
    assert list(arms().loc[0, ["tp", "unanswered", "cost"]]) == [2, 1, 0.25]
    assert "the names are old" in benchmark(*call, "--recorded-cost", "new=1").err


def test_a_teams_clause_name_stays_text(benchmark, server):
    server.respond = lambda call: Answer("YES")
    Path("own.csv").write_text("text,=SUM(A1) <b>$x^$|\nSome words.,yes\n")
    assert benchmark(*ZERO_SHOT, "--data", "own.csv").status == 0
    assert list(metrics()["clause_type"]) == ["'=SUM(A1) <b>$x^$|"]
    assert r"`=SUM(A1) <b>$x^$\|`" in (OUT / "comparison_report.md").read_text()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--max-samples", "0"], 2, "--max-samples '0'"),
        (["--hourly-rate", "nan"], 2, "finite"),
        (["--clause", "Governing Lwa"], 2, "did you mean 'Governing Law'"),
        (["--chunk-overlap", "24000"], 2, "at most half"),
        (["--recorded-cost", "1.62"], 2, "NAME=VALUE"),
        (["--output", LABELS], 2, "is a file"),
        (["--data", "missing.csv"], 1, "missing.csv"),
        (["--arm", "none", "--recorded", "missing.json"], 1, "no arm ran"),
    ],
)
def test_a_wrong_call_gets_one_line(benchmark, arguments, status, message):
    ran = benchmark("--evaluate-only", *arguments)
    assert (ran.status, ran.err.count("\n")) == (status, 1)
    assert message in ran.err


def test_the_defaults_are_the_documented_ones():
    settings = BenchmarkSettings()
    assert (settings.chunk_characters, settings.chunk_overlap) == (24_000, 1_000)
    assert (settings.window_tokens, settings.window_overlap, settings.epochs) == (512, 128, 3)
    assert (settings.batch_size, settings.learning_rate, settings.weight_decay) == (8, 2e-5, 0.01)


def test_settings_are_saved_beside_the_keys_and_shown_without_them(benchmark, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    Path(".env").write_text(f"# mine\nANTHROPIC_API_KEY={KEY}\n")
    given = ("--epochs", "2", *LAW, "--clause", "Insurance", "--recorded-cost", "a b=1", "--bf16")
    shown = benchmark("--show-settings", *given).out
    benchmark("--save-settings", *given, "--model", "openai:gpt-5.2")
    assert Path(".env").read_text().startswith(f"# mine\nANTHROPIC_API_KEY={KEY}\n")
    assert "gpt" not in Path(".env").read_text()
    assert benchmark("--show-settings").out == shown
    assert "ANTHROPIC_API_KEY=********\n" in shown
    assert "EPOCHS=5.0\n" in benchmark("--show-settings", "--epochs", "5").out


@pytest.mark.parametrize(
    ("line", "message"),
    [("MODEL=openai:x", "as --model"), ("EPOCH=2", "_EPOCHS?"), ("EPOCHS=two", "_EPOCHS 'two'")],
)
def test_a_wrong_entry_is_named(benchmark, line, message):
    Path(".env").write_text(f"CLAUSELAB_BENCHMARK_{line}\n")
    assert message in benchmark("--quick-test").err


def at_a_terminal(monkeypatch, typed):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)


@pytest.mark.parametrize(
    ("arguments", "typed", "trains", "scores"),
    [
        ((), "2\n\n\n\n\n\n", False, True),
        ((), "3\n\n\n", False, False),
        ((), "3\n\ny\n", True, False),
        (("--max-samples", "2"), "\n", False, True),
        (("--train-only",), "", True, False),
    ],
)
def test_training_needs_a_plain_yes(benchmark, monkeypatch, arguments, typed, trains, scores):
    started = []
    monkeypatch.setattr(
        "clauselab.experiments.benchmark.transformer.train", lambda *given: started.append(given)
    )
    at_a_terminal(monkeypatch, typed)
    assert benchmark(*arguments).status == 0
    assert (bool(started), OUT.exists()) == (trains, scores)


def test_the_menu_ticks_clause_types(benchmark, monkeypatch):
    at_a_terminal(monkeypatch, "1\nnone 8, 2 99\n2\n\n\n")
    ran = benchmark()
    assert ran.status == 0
    assert "99 is not on the list" in ran.err
    assert list(metrics()["clause_type"]) == [EXAMPLES.names[7]]


def test_a_few_right_answers_leave_a_wide_interval(benchmark):
    benchmark("--quick-test", *LAW)
    [row] = metrics().itertuples()
    least = row.tp / (row.tp + 1.96**2)
    assert (row.f1, row.f1_high) == (1, 1)
    assert row.f1_low == pytest.approx(2 * least / (1 + least), abs=1e-3)


def test_no_labels_on_the_plots_scales_overlap(benchmark):
    benchmark("--quick-test", *LAW, "--hourly-rate", "1000")
    (figure := draw_saved(OUT)).draw_without_rendering()
    scales = [axes for axes in figure.axes if axes.get_xscale() == "log"]
    assert scales
    for axes in scales:
        boxes = [label.get_window_extent() for label in axes.get_xticklabels(which="both")]
        assert all(box.count_overlaps(boxes) <= 1 for box in boxes)
