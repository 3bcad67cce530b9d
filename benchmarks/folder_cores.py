"""Time `extract` on a folder with one job and with two, start-up included.

python benchmarks/folder_cores.py FOLDER
"""

from argparse import ArgumentParser

from timing import CLAUSELAB, measure, publish


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    given, options = parser.parse_known_args()
    command = (CLAUSELAB, "extract", given.folder, "--format", "jsonl", *options)
    timings = {jobs: measure(*command, "--jobs", str(jobs)) for jobs in (1, 2)}
    rows = [
        (jobs, f"{t.seconds:.1f}", f"{timings[1].seconds / t.seconds:.2f}", f"{t.megabytes:.0f}")
        for jobs, t in timings.items()
    ]
    publish("folder_cores", ("Jobs", "Seconds", "Times faster", "Largest process, MB"), rows)


if __name__ == "__main__":
    main()
