import pytest
from starlette.testclient import TestClient

from clauselab.web.app import create_app
from clauselab.web.config import Config
from clauselab.web.workbench import Workbench
from tests.web.support import Client, serving


@pytest.fixture(scope="session")
def web(tmp_path_factory):
    """One server for every test that only needs jobs to be done."""
    with serving(tmp_path_factory.mktemp("workbench")) as client:
        yield client


@pytest.fixture
def idle(request, tmp_path):
    """A workbench in this process, with no workers, so that its jobs stay queued."""
    config = Config(tmp_path / "home", workers=0, **getattr(request, "param", {}))
    with Workbench(config).running() as bench:
        yield Client(TestClient(create_app(bench), "http://localhost:8765"), config.home)
