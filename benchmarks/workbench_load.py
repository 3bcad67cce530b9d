"""Time the workbench's pages while a 500-file job runs, and its jobs against the command line.

python benchmarks/workbench_load.py [FOLDER] [--fast]
"""

import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from timing import CLAUSELAB, ROOT, measure, publish, seconds

sys.path.append(str(ROOT))

from clauselab.batch.cores import cores
from clauselab.batch.inputs import find_inputs
from tests.web.support import VERSIONS, Client, contract, serving

SECONDS_OF_SAMPLES = 12
FILES_IN_A_RACE = 20
UPLOADS = 50


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default=ROOT / "examples" / "contracts")
    parser.add_argument("--fast", action="store_true")
    given = parser.parse_args()
    paths, fast = list(map(Path, find_inputs([given.folder]).files)), ["--fast"] * given.fast
    about = {"folder": Path(given.folder).name, "fast": given.fast}
    with (
        TemporaryDirectory() as scratch,
        serving(Path(scratch), "--jobs", str(cores()), *fast, quick=False) as web,
    ):
        races = list(_races(web, _copies(paths, FILES_IN_A_RACE), Path(scratch), fast))
        latencies = list(_latencies(web, _copies(paths, 500)))
        about |= {"uploads_at_once": UPLOADS, "uploads_lost": _uploads_lost(web)}
    publish("workbench_jobs", ("Job", "Command, s", "Workbench, s", "Ratio"), races, **about)
    header = ("While 500 files run", "Samples", "Median, ms", "95th percentile, ms")
    publish("workbench_pages", header, latencies, **about)
    print(f"{about['uploads_lost']} of {UPLOADS} uploads at once were lost")


def _copies(paths: Sequence[Path], count: int) -> dict[str, bytes]:
    chosen = enumerate(islice(cycle(paths), count))
    return {f"{number} {path.name}": path.read_bytes() for number, path in chosen}


def _races(
    web: Client, files: dict[str, bytes], scratch: Path, fast: list[str]
) -> Iterator[tuple[str, ...]]:
    """From the upload's first byte to the last event, on a server that has just started."""
    (folder := scratch / "contracts").mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    for kind, arguments, upload in (
        ("extract", [folder, "--format", "jsonl", *fast], files),
        ("review", [folder, "--format", "jsonl"], files),
        ("compare", [*VERSIONS, "--format", "json", *fast], VERSIONS),
    ):
        ours = seconds(web.run, upload, kind=kind)
        theirs = measure(CLAUSELAB, kind, *arguments).seconds
        yield f"{kind}, {len(upload)} files", *(f"{x:.2f}" for x in (theirs, ours, ours / theirs))


def _latencies(web: Client, files: dict[str, bytes]) -> Iterator[tuple[object, ...]]:
    review = web.run(dict(islice(files.items(), 1)), kind="review")
    comparison, job = web.run(VERSIONS, kind="compare"), web.start(files)
    pages = {
        "New job": "/",
        "Past jobs": "/jobs",
        "The job's table": f"/jobs/{job}?sort=Term",
        "A review": f"/jobs/{review}/files/1",
        "A comparison": f"/jobs/{comparison}",
    }
    samples, deadline = defaultdict(list), time.monotonic() + SECONDS_OF_SAMPLES
    while time.monotonic() < deadline and web.get(job).json()["state"] in ("queued", "running"):
        for name, path in pages.items():
            samples[name].append(seconds(lambda p: web.http.get(p).raise_for_status(), path))
        samples["First progress event"].append(seconds(next, web.events(job)))
        time.sleep(0.1)
    web.post(f"{job}/cancel")
    for name, times in samples.items():
        middle, slow = median(times), quantiles(times, n=20, method="inclusive")[-1]
        yield name, len(times), round(1000 * middle), round(1000 * slow)


def _uploads_lost(web: Client) -> int:
    def lost(number: int) -> bool:
        text = contract(more=f"Lot {number}.")
        return web.get(f"{web.run({'a.txt': text})}/files/1/text").content != text

    with ThreadPoolExecutor(UPLOADS) as threads:
        return sum(threads.map(lost, range(UPLOADS)))


if __name__ == "__main__":
    main()
