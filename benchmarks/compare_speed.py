"""Time `clauselab compare` on pairs of 30 to 600 pages, with an edit on every page.

python benchmarks/compare_speed.py CUAD.json
"""

import random
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from timing import CLAUSELAB, measure, publish

from clauselab.experiments.cuad import open_dataset

PAGE = 3000
"""Characters."""
RUNS = ((30, True), (300, True), (600, False))
"""Pages, and whether to time answers and findings too."""


def revise(text: str) -> str:
    """Change a word on every page, move a paragraph on every tenth, and wrap the lines anew."""
    chance, pages = random.Random(0), len(text) // PAGE
    words = text.split(" ")
    for index in chance.sample([i for i, word in enumerate(words) if word.isalpha()], pages):
        words[index] = "amended"
    paragraphs = " ".join(words).split("\n\n")
    for _ in range(pages // 10):
        moved = paragraphs.pop(chance.randrange(len(paragraphs)))
        paragraphs.insert(chance.randrange(len(paragraphs)), moved)
    return "\n\n".join(paragraphs).replace(", and ", ",\nand ")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", metavar="CUAD.json", type=Path)
    contracts = open_dataset(parser.parse_args().data).split("train")
    text = "\n\n".join(contract.document.text for contract in contracts[:80])
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        old, new = Path(scratch, "old.txt"), Path(scratch, "new.txt")
        for pages, with_effects in RUNS:
            old.write_text(text[: pages * PAGE], encoding="utf-8")
            new.write_text(revise(text[: pages * PAGE]), encoding="utf-8")
            command = (CLAUSELAB, "compare", old, new)
            wording = measure(*command, "--text-only", repeats=3)
            whole = f"{measure(*command).seconds:.1f}" if with_effects else "not timed"
            a_page = f"{1000 * wording.seconds / pages:.1f}"
            rows.append((pages, f"{wording.seconds:.2f}", a_page, whole))
    header = ("Pages", "`--text-only`, s", "ms a page", "With answers and findings, s")
    publish("compare_speed", header, rows)


if __name__ == "__main__":
    main()
