"""JSON Schemas in the narrow form that every provider accepts: closed, with nothing optional."""

from collections.abc import Iterable

from clauselab.llm.provider import Json


def record(**properties: Json) -> Json:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def array(items: Json, description: str) -> Json:
    return {"type": "array", "items": items, "description": description}


def string(description: str) -> Json:
    return {"type": "string", "description": description}


def choice(members: Iterable[str], description: str) -> Json:
    return {"type": "string", "enum": list(members), "description": description}
