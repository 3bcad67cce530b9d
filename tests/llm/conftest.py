import pytest

from tests.support.llm_server import LLMServer


@pytest.fixture
def server(monkeypatch):
    with LLMServer() as server:
        yield server.use(monkeypatch)


@pytest.fixture(params=["anthropic:claude-sonnet-5-6", "openai:gpt-5.2"])
def model(request):
    return request.param
