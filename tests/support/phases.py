"""Run phase scripts in this process, with a stand-in for the shipped weights."""

import runpy
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.experiments.datasets import load_dataset
from clauselab.experiments.runs.log import read_logs

ROOT = Path(__file__).parents[2]
LABELS = ROOT / "examples" / "labels.json"
EXAMPLES = load_dataset(LABELS)
LICENCE, DISTRIBUTION, CATERING = EXAMPLES.contracts


class LabelModel:
    """Finds the example contracts' gold, then offers every fifth sentence with less confidence.

    It tests plumbing, and yields no accuracy figure.
    """

    digest, folder, learned = "0" * 64, Path(), ()
    names = tuple(clause.name for clause in cuad_catalogue())

    def trained_on(self, document):
        return document.text == DISTRIBUTION.document.text

    def find(self, document, stage=None):
        [contract] = [c for c in EXAMPLES.contracts if c.document.text == document.text]
        others = tuple(Quote(document, s.start, s.end, 0.01) for s in document.sentences[4::5])
        verdicts = {}
        for name, gold in contract.gold.items():
            spans = tuple(Quote(document, span.start, span.end, 0.9) for span in gold)
            verdicts[name] = Clause(Status.FOUND if gold else Status.ABSENT, spans, spans + others)
        return verdicts


@dataclass(frozen=True)
class Ran:
    status: int
    out: str
    err: str


def run_script(path, *arguments):
    out, err, status = StringIO(), StringIO(), 0
    with (
        patch.object(sys, "argv", [str(path), *map(str, arguments)]),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            runpy.run_path(str(path), run_name="__main__")
        except SystemExit as stop:
            status = stop.code
    return Ran(status, out.getvalue(), err.getvalue())


def run_phase(version, output, *arguments, data=LABELS):
    [script] = ROOT.glob(f"versions/phase{version}_*.py")
    with patch("clauselab.experiments.runs.runner.held_out_model", lambda weights: LabelModel()):
        return run_script(script, data, "--output", output, *arguments)


def newest_log(folder):
    return list(read_logs(folder).values())[-1]
