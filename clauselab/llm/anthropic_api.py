"""Claude, through the Messages API and Message Batches."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

import anthropic
import httpx2

from clauselab.llm.endpoint import Endpoint
from clauselab.llm.interface import Request, ToolCall, Turn
from clauselab.llm.prices import TokenCounts
from clauselab.llm.provider import Json, Response, Stop, call_error, sdk_options

# Newer models answer a forced tool with 400, so a model that is not listed here is only asked.
_ACCEPTS_FORCED_TOOL = re.compile(
    r"""claude- (?: haiku-[45]-5                   # claude-haiku-5-5
                  | (?:sonnet|opus)-4-\d           # claude-opus-4-8
                  | (?:sonnet|opus|fable)-5        # claude-sonnet-5, but not claude-sonnet-5-6
        ) (?:-\d{8})?""",
    re.VERBOSE,
)
_WITHOUT_EFFORT = "claude-haiku-4-5"
_MOST_TOKENS_UNSTREAMED = 21_333
_STOPS = {
    "end_turn": Stop.DONE,
    "stop_sequence": Stop.DONE,
    "tool_use": Stop.DONE,
    "pause_turn": Stop.PAUSED,
    "max_tokens": Stop.TRUNCATED,
    "schema_enforcement_failed": Stop.OFF_SCHEMA,
    "model_context_window_exceeded": Stop.TOO_LONG,
    "refusal": Stop.REFUSED,
}


class AnthropicAPI:
    def __init__(self, model: str, endpoint: Endpoint) -> None:
        self._model = model
        self._endpoint = endpoint
        self._messages = anthropic.Anthropic(**sdk_options(endpoint)).messages

    def body(self, request: Request) -> Json:
        system, tool_choice, output_config = request.system, None, dict[str, Any]()
        if request.required_tool and _ACCEPTS_FORCED_TOOL.fullmatch(self._model):
            tool_choice = {"type": "tool", "name": request.required_tool}
        elif request.required_tool:
            system += f"\n\nAnswer by calling the {request.required_tool} tool."
        if not self._model.startswith(_WITHOUT_EFFORT):
            output_config["effort"] = request.effort
        if request.schema:
            output_config["format"] = {"type": "json_schema", "schema": _strict(request.schema)}
        body = {
            "model": self._model,
            "max_tokens": request.max_tokens,
            "system": system,
            "messages": [
                {"role": "user", "content": request.prompt},
                *(message for turn in request.turns for message in _messages(turn)),
            ],
            "tools": [
                {
                    "name": tool.name,
                    "description": tool.description,
                    "input_schema": _strict(tool.schema),
                    "strict": True,
                }
                for tool in request.tools
            ],
            "tool_choice": tool_choice,
            "output_config": output_config,
            # A conversation sends its past again each turn, and a cache read costs a twentieth.
            "cache_control": {"type": "ephemeral"} if request.turns else None,
            "stream": request.max_tokens > _MOST_TOKENS_UNSTREAMED,
        }
        return {name: value for name, value in body.items() if value}

    def send(self, body: Json) -> Json:
        with self._failures_restated():
            if not body.get("stream"):
                return cast(Json, self._messages.with_raw_response.create(**body).json())
            with self._messages.stream(**_unstreamed(body)) as stream:
                return stream.get_final_message().to_dict(mode="json")

    def parse(self, response: Json) -> Response:
        blocks, usage = response["content"], response["usage"]
        read = usage.get("cache_read_input_tokens") or 0
        written = usage.get("cache_creation_input_tokens") or 0
        stop = _STOPS.get(response["stop_reason"], Stop.UNKNOWN)
        detail = response["stop_reason"] if stop is Stop.UNKNOWN else response.get("stop_details")
        return Response(
            stop,
            TokenCounts(
                usage["input_tokens"] + read + written, usage["output_tokens"], read, written
            ),
            message={"role": "assistant", "content": blocks},
            text="".join(block["text"] for block in blocks if block["type"] == "text"),
            tool_calls=tuple(
                ToolCall(block["id"], block["name"], block["input"])
                for block in blocks
                if block["type"] == "tool_use"
            ),
            detail=str(detail or ""),
        )

    def submit_batch(self, bodies: Mapping[str, Json]) -> str:
        requests: Any = [{"custom_id": key, "params": _unstreamed(b)} for key, b in bodies.items()]
        with self._failures_restated():
            return self._messages.batches.create(requests=requests).id

    def batch_results(self, batch: str) -> dict[str, Json] | None:
        """Each request's result by its key, or None until the batch has ended."""
        with self._failures_restated():
            if self._messages.batches.retrieve(batch).processing_status != "ended":
                return None
            lines = self._messages.batches.results(batch)
            return {line.custom_id: line.result.to_dict(mode="json") for line in lines}

    @contextmanager
    def _failures_restated(self) -> Iterator[None]:
        try:
            yield
        except (anthropic.AnthropicError, httpx2.HTTPError, ValueError) as error:
            raise call_error(error, self._endpoint) from None


def _messages(turn: Turn) -> Iterator[Json]:
    yield from turn.reply.messages
    content: list[Json] = [
        {
            "type": "tool_result",
            "tool_use_id": result.call.id,
            "content": result.content,
            "is_error": result.is_error,
        }
        for result in turn.results
    ]
    if turn.message:
        content.append({"type": "text", "text": turn.message})
    if content:
        yield {"role": "user", "content": content}


def _strict(schema: Json) -> Json:
    return anthropic.transform_schema(dict(schema))


def _unstreamed(body: Json) -> dict[str, Any]:
    return {name: value for name, value in body.items() if name != "stream"}
