"""Any server that speaks OpenAI's Chat Completions: OpenAI, vLLM, llama.cpp, Ollama."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

import httpx2
import openai

from clauselab.llm.endpoint import Endpoint
from clauselab.llm.interface import Request, ToolCall, Turn
from clauselab.llm.prices import TokenCounts
from clauselab.llm.provider import Json, Response, Stop, call_error, sdk_options

_STOPS = {
    "stop": Stop.DONE,
    "tool_calls": Stop.DONE,
    "length": Stop.TRUNCATED,
    "content_filter": Stop.REFUSED,
}


class OpenAIAPI:
    def __init__(self, model: str, endpoint: Endpoint, temperature: float | None) -> None:
        self._model = model
        self._endpoint = endpoint
        self._temperature = temperature
        self._completions = openai.OpenAI(**sdk_options(endpoint)).chat.completions

    def body(self, request: Request) -> Json:
        # Local servers may ignore `tool_choice` and hide the schema, so the prompt says both too.
        system = request.system
        body: dict[str, Any] = {"model": self._model, "max_tokens": request.max_tokens}
        if self._temperature is not None:
            body["temperature"] = self._temperature
        if request.tools:
            body["tools"] = [
                _function(name=tool.name, description=tool.description, parameters=tool.schema)
                for tool in request.tools
            ]
        if request.required_tool:
            body["tool_choice"] = _function(name=request.required_tool)
            system += f"\n\nAnswer by calling the {request.required_tool} tool."
        if request.schema:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "answer", "schema": request.schema},
            }
            system += f"\n\nAnswer with JSON alone, in this schema: {json.dumps(request.schema)}"
        body["messages"] = [
            {"role": "system", "content": system},
            {"role": "user", "content": request.prompt},
            *(message for turn in request.turns for message in _messages(turn)),
        ]
        return body

    def send(self, body: Json) -> Json:
        try:
            return cast(
                Json, self._completions.with_raw_response.create(**body).http_response.json()
            )
        except (openai.OpenAIError, httpx2.HTTPError, ValueError) as error:
            raise call_error(error, self._endpoint) from None

    def parse(self, response: Json) -> Response:
        choice, usage = response["choices"][0], response.get("usage")
        message, reason = choice["message"], choice["finish_reason"]
        stop = Stop.REFUSED if message.get("refusal") else _STOPS.get(reason, Stop.UNKNOWN)
        return Response(
            stop,
            _tokens(usage) if usage else None,
            message={name: value for name, value in message.items() if value not in (None, [])},
            text=message.get("content") or "",
            tool_calls=tuple(map(_tool_call, message.get("tool_calls") or ())),
            detail=message.get("refusal") or str(reason),
        )


def _function(**fields: object) -> Json:
    return {"type": "function", "function": fields}


def _messages(turn: Turn) -> Iterator[Json]:
    yield from turn.reply.messages
    for result in turn.results:
        yield {"role": "tool", "tool_call_id": result.call.id, "content": result.content}
    if turn.message:
        yield {"role": "user", "content": turn.message}


def _tokens(usage: Json) -> TokenCounts:
    read = (usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0
    return TokenCounts(int(usage["prompt_tokens"]), int(usage["completion_tokens"]), read)


def _tool_call(call: Json) -> ToolCall:
    arguments = call["function"]["arguments"]
    # Broken JSON is left to fail the schema's check, after its tokens have been counted.
    with suppress(ValueError, TypeError):
        arguments = json.loads(arguments)
    return ToolCall(call["id"], call["function"]["name"], arguments)
