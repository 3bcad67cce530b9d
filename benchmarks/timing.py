"""Measure whole commands, start-up included, the way a user meets them."""

import io
import json
import os
import platform
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from datetime import date
from pathlib import Path

CLAUSELAB = Path(sys.executable).with_name("clauselab")
ROOT = Path(__file__).resolve().parent.parent
RESULTS = ROOT / "benchmarks" / "results"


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


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    """How long one call in this process takes."""
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def publish(
    name: str, header: Sequence[str], rows: Iterable[Sequence[object]], **about: object
) -> None:
    """Print a table, save it as results/NAME.json, and put it wherever the docs mark its place.

    The marks are the lines `<!-- NAME -->` and `<!-- end of NAME -->`.
    """
    rows = list(rows)
    machine = {"cores": os.cpu_count(), "load": os.getloadavg()[0], "system": platform.machine()}
    record = {"format": 1, "date": str(date.today()), **machine, **about}
    record["rows"] = [dict(zip(header, row, strict=True)) for row in rows]
    RESULTS.mkdir(exist_ok=True)
    (RESULTS / f"{name}.json").write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
    with redirect_stdout(io.StringIO()) as table:
        print_table(header, rows)
    print(table.getvalue(), end="")
    place = re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end of {name} -->)", re.DOTALL)
    for page in ROOT.glob("docs/*.md"):
        if place.search(text := page.read_text(encoding="utf-8")):
            page.write_text(place.sub(lambda _: table.getvalue(), text), encoding="utf-8")
