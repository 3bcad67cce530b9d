"""Fixtures for data that is not in the repository. A test that needs it skips with a reason."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of third-party contracts and labels: CLAUSELAB_SHARED, or `../shared`."""
    folder = Path(os.environ.get("CLAUSELAB_SHARED", ROOT.parent / "shared"))
    if not folder.is_dir():
        pytest.skip("needs third-party contracts and labels: set CLAUSELAB_SHARED")
    return folder


@pytest.fixture(scope="session")
def cuad_path(shared):
    return shared / "cuad" / "CUADv1.json.xz"


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch, tmp_path):
    """Keep every test off the developer's keys, settings and caches, and on loopback."""
    for provider in ("ANTHROPIC", "OPENAI"):
        monkeypatch.setenv(f"{provider}_API_KEY", "")
        monkeypatch.setenv(f"{provider}_BASE_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("CLAUSELAB_SETTINGS", str(tmp_path / "settings.toml"))
    monkeypatch.setenv("CLAUSELAB_CACHE", str(tmp_path / "cache"))
