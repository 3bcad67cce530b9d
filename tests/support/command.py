"""Run the installed `clauselab` command as a user would."""

import json
import subprocess
import sys
from pathlib import Path

CLAUSELAB = Path(sys.executable).with_name("clauselab")
CONTRACT = """SUPPLY AGREEMENT

This Supply Agreement is made on March 3, 2021 between Orrin Mills Ltd. (the “Supplier”) and
Pell Bakeries, Inc. (the “Buyer”).

1. Supply. The Supplier shall deliver flour 🌾 to the Buyer every week.

2. Governing Law. This Agreement shall be governed by the laws of the State of {law}.
"""


def clauselab(*arguments, **options):
    command = [CLAUSELAB, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def write_contract(path, law="Utah"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(CONTRACT.format(law=law), encoding="utf-8")
    return path
