"""A library change must not alter what an old phase sends.

After a change that is meant to, pin the requests again and review the diff:

    python -m tests.experiments.test_frozen
"""

import hashlib
import json
import re
import tempfile
from pathlib import Path

import pytest

from clauselab.experiments.runs.log import version_order
from tests.support.phases import ROOT, run_phase

PINS = Path(__file__).with_name("frozen_requests.json")
SCRIPTS = sorted(ROOT.glob("versions/phase[1235].*.py"), key=version_order)
VERSIONS = ["{}.{}".format(*version_order(script)) for script in SCRIPTS]
EXCERPT = re.compile(r"<contract-\w+>\n(.*?)\n</contract-", re.DOTALL)


def requests_of(version, folder):
    """The hash of each exact request body, and the ends of its excerpts to make a diff readable."""
    assert run_phase(version, folder, "--indices", 1, 2, 3, "--dry-run").status == 0
    [written] = folder.glob("private/*.jsonl")
    return [
        {
            "sha256": hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest(),
            "excerpts": [
                f"{len(text)}: {text[:30]} … {text[-30:]}"
                for text in EXCERPT.findall(body["messages"][0]["content"])
            ],
        }
        for body in map(json.loads, written.read_text().splitlines())
    ]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_phase_sends_what_it_always_sent(version, tmp_path):
    requests = requests_of(version, tmp_path)
    assert requests
    assert requests == json.loads(PINS.read_text(encoding="utf-8"))[version], __doc__


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        pins = {version: requests_of(version, Path(scratch, version)) for version in VERSIONS}
    PINS.write_text(json.dumps(pins, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
