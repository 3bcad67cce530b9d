"""A review's progress, for other programs to follow."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TextIO

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Event:
    name: str
    """One of "started", "stage", "finding", "finished" and "failed"."""
    source: str
    data: Mapping[str, Any] = field(default_factory=dict)

    def to_record(self) -> dict[str, Any]:
        return {"format": FORMAT_VERSION, "event": self.name, "source": self.source, **self.data}


Emit = Callable[[Event], None]


def ignore(event: Event) -> None:
    """Where events go when nobody listens."""


def jsonl(stream: TextIO) -> Emit:
    """Write each event at once, as one whole line, whichever thread it comes from."""
    lock = Lock()

    def emit(event: Event) -> None:
        with lock:
            stream.write(json.dumps(event.to_record()) + "\n")
            stream.flush()

    return emit
