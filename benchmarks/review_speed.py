"""Time `clauselab review` against `clauselab extract` on the same files, start-up included.

python benchmarks/review_speed.py [CONTRACT...]
"""

import compileall
import sys
import tempfile
from pathlib import Path

from timing import CLAUSELAB, ROOT, measure, publish

EXAMPLES = ROOT / "examples" / "contracts"
NAMES = ("nda-flawed.txt", "dpa-flawed.txt", "vendor-agreement-flawed.txt")
COPIES = (10, 100)
REPEATS = 3


def row(path: Path) -> tuple[object, ...]:
    extract, review = (
        measure(CLAUSELAB, command, path, repeats=REPEATS).seconds
        for command in ("extract", "review")
    )
    size = round(path.stat().st_size / 1000)
    return path.name, size, f"{extract:.2f}", f"{review:.2f}", f"{review / extract:.2f}"


if __name__ == "__main__":
    compileall.compile_dir(ROOT / "clauselab", quiet=1)  # As an installation does.
    paths = [EXAMPLES / name for name in NAMES]
    with tempfile.TemporaryDirectory() as scratch:
        for copies in COPIES:
            paths.append(Path(scratch, f"vendor-agreement-times-{copies}.txt"))
            paths[-1].write_bytes((EXAMPLES / NAMES[-1]).read_bytes() * copies)
        rows = [row(path) for path in (*paths, *map(Path, sys.argv[1:]))]
    publish("review_speed", ("File", "kB", "extract, s", "review, s", "Ratio"), rows)
