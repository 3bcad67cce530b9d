"""Measure peak memory while `extract` writes a workbook for 100 files, and for 5,000.

    python benchmarks/folder_memory.py

The main process is measured apart from the workers, whose model would hide its growth.
"""

import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from timing import ROOT, publish

CONTRACT = ROOT / "examples" / "contracts" / "catering-agreement.txt"
MEASURED_COMMAND = """
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
from clauselab.cli.app import main
try:
    main()
finally:
    print(*(getrusage(who).ru_maxrss // 1024 for who in (RUSAGE_SELF, RUSAGE_CHILDREN)))
"""


def peaks(count: int, options: list[str]) -> list[int]:
    text = CONTRACT.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(count):
            # Each file differs, so that a cache of texts or words would show.
            Path(scratch, f"{number}.txt").write_text(f"{text}\nOrder No. {number}.\n", "utf-8")
        arguments = ["extract", scratch, "--fast", "--output", f"{scratch}/all.xlsx", *options]
        output = subprocess.check_output([sys.executable, "-c", MEASURED_COMMAND, *arguments])
    return [int(word) for word in output.split()]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--counts", type=int, nargs="+", default=[100, 5000])
    given, options = parser.parse_known_args()
    rows = [(count, *peaks(count, options)) for count in given.counts]
    publish("folder_memory", ("Files", "Main process, MB", "Largest worker, MB"), rows)


if __name__ == "__main__":
    main()
