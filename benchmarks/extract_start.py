"""Time one contract from cold against importing NumPy and SciPy, and one-line texts up to 5 MB.

python benchmarks/extract_start.py
"""

import compileall
import sys
import tempfile
from pathlib import Path

from timing import CLAUSELAB, ROOT, measure, publish

CONTRACT = ROOT / "examples" / "contracts" / "software-licence.txt"
REPEATS = 7


def cold_start() -> None:
    imports = measure(sys.executable, "-c", "import numpy, scipy.sparse", repeats=REPEATS)
    timings = {"import numpy, scipy.sparse": imports}
    for options in ((), ("--fast",), ("--fast", "--format", "jsonl")):
        name = " ".join(["clauselab extract FILE", *options])
        timings[name] = measure(CLAUSELAB, "extract", CONTRACT, *options, repeats=REPEATS)
    rows = [
        (f"`{name}`", f"{t.seconds:.2f}", f"{t.seconds / imports.seconds:.1f}", round(t.megabytes))
        for name, t in timings.items()
    ]
    publish("extract_start", ("Command", "Seconds", "Times the imports", "Peak MB"), rows)


def growth() -> None:
    line, rows = " ".join(CONTRACT.read_text(encoding="utf-8").split()) + " ", []
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "line.txt")
        for size in (1_250_000, 2_500_000, 5_000_000):
            path.write_text(line * (size // len(line)), encoding="utf-8")
            timing = measure(CLAUSELAB, "extract", path, "--format", "jsonl")
            rows.append((size / 1e6, f"{timing.seconds:.1f}", round(timing.megabytes)))
    publish("extract_growth", ("One line of text, MB", "Seconds", "Peak MB"), rows)


if __name__ == "__main__":
    compileall.compile_dir(ROOT / "clauselab", quiet=1)  # As an installation does.
    cold_start()
    growth()
