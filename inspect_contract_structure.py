"""Show one contract, with its sections and its gold clauses marked."""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from clauselab.cli.shell import run
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.inspection import find_contract, marked_text, outline


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, metavar="CUAD.json", help="or other labels")
    parser.add_argument("contract", help="its number, from 1, or part of its title")
    parser.add_argument("--outline", action="store_true", help="leave out the text")
    arguments = parser.parse_intermixed_args()
    contract = find_contract(open_dataset(arguments.data), arguments.contract)
    print(outline(contract))
    if not arguments.outline:
        print(marked_text(contract, colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR")))


if __name__ == "__main__":
    run(main)
