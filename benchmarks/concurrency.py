"""Time 50 calls through each real SDK to a loopback server with fixed latency.

python benchmarks/concurrency.py [--latency SECONDS]
"""

import os
import sys
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path

from timing import ROOT, publish

from clauselab.llm.connect import DEFAULT_MODEL, LLMOptions, connect
from clauselab.llm.interface import Request

sys.path.append(str(ROOT))

from tests.support.llm_server import LLMServer

REQUESTS = [Request("", f"Question {number}") for number in range(50)]


def seconds(model: str, cache: Path, concurrency: int = LLMOptions.concurrency) -> float:
    llm = connect(model, LLMOptions(concurrency=concurrency, cache=cache))
    llm.complete(Request("", "Load whatever is imported on first use."))
    started = time.perf_counter()
    list(llm.map(llm.complete, REQUESTS))
    return time.perf_counter() - started


def row(model: str) -> tuple[str, ...]:
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        in_sequence = seconds(model, Path(first), concurrency=1)
        at_once, again = seconds(model, Path(second)), seconds(model, Path(second))
    times = (f"{time:.2f} s" for time in (in_sequence, at_once, again))
    return model.partition(":")[0], *times, f"{in_sequence / at_once:.1f}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--latency", type=float, default=0.5, help="seconds a call")
    latency = parser.parse_args().latency
    with LLMServer(latency=latency) as server:
        os.environ.update(server.environment)
        rows = [row(model) for model in (DEFAULT_MODEL, "openai:gpt-5.2")]
    header = ("SDK", "In sequence", "By default", "Again, from the cache", "Default, times faster")
    publish("concurrency", header, rows, calls=len(REQUESTS), latency=latency)


if __name__ == "__main__":
    main()
