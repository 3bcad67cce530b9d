"""Time a phase of 50 contracts: with no key, and against a loopback server with fixed latency.

python benchmarks/phase_speed.py [CUAD.json]
"""

import os
import sys
import tempfile
import time
from argparse import ArgumentParser

from timing import ROOT, measure, publish

sys.path.append(str(ROOT))

from tests.support.llm_server import Answer, LLMServer

HEADER = ("50 contracts", "Whole command, s", "Times faster", "Calls alone, s", "… times faster")


def seconds(version: str, *arguments: str) -> float:
    """One run from cold, with an empty reply cache."""
    [script] = ROOT.glob(f"versions/phase{version}_*.py")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CLAUSELAB_CACHE"] = scratch
        return measure(sys.executable, script, *arguments, "--n", "50", "--output", scratch).seconds


def against_server(latency: float, *arguments: str) -> tuple[float, float]:
    """The seconds of the whole command, and from the first request to the last reply."""
    replied = []

    def respond(call: object) -> Answer:
        replied.append(time.perf_counter())
        return Answer("NONE")

    with LLMServer(respond, latency) as server:
        os.environ.update(server.environment)
        whole = seconds("2.1", *arguments, "--model", "anthropic:claude-sonnet-5-6")
    return whole, max(replied) - min(replied) + latency


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="*", metavar="CUAD.json")
    parser.add_argument("--latency", type=float, default=1.0, help="seconds a call")
    given = parser.parse_args()
    keyless = {v: seconds(v, *given.data, "--model", "builtin") for v in ("2.2", "3.8")}
    served = {
        "in sequence": against_server(given.latency, *given.data, "--concurrency", "1"),
        "by default": against_server(given.latency, *given.data),
    }
    rows = [(f"Phase {v}, no key", f"{whole:.1f}", "–", "–", "–") for v, whole in keyless.items()]
    slow_whole, slow_calls = served["in sequence"]
    for how, (whole, calls) in served.items():
        figures = map("{:.1f}".format, (whole, slow_whole / whole, calls, slow_calls / calls))
        rows.append((f"Phase 2.1, {given.latency:g} s a call, {how}", *figures))
    publish("phase_speed", HEADER, rows)


if __name__ == "__main__":
    main()
