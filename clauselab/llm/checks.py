"""Hold a finished reply to what its request asked for. No server is trusted to have done so."""

import json
from dataclasses import replace
from typing import Any

from clauselab.llm.interface import LLMError, Reply, Request
from clauselab.llm.provider import Json


def checked(reply: Reply, request: Request) -> Reply:
    """The reply with its JSON parsed and its enums respelled, or `LLMError`."""
    schemas = {tool.name: tool.schema for tool in request.tools}
    called = {call.name for call in reply.tool_calls}
    if not called <= schemas.keys():
        raise LLMError("the model called a tool that it was not given")
    if request.required_tool and request.required_tool not in called:
        raise LLMError(f"the model did not call {request.required_tool}")
    if called:
        calls = [
            replace(c, arguments=_valid(c.arguments, schemas[c.name])) for c in reply.tool_calls
        ]
        return replace(reply, tool_calls=tuple(calls))
    if not reply.text.strip():
        raise LLMError("the model's reply was empty")
    if request.schema is None:
        return reply
    try:
        data = json.loads(reply.text.strip().removeprefix("```json").strip("`"))
    except ValueError:
        raise LLMError("the model's reply was not JSON") from None
    return replace(reply, data=_valid(data, request.schema))


def _valid(value: Any, schema: Json) -> Any:
    from jsonschema import Draft202012Validator

    value = _respelled(value, schema)
    for error in Draft202012Validator(schema).iter_errors(value):
        # The validator's own message would quote the value, and so the contract.
        place = "/".join(map(str, error.absolute_schema_path))
        raise LLMError(f"the model's reply broke its schema at {place}")
    return value


def _respelled(value: Any, schema: Json) -> Any:
    """Models before Claude 5.6 may change the capitals of an enum's member. JSON's 2.0 is 2."""
    match value:
        case str():
            members = schema.get("enum", ())
            return next((m for m in members if str(m).casefold() == value.casefold()), value)
        case float() if schema.get("type") == "integer" and value.is_integer():
            return int(value)
        case list():
            return [_respelled(item, schema.get("items", {})) for item in value]
        case dict():
            properties = schema.get("properties", {})
            return {key: _respelled(item, properties.get(key, {})) for key, item in value.items()}
    return value
