"""Run every phase with no key, replace its log in output/, and rewrite the tables in the docs.

    python benchmarks/phase_results.py [CUAD.json] [--only 3.7 4.1]

A log is replaced only by a run of the same phase, reader and contracts, so no paid run is lost.
"""

import re
import runpy
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

from clauselab.cli.shell import run
from clauselab.errors import ClauselabError
from clauselab.experiments.datasets import CUAD_SHA256
from clauselab.experiments.project import ROOT
from clauselab.experiments.runlog import RunLog, read_logs, version_order
from clauselab.experiments.summary import results_tables

OUTPUT, PAGE = ROOT / "output", ROOT / "docs" / "experiments.md"
TABLES = re.compile(r"(?<=<!-- results -->\n).*?(?=<!-- end of results -->)", re.DOTALL)
LINK = re.compile(r"\.\./output/(\S+)\.md")
# The earlier experiment's sets: CUAD has exactly 73 contracts without a Governing Law clause.
ONE_CLAUSE = ("--both", "--n", "50", "--n-absent", "73")


def rerun(script: Path, data: list[str]) -> Path:
    """Run a phase, and delete the logs that the new one supersedes."""
    sets = ONE_CLAUSE if len(runpy.run_path(str(script))["RECIPE"].clauses) == 1 else ()
    before = read_logs(OUTPUT)
    command = [sys.executable, str(script), *data, *sets, "--model", "builtin"]
    if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode:
        raise ClauselabError(f"{script.name} failed")
    [(path, log)] = [(p, log) for p, log in read_logs(OUTPUT).items() if p not in before]
    if log.header.data_sha256 != CUAD_SHA256:
        raise ClauselabError("the published results are on the official CUAD file")
    for old in (old for old, other in before.items() if kind(other) == kind(log)):
        old.unlink()
        old.with_suffix(".md").unlink(missing_ok=True)
    return path


def kind(log: RunLog) -> tuple[str, ...]:
    return log.header.phase, log.header.model, log.header.data_sha256, log.header.selection


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", metavar="CUAD.json")
    parser.add_argument("--only", nargs="+", default=["*"], metavar="PHASE")
    arguments = parser.parse_args()
    scripts = {s for only in arguments.only for s in ROOT.glob(f"versions/phase{only}_*.py")}
    data = [arguments.data] if arguments.data else []
    listed = {rerun(script, data).stem for script in sorted(scripts, key=version_order)}
    page = PAGE.read_text(encoding="utf-8")
    listed.update(LINK.findall(page))
    tables = results_tables({p: log for p, log in read_logs(OUTPUT).items() if p.stem in listed})
    PAGE.write_text(TABLES.sub(lambda _: f"{tables}\n", page), encoding="utf-8")
    print(tables)


if __name__ == "__main__":
    run(main)
