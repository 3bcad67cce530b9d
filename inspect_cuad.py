"""Show what is in CUAD: structure, counts, lengths, and each category's frequency and position."""

from argparse import ArgumentParser
from pathlib import Path

from clauselab.cli.shell import run
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.inspection import overview


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, metavar="CUAD.json", help="or other labels")
    print(overview(open_dataset(parser.parse_args().data)))


if __name__ == "__main__":
    run(main)
