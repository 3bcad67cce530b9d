"""The phase scripts from their command line, through the real SDKs, against a loopback server."""

import json
import threading

import pytest

from clauselab.experiments import datasets
from clauselab.experiments.scoring.hits import Grade
from tests.support.llm_server import KEY, Answer, LLMServer
from tests.support.phases import DISTRIBUTION, EXAMPLES, LICENCE, newest_log, run_phase

CLAUDE = ("--model", "anthropic:claude-sonnet-5-6")
NEW_YORK, WEST_VIRGINIA = (c.gold["Governing Law"][0].text for c in (LICENCE, DISTRIBUTION))
TOOL = "report_governing_law"


def read_well(call):
    quote = next((text for text in (NEW_YORK, WEST_VIRGINIA) if text in call.prompt), "")
    if call.tools:
        return Answer(tool=TOOL, arguments={"found": bool(quote), "clause_text": quote})
    return Answer(quote or "NONE.")


@pytest.fixture
def server(monkeypatch):
    with LLMServer(read_well) as server:
        yield server.use(monkeypatch)


@pytest.fixture
def as_if_cuad(monkeypatch):
    monkeypatch.setattr(datasets, "CUAD_SHA256", EXAMPLES.digest)


def outcomes(folder):
    return {sample.number: sample.mark.outcome for sample in newest_log(folder).samples}


def shared_files(folder):
    return "".join(path.read_text(encoding="utf-8") for path in folder.glob("phase*"))


@pytest.mark.usefixtures("as_if_cuad")
def test_without_a_key_the_builtin_model_reads_and_everything_says_so(tmp_path):
    ran = run_phase("2.2", tmp_path, "--both")
    assert ran.status == 0
    assert outcomes(tmp_path) == {1: Grade.VERBATIM, 2: Grade.VERBATIM, 3: Grade.REJECTED}
    log = newest_log(tmp_path)
    assert (log.header.model, log.header.recipe["reader"]["type"]) == ("builtin", "BuiltinReader")
    assert [sample.out_of_fold for sample in log.samples] == [False, True, False]
    for text in (ran.out, *(path.read_text(encoding="utf-8") for path in tmp_path.glob("phase*"))):
        assert "With no ANTHROPIC_API_KEY" in text
        assert "prompt goes unused" in text
        assert "out-of-fold" in text


def test_a_key_is_no_consent_to_send_a_private_file(server, tmp_path):
    assert "not the public CUAD" in run_phase("1.1", tmp_path).out
    assert not server.calls


@pytest.mark.usefixtures("as_if_cuad")
def test_a_key_in_dot_env_sends_cuad_to_claude(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text(f"ANTHROPIC_API_KEY={KEY}\n")
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    run_phase("1.1", tmp_path, "--model", "builtin")
    assert not server.calls
    run_phase("1.1", tmp_path)
    assert [call.body["model"] for call in server.calls] == ["claude-sonnet-5-6"] * 2


@pytest.mark.parametrize("version", ["2.1", "2.2", "3.7"])
@pytest.mark.parametrize("model", [CLAUDE, (*CLAUDE, "--batch"), ("--model", "openai:local")])
def test_a_good_reader_scores_full_marks(server, tmp_path, version, model):
    assert run_phase(version, tmp_path, "--both", *model).status == 0
    assert outcomes(tmp_path) == {1: Grade.VERBATIM, 2: Grade.VERBATIM, 3: Grade.REJECTED}
    assert [call.batched for call in server.calls] == ["--batch" in model] * 3


@pytest.mark.parametrize(("model", "choice"), [("sonnet-5-6", "auto"), ("haiku-5-5", "tool")])
def test_the_tool_is_forced_where_the_model_allows_it(server, tmp_path, model, choice):
    run_phase("2.2", tmp_path, "--n", 1, "--model", f"anthropic:claude-{model}")
    [call] = server.calls
    assert call.body.get("tool_choice", {"type": "auto"})["type"] == choice
    assert call.body["tools"][0]["strict"]


@pytest.mark.parametrize(
    "answer",
    [
        Answer(stop="refusal"),
        Answer("There is no such clause."),
        Answer("This Agree", stop="max_tokens"),
        Answer(tool=TOOL, arguments={"found": "no"}),
        Answer(tool=TOOL, arguments={"found": True, "clause_text": " "}),
        Answer(status=500),
    ],
)
def test_a_bad_reply_is_an_error_and_never_absent(server, tmp_path, answer):
    server.respond = lambda call: answer
    ran = run_phase("2.2", tmp_path, "--absent", *CLAUDE)
    assert (ran.status, outcomes(tmp_path)) == (1, {3: Grade.ERROR})
    assert "Hallucinated" not in ran.out
    assert ran.err.endswith("error: 1 of 1 contracts had an error\n")


def test_an_invented_quote_is_a_hallucination_and_stays_private(server, tmp_path):
    invented = "This Agreement is governed by Oregon law."
    server.respond = lambda call: Answer(invented)
    assert "1/1 (100%)" in run_phase("2.1", tmp_path, "--absent", *CLAUDE).out
    assert outcomes(tmp_path) == {3: Grade.HALLUCINATED}
    [private] = tmp_path.glob("private/*.jsonl")
    assert json.loads(private.read_text())["unlocated"] == [invented]
    assert (private.parent / ".gitignore").read_text() == "*\n"
    assert "Oregon" not in shared_files(tmp_path)


def test_logs_hold_no_text_key_or_path(server, tmp_path):
    run_phase("2.2", tmp_path, "--both", "--diagnose", *CLAUDE)
    for secret in ("New York", "Quillmere", KEY, str(tmp_path), "labels.json"):
        assert secret not in shared_files(tmp_path)


def test_a_second_run_pays_nothing_and_overwrites_nothing(server, tmp_path):
    run_phase("1.1", tmp_path, *CLAUDE)
    first = newest_log(tmp_path)
    assert "this run paid $0.00" in run_phase("1.1", tmp_path, *CLAUDE).out
    assert len(server.calls) == 2
    assert len(list(tmp_path.glob("phase*"))) == 4
    assert newest_log(tmp_path).usage == first.usage


def test_a_cap_stops_the_run_with_a_log_and_the_next_run_resumes(server, tmp_path):
    ran = run_phase("2.2", tmp_path, "--max-requests", 1, "--concurrency", 1, *CLAUDE)
    assert (ran.status, outcomes(tmp_path)) == (1, {1: Grade.VERBATIM, 2: Grade.ERROR})
    assert "The run stopped" in newest_log(tmp_path).header.notes[-1]
    assert run_phase("2.2", tmp_path, *CLAUDE).status == 0
    assert len(server.calls) == 2


def test_calls_are_made_at_once(server, tmp_path):
    everyone = threading.Barrier(3, timeout=20)
    server.respond = lambda call: (everyone.wait(), read_well(call))[1]
    assert run_phase("2.2", tmp_path, "--both", *CLAUDE).status == 0


def test_prices(server, tmp_path):
    model = ("--model", "anthropic:claude-sonnet-5-6", "--n", 1, "--show-usage")
    assert "Tokens in" in run_phase("1.1", tmp_path, *model).out
    usage = newest_log(tmp_path).usage
    assert usage.cost == pytest.approx((2 * usage.input_tokens + 10 * usage.output_tokens) / 1e6)
    run_phase("1.1", tmp_path, *model, "--input-price-per-1m", 1e6, "--output-price-per-1m", 0)
    assert newest_log(tmp_path).usage.cost == pytest.approx(usage.input_tokens)
    ran = run_phase("1.1", tmp_path, "--model", "openai:unheard-of", "--show-usage")
    assert "Cost: unpriced" in ran.out
    assert "$" not in ran.out


def test_a_dry_run_writes_the_exact_requests_and_sends_nothing(server, tmp_path):
    ran = run_phase("2.2", tmp_path, "--dry-run")
    assert "2 requests" in ran.out
    assert "Estimate:" in ran.out
    assert not server.calls
    assert not shared_files(tmp_path)
    [written] = tmp_path.glob("private/*.jsonl")
    run_phase("2.2", tmp_path, "--concurrency", 1, *CLAUDE)
    sent = [call.body for call in server.calls]
    assert list(map(json.loads, written.read_text().splitlines())) == sent


def test_diagnose_shows_what_the_selector_weighed(tmp_path):
    lines = run_phase("3.1", tmp_path, "--indices", 1, 2, "--diagnose").out.splitlines()
    rows = [[cell.strip() for cell in line.split("|")[1:5]] for line in lines]
    assert ["2", "sent", "holds", "heading"] in rows
    assert ["4", "", "", "keyword"] in rows
    assert "## Contract 2, `distribution-agreement`: selection miss" in lines


@pytest.mark.parametrize(
    ("arguments", "numbers"),
    [
        ((), [1, 2]),
        (("--n", 1), [1]),
        (("--absent",), [3]),
        (("--both", "--n", 1), [1, 3]),
        (("--indices", 3, 1, 3), [3, 1]),
        (("--both", "--split", "train"), [1, 2]),
        (("--both", "--split", "test"), [3]),
    ],
)
@pytest.mark.usefixtures("as_if_cuad")
def test_which_contracts_run(tmp_path, arguments, numbers):
    run_phase("1.1", tmp_path, *arguments)
    assert list(outcomes(tmp_path)) == numbers


def test_an_all_clause_phase_reports_cuads_metrics(tmp_path):
    assert "3 contracts, 123 questions." in run_phase("4.1", tmp_path).out
    assert newest_log(tmp_path).header.figures["presence_f1"] == 1


@pytest.mark.parametrize(
    ("version", "arguments", "cause"),
    [
        ("1.1", ("--indices", 0), "no contract 0: they run from 1 to 3"),
        ("1.1", ("--indices", 1, "--absent"), "--indices names the contracts"),
        ("1.1", ("--n", 0), "not a whole number from 1 up"),
        ("1.1", ("--split", "test"), "only the official CUAD file"),
        ("1.1", ("--model", "claude"), "unknown model"),
        ("1.1", CLAUDE, "needs ANTHROPIC_API_KEY"),
        ("3.9", ("--absent",), "no contract without Expiration Date"),
        ("4.1", ("--absent",), "for phases with one clause"),
        ("4.1", ("--dry-run",), "makes no requests"),
        ("4.1", CLAUDE, "has no prompt"),
    ],
)
def test_a_wrong_call_names_its_cause(tmp_path, version, arguments, cause):
    ran = run_phase(version, tmp_path, *arguments)
    assert ran.status == 2
    assert cause in ran.err.splitlines()[-1]
    assert not shared_files(tmp_path)
