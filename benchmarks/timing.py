"""Measure whole commands, start-up included, the way a user meets them."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

CLAUSELAB = Path(sys.executable).with_name("clauselab")


@dataclass(frozen=True, order=True)
class Timing:
    seconds: float
    megabytes: float
    """The peak resident memory of the largest process."""


def measure(*command: str | Path, repeats: int = 1) -> Timing:
    """The median of several runs of a command, which must succeed."""
    return sorted(_measure_once(command) for _ in range(repeats))[repeats // 2]


def _measure_once(command: Sequence[str | Path]) -> Timing:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Timing(time.perf_counter() - started, usage.ru_maxrss / 1024)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
