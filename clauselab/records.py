"""Dataclasses and named tuples as JSON records, and back."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from clauselab.errors import ClauselabError

if TYPE_CHECKING:
    from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")


def fields_of(value: Any) -> dict[str, Any]:
    """A key for each field. A part that has a `to_record` of its own is written by that."""
    names = [field.name for field in fields(value)] if is_dataclass(value) else value._fields
    return {name: _plain(getattr(value, name)) for name in names}


def from_record(kind: type[T], record: Mapping[str, Any], version: int) -> T:
    from pydantic import ValidationError

    name = kind.__name__.lower()
    if (saved := record.get("format")) != version:
        raise ClauselabError(f"this {name} has format {saved}; clauselab reads {version}")
    try:
        value: T = _adapter(kind).validate_python(record)  # type: ignore[arg-type]
    except ValidationError as error:
        raise ClauselabError(f"this {name} is damaged: {first_fault(error)}") from error
    return value


@cache
def _adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def first_fault(error: "ValidationError") -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc'])) or 'a line'}: {fault['msg']}"


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, str | int | float | None):
        return value
    if hasattr(value, "to_record"):
        return value.to_record()
    if is_dataclass(value) or hasattr(value, "_fields"):
        return fields_of(value)
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return list(map(_plain, value))
