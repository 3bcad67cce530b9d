"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def tracked(readings: Iterable[T], total: int) -> Iterable[T]:
    if not sys.stderr.isatty():
        return readings
    from rich.console import Console
    from rich.progress import track

    return track(readings, "Reading", total, console=Console(stderr=True), transient=True)
