"""Turn what `--model` says into a model. Each SDK is imported only when it is named."""

from dataclasses import asdict
from datetime import date

from clauselab.errors import UsageError
from clauselab.llm.batches import Batches
from clauselab.llm.client import Client, LLMOptions
from clauselab.llm.endpoint import HOSTED_URLS, find_endpoint

__all__ = ["DEFAULT_MODEL", "LLMOptions", "connect"]

DEFAULT_MODEL = "anthropic:claude-sonnet-5-6"

_RETIRED = {"claude-sonnet-4-5": date(2026, 11, 30), "claude-opus-4-5": date(2027, 1, 22)}


def connect(name: str, options: LLMOptions | None = None) -> Client:
    """The model that "anthropic:NAME" or "openai:NAME" names. Nothing is sent yet."""
    options = options or LLMOptions()
    provider, _, model = name.partition(":")
    if provider not in HOSTED_URLS or not model.strip():
        raise UsageError(f"unknown model {name!r}; use builtin, anthropic:NAME or openai:NAME")
    _check(options)
    endpoint = find_endpoint(provider)
    own_server = provider == "openai" and endpoint.url != HOSTED_URLS[provider]
    if not (endpoint.key or own_server or options.dry_run):
        raise UsageError(f"{name} needs {provider.upper()}_API_KEY, in the environment or in .env")

    if provider == "openai":
        if options.batch:
            raise UsageError("--batch needs an anthropic: model")
        from clauselab.llm.openai_api import OpenAIAPI

        return Client(name, OpenAIAPI(model, endpoint, options.temperature), endpoint, options)

    for family, day in _RETIRED.items():
        if model.startswith(family) and day <= date.today():
            raise UsageError(f"{model} was retired on {day}; try {DEFAULT_MODEL}")
    from clauselab.llm.anthropic_api import AnthropicAPI

    claude = AnthropicAPI(model, endpoint)
    return Client(name, claude, endpoint, options, Batches(claude, options.cache))


def _check(options: LLMOptions) -> None:
    for name, value in asdict(options).items():
        least = 1 if name == "concurrency" else 0
        if isinstance(value, int | float) and not value >= least:  # `<` would let NaN through
            raise UsageError(f"--{name.replace('_', '-')} must be at least {least}")
