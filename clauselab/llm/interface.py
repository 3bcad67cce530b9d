"""What a request to a language model and its reply look like, whoever the provider is."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol

from clauselab.errors import ClauselabError


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    schema: Mapping[str, Any]
    """The JSON Schema of the tool's arguments."""


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class ToolResult:
    call: ToolCall
    content: str
    is_error: bool = False


@dataclass(frozen=True)
class Turn:
    """A reply, and what was said back to it: its tools' results, or a message."""

    reply: Reply
    results: tuple[ToolResult, ...] = ()
    message: str = ""


@dataclass(frozen=True)
class Request:
    system: str
    prompt: str
    tools: tuple[Tool, ...] = ()
    required_tool: str | None = None
    """Forced where the model allows that. Either way, a reply without the call is an error."""
    max_tokens: int = 8192
    """Thinking counts towards it. A reply that is cut short is asked for again with twice that."""
    schema: Mapping[str, Any] | None = None
    """A JSON Schema that the reply's text must satisfy; `Reply.data` then holds the value."""
    effort: Literal["low", "medium", "high", "max"] = "medium"
    turns: tuple[Turn, ...] = ()
    """The conversation since `prompt`."""

    def followed_by(self, turn: Turn) -> Request:
        return replace(self, turns=(*self.turns, turn))


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    """Every token sent, whether or not the provider's prompt cache served it."""
    output_tokens: int = 0
    cost: float | None = 0.0
    """In dollars; None where the model's price is unknown."""

    def __add__(self, other: Usage) -> Usage:
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            None if self.cost is None or other.cost is None else self.cost + other.cost,
        )


@dataclass(frozen=True)
class Reply:
    text: str
    tool_calls: tuple[ToolCall, ...]
    usage: Usage
    cached: bool = False
    """True where the reply came from the on-disk cache, and was paid for by an earlier run."""
    data: Any = None
    """The checked JSON value, where the request had a schema."""
    messages: tuple[Mapping[str, Any], ...] = field(default=(), repr=False)
    """The reply as its provider wrote it. A later turn replays it unchanged, thinking included."""


class LLMError(ClauselabError):
    """A call gave no usable reply: it failed, was refused, was cut short or was malformed."""

    def __init__(self, message: str, usage: Usage | None = None) -> None:
        super().__init__(message)
        self.usage = usage or Usage()


class LimitReachedError(LLMError):
    """A cap on requests, input tokens or dollars stopped the call before it was sent."""


class InputTooLongError(LLMError):
    """The request does not fit the model's context window. Its parts might."""


class LLM(Protocol):
    """A model that may be called from several threads at once."""

    @property
    def name(self) -> str:
        """As `--model` spells it, such as "anthropic:claude-sonnet-5-6"."""

    def complete(self, request: Request) -> Reply:
        """Return a whole, well-formed reply, or raise `LLMError`."""
