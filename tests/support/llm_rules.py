"""The requests that the real APIs answer with an error, as their documentation stood in 2027-01."""

import hashlib
import json
import re

FORCED_TOOL_REJECTED = re.compile(r"claude-((sonnet|opus)-5-[56]|fable-5-[12])")
REJECTED_KEYWORDS = {
    *("oneOf", "not", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    *("minLength", "maxLength", "maxItems"),
}


class RejectedError(Exception):
    def __init__(self, message, status=400):
        super().__init__(message)
        self.status = status


def require(condition, message, status=400):
    if not condition:
        raise RejectedError(message, status)


def signature(body, turn, thinking):
    """Binds a thinking block to its own text and to everything that came before it."""
    before = [body.get("system"), body.get("tools"), body["messages"][:turn], thinking]
    return hashlib.sha256(json.dumps(before, sort_keys=True).encode()).hexdigest()


def check_message(body):
    model, messages = body["model"], body["messages"]
    config = body.get("output_config", {})
    require(not model.startswith("claude-sonnet-4-5"), f"model: {model}", 404)
    require(not body.keys() & {"temperature", "top_p", "top_k"}, "sampling parameters are gone")
    require(body.get("thinking", {}).get("type") in (None, "adaptive"), "thinking is adaptive")
    require(0 < body["max_tokens"] <= 128_000, "max_tokens is out of range")
    require(not ("effort" in config and "haiku-4-5" in model), "this model has no effort")
    forced = body.get("tool_choice", {}).get("type") in ("tool", "any")
    require(not (forced and FORCED_TOOL_REJECTED.match(model)), "tool_choice cannot be forced")
    require(messages[-1]["role"] == "user" or _paused(messages[-1]), "prefill is not supported")
    require(not ("format" in config and '"citations"' in json.dumps(messages)), "no citations")
    schemas = [tool["input_schema"] for tool in body.get("tools", ()) if tool.get("strict")]
    require(len(schemas) <= 20 or "-5-6" in model, "too many strict tools")
    if "format" in config:
        schemas.append(config["format"]["schema"])
    _check_schemas([node for schema in schemas for node in _nodes(schema)], model)
    for turn, message in enumerate(messages):
        require(message["content"], "a message is empty")
        if message["role"] == "assistant":
            _check_replay(body, turn)


def check_batch(requests):
    ids = [request["custom_id"] for request in requests]
    require(0 < len(ids) == len(set(ids)) <= 100_000, "custom_id must be unique")
    require(all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name) for name in ids), "bad custom_id")
    require(not any("stream" in request["params"] for request in requests), "no streaming")


def check_chat(body):
    require("guided_json" not in body, "guided_json was removed")
    if "response_format" in body:
        require({"name", "schema"} <= body["response_format"]["json_schema"].keys(), "bad format")
    messages = body["messages"]
    asked = [call["id"] for message in messages for call in message.get("tool_calls", ())]
    answered = [message["tool_call_id"] for message in messages if message["role"] == "tool"]
    require(asked == answered, "every tool call needs its result")


def _paused(message):
    return any(block.get("thinking") == "pause_turn" for block in _blocks(message))


def _blocks(message):
    return message["content"] if isinstance(message["content"], list) else []


def _check_replay(body, turn):
    blocks = _blocks(body["messages"][turn])
    require(blocks and blocks[0]["type"] == "thinking", "a thinking block was dropped")
    expected = signature(body, turn, blocks[0]["thinking"])
    require(blocks[0]["signature"] == expected, "an earlier turn was edited")
    following = [
        block for after in body["messages"][turn + 1 : turn + 2] for block in _blocks(after)
    ]
    asked = [block["id"] for block in blocks if block["type"] == "tool_use"]
    answered = [block["tool_use_id"] for block in following if block["type"] == "tool_result"]
    require(asked == answered, "every tool_use needs its tool_result")


def _nodes(schema):
    yield schema
    children = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    for child in [*children, *filter(None, [schema.get("items")])]:
        yield from _nodes(child)


def _check_schemas(nodes, model):
    for node in nodes:
        require(not node.keys() & REJECTED_KEYWORDS, "unsupported schema keyword")
        require(node.get("minItems", 0) <= 1, "minItems is above 1")
        require(node.get("$ref") != "#", "the schema is recursive")
        closed = node.get("additionalProperties") is False
        require(node.get("type") != "object" or closed, "an object is open")
    optional = sum(len(n.get("properties", ())) - len(n.get("required", ())) for n in nodes)
    unions = sum("anyOf" in node or isinstance(node.get("type"), list) for node in nodes)
    require("-5-6" in model or (optional <= 24 and unions <= 16), "the schema is too complex")
