"""Time a phase of 50 contracts: with no key, and against a loopback server with fixed latency.

python benchmarks/phase_speed.py CUAD.json
"""

import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from timing import measure, print_table

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT))

from tests.support.llm_server import Answer, LLMServer  # noqa: E402


def seconds(version: str, *arguments: str) -> float:
    """One run from cold, with an empty reply cache."""
    [script] = ROOT.glob(f"versions/phase{version}_*.py")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CLAUSELAB_CACHE"] = scratch
        return measure(sys.executable, script, *arguments, "--output", scratch).seconds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", metavar="CUAD.json")
    parser.add_argument("--n", default="50")
    parser.add_argument("--latency", type=float, default=3.0, help="seconds a call")
    given = parser.parse_args()
    common = (given.data, "--n", given.n)
    rows = [
        (f"Phase {version}, no key", f"{seconds(version, *common, '--model', 'builtin'):.1f}", "")
        for version in ("1.1", "2.2", "3.8")
    ]
    with LLMServer(lambda call: Answer("NONE"), given.latency) as server:
        os.environ.update(server.environment)
        in_sequence, at_once = (
            seconds("2.1", *common, "--concurrency", "1"),
            seconds("2.1", *common),
        )
    calls = f"Phase 2.1, {given.latency:g} s a call"
    rows.append((f"{calls}, in sequence", f"{in_sequence:.1f}", "1.0"))
    rows.append((f"{calls}, by default", f"{at_once:.1f}", f"{in_sequence / at_once:.1f}"))
    print_table((f"{given.n} contracts, start-up included", "Seconds", "Times faster"), rows)


if __name__ == "__main__":
    main()
