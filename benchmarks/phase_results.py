"""Run every phase with no key, replace its log in output/, and rewrite the tables in the docs.

    python benchmarks/phase_results.py [CUAD.json] [--only 3.7 '4.*']

A log is replaced only by a run of the same phase, reader and contracts, so no paid run is lost.
The phases on questions need the corpus folder, at CLAUSELAB_SHARED or ../shared.
"""

import lzma
import re
import runpy
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path

from timing import ROOT, publish

from clauselab.cli.shell import run
from clauselab.errors import ClauselabError, UsageError
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.questions.contracts import corpus_folder
from clauselab.experiments.questions.readers import QuestionRecipe
from clauselab.experiments.runs import summary
from clauselab.experiments.runs.log import RunLog, read_log, read_logs, report_path, version_order
from clauselab.experiments.scoring.hits import Tally

OUTPUT, PAGE = ROOT / "output", ROOT / "docs" / "experiments.md"
LINK = re.compile(r"\.\./output/(\S+\.md)")
LARGEST_PLAIN_LOG = 950_000

# The earlier experiment's sets and figures. CUAD has 73 contracts with no Governing Law clause.
ONE_CLAUSE = ("--both", "--n", "50", "--n-absent", "73")
EARLIER_F1 = 0.970
RETRIEVAL = {"3.7": (1_086_800, 50), "3.8": (1_740_974, 48)}
"""The characters that its keywords sent, and how often a tenth of that must hold the gold."""


def rerun(script: Path, data: list[str]) -> Path:
    """Run a phase, and delete the logs that the new one supersedes."""
    print(script.name, file=sys.stderr)
    recipe = runpy.run_path(str(script))["RECIPE"]
    if isinstance(recipe, QuestionRecipe):
        arguments = [str(corpus_folder())]
    else:
        arguments = [*data, *(ONE_CLAUSE if len(recipe.clauses) == 1 else ())]
    before = set(OUTPUT.glob(f"{script.stem}_*.jsonl*"))
    command = [sys.executable, str(script), *arguments, "--model", "builtin"]
    if (ran := subprocess.run(command, capture_output=True, text=True, check=False)).returncode:
        raise ClauselabError(f"{script.name} failed: {ran.stderr.strip()}")
    [path] = set(OUTPUT.glob(f"{script.stem}_*.jsonl")) - before
    for old in (old for old in before if kind(read_log(old)) == kind(read_log(path))):
        old.unlink()
        report_path(old).unlink(missing_ok=True)
    if path.stat().st_size > LARGEST_PLAIN_LOG:
        path.with_name(f"{path.name}.xz").write_bytes(lzma.compress(path.read_bytes()))
        path.unlink()
    return report_path(path)


def kind(log: RunLog) -> tuple[str, ...]:
    return log.header.phase, log.header.model, log.header.data_sha256, log.header.selection


def targets(logs: Iterable[RunLog]) -> Iterator[tuple[str, str, str, bool]]:
    for log in (log for log in logs if log.header.model == "builtin"):
        version, tally = log.header.version, Tally.of(log.marks)
        if version == "1.1":
            measure = "1.1, Governing Law F1"
            yield measure, f"over {EARLIER_F1:.3f}", f"{tally.f1:.4f}", tally.f1 > EARLIER_F1
        if version in RETRIEVAL:
            earlier, least = RETRIEVAL[version]
            sent, most, held = summary.characters_where_present(log), earlier // 10, tally.evidence
            yield f"{version}, characters sent", f"at most {most:,}", f"{sent:,}", sent <= most
            yield f"{version}, gold sent", f"at least {least}", str(held), held.count >= least


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, metavar="CUAD.json")
    parser.add_argument("--only", nargs="+", default=["*"], metavar="PHASE")
    given = parser.parse_args()
    scripts = {script for only in given.only for script in ROOT.glob(f"versions/phase{only}_*.py")}
    if not scripts:
        raise UsageError(f"versions/ has no phase {' or '.join(given.only)}")
    if not open_dataset(given.data).is_cuad:
        raise UsageError("the published results are on the official CUAD file")
    data = [str(given.data)] if given.data else []
    listed = {rerun(script, data).name for script in sorted(scripts, key=version_order)}

    listed.update(LINK.findall(PAGE.read_text(encoding="utf-8")))
    logs = {p: log for p, log in read_logs(OUTPUT).items() if report_path(p).name in listed}
    rows = [(*row, "yes" if met else "**no**") for *row, met in targets(logs.values())]
    publish("phase_one_clause", summary.ONE_CLAUSE, summary.one_clause_rows(logs))
    publish("phase_all_clauses", summary.ALL_CLAUSES, summary.all_clause_rows(logs))
    publish("phase_questions", summary.QUESTIONS, summary.question_rows(logs))
    publish("phase_targets", ("Measure", "Target", "Measured", "Met"), rows)


if __name__ == "__main__":
    run(main)
