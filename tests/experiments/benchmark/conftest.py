import os

import pytest

from clauselab.cli.benchmark_flags import main
from clauselab.cli.shell import run
from tests.support.llm_server import LLMServer
from tests.support.phases import LABELS, LabelModel, Ran


class Labels(LabelModel):
    """Also answers for the sentence that warms a model up."""

    def find(self, document, stage=None):
        return super().find(document, stage) if len(document.text) > 100 else {}


@pytest.fixture(autouse=True)
def own_folder(monkeypatch, tmp_path):
    """No developer's .env, settings or trained model reaches a test."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("CLAUSELAB_BENCHMARK_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CLAUSELAB_BENCHMARK_MODEL_DIR", str(tmp_path / "model"))
    monkeypatch.setenv("CLAUSELAB_BENCHMARK_OUTPUT", str(tmp_path / "out"))
    monkeypatch.setenv("HF_ENDPOINT", "http://127.0.0.1:9")


@pytest.fixture
def benchmark(capsys, monkeypatch):
    """Run the command on the example contracts, with a stand-in for the shipped weights."""
    monkeypatch.setenv("CLAUSELAB_BENCHMARK_DATA", str(LABELS))
    monkeypatch.setattr(
        "clauselab.experiments.benchmark.local_arms.held_out_model", lambda weights: Labels()
    )

    def call(*arguments):
        status = 0
        try:
            run(lambda: main(list(map(str, arguments))))
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return call


@pytest.fixture
def server(monkeypatch):
    with LLMServer() as server:
        yield server.use(monkeypatch)
