"""End to end against a real small model, which `transformers serve` serves on loopback.

The model is too small to be right, so these tests check what must hold of any model's replies.
"""

import importlib.util
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx2
import pytest

import clauselab
from clauselab.llm.connect import connect
from clauselab.llm.interface import LLMError, Request
from tests.support.llm_contract import CONTRACT, LAW, write_labels
from tests.support.phases import ROOT, newest_log, run_script

WEIGHTS = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODEL = f"openai:{WEIGHTS}"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address():
    if not importlib.util.find_spec("transformers"):
        pytest.skip("needs the encoder extra")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", WEIGHTS]
    command += ["--host=127.0.0.1", f"--port={port}", "--dtype=float32", "--max-model-len=1024"]
    with subprocess.Popen(command) as server:
        try:
            yield _when_ready(f"http://127.0.0.1:{port}", server)
        finally:
            server.terminate()


def _when_ready(url, server):
    deadline = time.monotonic() + 600
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx2.TransportError):
            if httpx2.get(f"{url}/health", trust_env=False).is_success:
                return url
        time.sleep(1)
    pytest.fail("the model's server did not start")


@pytest.fixture(autouse=True)
def served(address, no_real_provider, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{address}/v1")


def test_a_reply_is_counted_and_cached():
    request = Request("Answer in one sentence.", "What is the capital of France?", max_tokens=60)
    first, again = connect(MODEL).complete(request), connect(MODEL).complete(request)
    assert "Paris" in first.text
    assert first.usage.input_tokens > 10
    assert first.usage.cost is None
    assert (first.cached, again.cached, again.text) == (False, True, first.text)


def test_a_reply_that_is_cut_short_is_an_error():
    with pytest.raises(LLMError, match="cut short"):
        connect(MODEL).complete(Request("", "Tell me a long story.", max_tokens=3))


def test_a_phase_logs_only_what_the_contract_says(tmp_path):
    labels = write_labels(tmp_path / "labels.json", "Governing Law", [LAW])
    [script] = ROOT.glob("versions/phase2.1_*.py")
    ran = run_script(script, labels, "--model", MODEL, "--output", tmp_path)
    [sample] = newest_log(tmp_path).samples
    assert (ran.status, sample.errors) == (0, ())
    assert sample.usage.output_tokens > 0
    assert "unpriced" in ran.out
    assert sample.clauses["Governing Law"].spans or sample.unlocated


def test_a_reply_that_breaks_the_schema_is_never_taken_for_absent(tmp_path):
    (contract := tmp_path / "bread.txt").write_text(CONTRACT.text)
    labels = write_labels(tmp_path / "labels.json", "Governing Law", rejected=["Ohio courts."])
    [result] = clauselab.extract(contract, "Governing Law", model=MODEL, labels=labels, fast=True)
    assert "the model" in result.error
    assert result.clauses["Governing Law"].status == "unknown"
