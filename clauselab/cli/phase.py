"""The command line that every script in versions/ shares.

It uses argparse, since typer has no option that takes many values, as `--indices 26 27 43` does.
"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import fields
from pathlib import Path

from clauselab.cli.shell import run
from clauselab.errors import ClauselabError
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.markdown import join
from clauselab.experiments.project import ROOT
from clauselab.experiments.runs.diagnosis import diagnose
from clauselab.experiments.runs.log import report_path
from clauselab.experiments.runs.outputs import save_plans, save_run
from clauselab.experiments.runs.progress import tracked
from clauselab.experiments.runs.report import preface, results
from clauselab.experiments.runs.runner import Experiment, Phase
from clauselab.experiments.runs.sampling import DEFAULT_COUNT, Sampling
from clauselab.extraction.recipe import Recipe
from clauselab.llm.connect import DEFAULT_MODEL, LLMOptions


def main(recipe: Recipe, script: str, hypothesis: str | None) -> None:
    """Run a phase script: `main(RECIPE, __file__, __doc__)`."""
    phase = Phase(Path(script).stem, (hypothesis or "").strip(), recipe)
    arguments = _parser(phase).parse_args()
    run(lambda: _run(phase, arguments))


def _run(phase: Phase, given: Namespace) -> None:
    sampling = Sampling(
        indices=tuple(given.indices),
        n=given.n,
        present=not given.absent,
        absent=given.absent or given.both,
        n_absent=given.n_absent,
        split=given.split,
    )
    dataset = open_dataset(given.data)
    options = llm_options(given)
    experiment = Experiment.prepare(phase, dataset, sampling, given.model, options, given.weights)
    given.output.mkdir(parents=True, exist_ok=True)  # Fail now, before anything is paid for.
    print(preface(experiment.header()), end="\n\n", flush=True)
    llm = experiment.llm
    if llm and not given.dry_run:
        print(f"Sending contract text to {llm.host}", file=sys.stderr)

    trials = list(tracked(experiment.run(), len(experiment.contracts)))
    if llm and given.dry_run:
        print(save_plans(llm.plans, experiment.header(), given.output))
        return
    log = experiment.log(trials)
    path = save_run(log, trials, given.output)
    report = results(log, dataset, given.show_usage)
    report_path(path).write_text(join(preface(log.header), report) + "\n", encoding="utf-8")
    print(join(*(map(diagnose, trials, log.samples) if given.diagnose else ()), report))
    print(f"Log: {path}\nReport: {report_path(path)}", file=sys.stderr)
    if failed := sum(bool(sample.errors) for sample in log.samples):
        reason = f": {llm.stopped}" if llm and llm.stopped else ""
        raise ClauselabError(f"{failed} of {len(trials)} contracts had an error{reason}")


def llm_options(given: Namespace) -> LLMOptions:
    stated = {part.name: getattr(given, part.name, None) for part in fields(LLMOptions)}
    return LLMOptions(**{name: value for name, value in stated.items() if value is not None})


def _parser(phase: Phase) -> ArgumentParser:
    parser = ArgumentParser(description=phase.hypothesis, allow_abbrev=False)
    parser.add_argument(
        "data",
        nargs="?",
        type=Path,
        metavar="CUAD.json",
        help="CUAD, or your own labels in SQuAD format (default: CUAD_PATH, data/, or a download)",
    )

    default = f"{DEFAULT_COUNT}, with the clause" if len(phase.clauses) == 1 else "all"
    group = parser.add_argument_group("contracts")
    group.add_argument("--n", type=positive, help=f"the first N contracts (default: {default})")
    group.add_argument(
        "--indices",
        type=int,
        nargs="+",
        default=[],
        metavar="I",
        help="contracts by number, from 1",
    )
    sets = group.add_mutually_exclusive_group()
    sets.add_argument("--absent", action="store_true", help="contracts without the clause")
    sets.add_argument("--both", action="store_true", help="N with the clause, and N without")
    group.add_argument("--n-absent", type=positive, metavar="N", help="another N for those without")
    group.add_argument(
        "--split",
        choices=("train", "test", "all"),
        help="default: all for one clause, test for many",
    )
    add_reader_options(parser, f"{DEFAULT_MODEL} on CUAD with a key, else builtin")
    add_output_options(parser, "show every candidate section")
    parser.add_argument("--show-usage", action="store_true", help="tokens and cost by contract")
    return parser


def add_reader_options(parser: ArgumentParser, default_model: str) -> None:
    group = parser.add_argument_group("reader")
    group.add_argument(
        "--model",
        help=f"builtin, anthropic:NAME or openai:NAME (default: {default_model})",
    )
    group.add_argument("--weights", type=Path, metavar="DIR", help="other built-in weights")
    for side in ("input", "output"):
        group.add_argument(
            f"--{side}-price-per-1m",
            type=float,
            metavar="USD",
            help=f"the price of a million {side} tokens (default: from genai-prices)",
        )
    group.add_argument(
        "--max-cost",
        type=float,
        metavar="USD",
        help=f"stop at this cost (default: {LLMOptions.max_cost:g})",
    )
    group.add_argument("--max-requests", type=int, metavar="N", help="stop at this many requests")
    group.add_argument("--max-input-tokens", type=int, metavar="N", help="stop at this many tokens")
    group.add_argument(
        "--concurrency",
        type=positive,
        metavar="N",
        help=f"calls at once (default: {LLMOptions.concurrency})",
    )
    group.add_argument("--batch", action="store_true", help="send a Message Batch, at half price")


def add_output_options(parser: ArgumentParser, diagnosis: str) -> None:
    group = parser.add_argument_group("output")
    group.add_argument(
        "--output",
        type=Path,
        default=ROOT / "output",
        metavar="DIR",
        help="where the log and report go (default: output/)",
    )
    group.add_argument("--diagnose", action="store_true", help=diagnosis)
    group.add_argument(
        "--dry-run",
        action="store_true",
        help="write the requests and estimate their cost; send nothing",
    )


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)
