"""What the client needs from a provider: write a request, send it, read the response."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, Protocol

from clauselab.llm.endpoint import Endpoint
from clauselab.llm.interface import LLMError, Request, ToolCall
from clauselab.llm.prices import TokenCounts

Json = Mapping[str, Any]

TIMEOUT_SECONDS = 600


class Stop(Enum):
    """Why a model stopped writing. The values are the words of an error message."""

    DONE = "finished"
    PAUSED = "kept pausing"
    TRUNCATED = "was cut short at its token limit"
    OFF_SCHEMA = "did not keep to the schema"
    TOO_LONG = "could not take in the whole request"
    REFUSED = "refused"
    UNKNOWN = "stopped for an unknown reason"


@dataclass(frozen=True)
class Response:
    stop: Stop
    tokens: TokenCounts | None
    message: Json
    text: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    detail: str = ""


class CallError(LLMError):
    """No response came. `status` is None without a connection, and 200 if it broke off."""

    def __init__(
        self, message: str, status: int | None, *, code: object = None, retry_after: str = ""
    ) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = (
            float(retry_after) if retry_after.replace(".", "", 1).isdecimal() else None
        )
        self.too_long = (
            status == 413 or code == "context_length_exceeded" or "prompt is too long" in message
        )
        self.fatal = status in (401, 402, 403, 404) or code in (
            "enforced_spend_limit_reached",
            "insufficient_quota",
        )
        passing = status is None or status >= 500 or status in (200, 408, 409, 429)
        self.transient = passing and not self.fatal


class Provider(Protocol):
    def body(self, request: Request) -> Json:
        """The JSON that goes on the wire."""

    def send(self, body: Json) -> Json:
        """Make one attempt. Return the response's JSON, or raise `CallError`."""

    def parse(self, response: Json) -> Response: ...


def sdk_options(endpoint: Endpoint) -> dict[str, Any]:
    """Arguments for either SDK's client, which leave it nothing to look up for itself."""
    import httpx2

    return {
        "base_url": endpoint.url,
        "api_key": endpoint.key or "none",
        "timeout": httpx2.Timeout(TIMEOUT_SECONDS, connect=10),
        # The SDKs would obey any retry-after, and their retries would escape the caps.
        "max_retries": 0,
        # A contract goes to the named host only: not to a redirect, nor from loopback to a proxy.
        "http_client": httpx2.Client(follow_redirects=False, trust_env=not endpoint.is_local),
    }


def call_error(error: Exception, endpoint: Endpoint) -> CallError:
    """Restate a failure from either SDK, whose exceptions have the same attributes."""
    import httpx2

    response = getattr(error, "response", None)
    if response is None:
        cause = error.__cause__ or error
        unsent = isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout)
        message = endpoint.printable(f"no reply from {endpoint.host}: {cause}")
        return CallError(message, None if unsent else 200)
    body = getattr(error, "body", None)
    said = getattr(error, "api_message", None) or (
        body.get("message", body) if isinstance(body, dict) else body
    )
    return CallError(
        endpoint.printable(f"{endpoint.host} answered {response.status_code}: {said}"),
        response.status_code,
        code=getattr(error, "error_code", None) or getattr(error, "code", None),
        retry_after=response.headers.get("retry-after", ""),
    )
