"""Time the drafting checks and the inventory on ever longer contracts, in CPU time.

python benchmarks/drafting_speed.py
"""

import time

from timing import ROOT, publish

from clauselab.contract.contract import Contract
from clauselab.documents.document import Document
from clauselab.reviews.drafting import check_drafting
from clauselab.reviews.inventory import take_inventory


def milliseconds(text: str) -> tuple[float, float]:
    document = Document(text)
    assert document.sentences  # extraction has found these before a review begins
    started = time.process_time()
    contract = Contract(document)
    check_drafting(contract)
    checked = time.process_time()
    take_inventory(contract, contract.sides())
    return 1000 * (checked - started), 1000 * (time.process_time() - checked)


def main() -> None:
    files = sorted(ROOT.glob("examples/contracts/*.txt"))
    examples = "\n\n".join(file.read_text(encoding="utf-8") for file in files)
    rows = []
    for size in (5_000, 50_000, 500_000):
        text = (examples * (size // len(examples) + 1))[:size]
        checks, inventory = sorted(milliseconds(text) for _ in range(3))[1]
        rows.append((f"{size:,}", f"{checks:.0f}", f"{inventory:.0f}"))
    publish("drafting_speed", ("Characters", "Checks, ms", "Inventory, ms"), rows)


if __name__ == "__main__":
    main()
