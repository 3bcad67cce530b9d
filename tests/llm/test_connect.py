"""Model names, options, and keys from the environment and `.env`."""

import os
import subprocess
import sys

import pytest

from clauselab.errors import UsageError
from clauselab.llm.connect import DEFAULT_MODEL, LLMOptions, connect
from clauselab.llm.endpoint import find_endpoint, has_key
from clauselab.llm.interface import Request
from tests.support.llm_server import KEY


@pytest.fixture
def dotenv(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    return tmp_path / ".env"


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("claude-sonnet-5-6", {}, "anthropic:NAME"),
        ("openai:", {}, "openai:NAME"),
        ("anthropic:claude-sonnet-4-5-20250929", {}, "retired on 2026-11-30"),
        ("openai:small", {"batch": True}, "--batch"),
        (DEFAULT_MODEL, {"max_cost": float("nan")}, "--max-cost"),
        (DEFAULT_MODEL, {"input_price_per_1m": -1}, "--input-price-per-1m"),
        (DEFAULT_MODEL, {"concurrency": 0}, "--concurrency"),
    ],
)
def test_a_wrong_call_names_its_cause(server, name, options, cause):
    with pytest.raises(UsageError, match=cause):
        connect(name, LLMOptions(**options))


def test_claude_needs_a_key_and_a_server_of_ones_own_does_not():
    assert connect("openai:llama3:8b").name == "openai:llama3:8b"
    with pytest.raises(UsageError, match="needs ANTHROPIC_API_KEY"):
        connect(DEFAULT_MODEL)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "line", ["ANTHROPIC_API_KEY={}", '# Clé\r\nexport ANTHROPIC_API_KEY = "{} " # mine\r\n']
)
def test_a_key_is_read_from_dotenv_and_kept_out_of_the_environment(dotenv, line, encoding):
    assert not has_key("anthropic")
    dotenv.write_text(line.format(KEY), encoding=encoding)
    assert connect(DEFAULT_MODEL).complete(Request("", "Hello")).text == "ok"
    assert "ANTHROPIC_API_KEY" not in os.environ
    assert KEY not in repr(find_endpoint("anthropic"))


def test_an_empty_variable_turns_the_key_off(dotenv, monkeypatch):
    dotenv.write_text(f"ANTHROPIC_API_KEY={KEY}")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "")
    assert not has_key("anthropic")


def test_dotenv_cannot_redirect_a_key_from_the_environment(server, dotenv, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.delenv("ANTHROPIC_BASE_URL")
    dotenv.write_text(f"ANTHROPIC_BASE_URL={server.url}")
    with pytest.raises(UsageError, match="set both in the same place"):
        find_endpoint("anthropic")


def test_dotenv_cannot_copy_a_secret_from_the_environment(dotenv):
    dotenv.write_text("ANTHROPIC_API_KEY=${OPENAI_API_KEY}")
    assert find_endpoint("anthropic").key == "${OPENAI_API_KEY}"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"ANTHROPIC_API_KEY=secret" + bytes(range(256)), "cannot be read"),
        ("ANTHROPIC_API_KEY=“secret”".encode(), "copy it again"),
    ],
)
def test_a_damaged_key_is_named_but_not_shown(dotenv, content, cause):
    dotenv.write_bytes(content)
    with pytest.raises(UsageError, match=cause) as failure:
        find_endpoint("anthropic")
    assert "secret" not in str(failure.value)


@pytest.mark.parametrize(
    "line", ["{}: {}", "{}:{}", "set {}={}", '$env:{}="{}"', '{}="{}', "{} {}", '"{}"="{}"']
)
def test_a_mistyped_address_is_never_skipped(dotenv, monkeypatch, line):
    monkeypatch.delenv("OPENAI_BASE_URL")
    dotenv.write_text(line.format("OPENAI_BASE_URL", "http://127.0.0.1:9"))
    with pytest.raises(UsageError, match="write OPENAI_BASE_URL on a line of its own"):
        find_endpoint("openai")


def test_dotenv_may_hold_comments_other_programs_lines_and_lower_case(dotenv):
    dotenv.write_text(f"# OPENAI_BASE_URL=x\nnot ours\nanthropic_api_key={KEY}")
    assert find_endpoint("anthropic").key == KEY


def test_a_virtual_environment_called_dotenv_is_no_fault(dotenv):
    dotenv.mkdir()
    assert not has_key("anthropic")


@pytest.mark.parametrize("url", ["localhost:11434", "http://localhost:port", "http://[::1"])
def test_a_base_url_must_be_an_address(monkeypatch, url):
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    with pytest.raises(UsageError, match="OPENAI_BASE_URL"):
        find_endpoint("openai")


def test_importing_the_layer_loads_no_sdk():
    heavy = "{'anthropic', 'openai', 'genai_prices', 'jsonschema', 'pydantic', 'httpx2'}"
    code = f"import sys, clauselab.llm.connect; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
