"""The command line of the scripts in versions/ that answer questions."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from clauselab.cli.phase import add_output_options, add_reader_options, llm_options, positive
from clauselab.cli.shell import run
from clauselab.errors import ClauselabError
from clauselab.experiments.markdown import join, literal, table
from clauselab.experiments.project import ROOT
from clauselab.experiments.questions.contracts import corpus_folder, default_corpus
from clauselab.experiments.questions.readers import QuestionRecipe, RetrievalReader
from clauselab.experiments.questions.runner import QuestionExperiment, QuestionSet
from clauselab.experiments.questions.scoring import answers_report
from clauselab.experiments.runs.log import RunLog, report_path, write_log
from clauselab.experiments.runs.outputs import save_plans
from clauselab.experiments.runs.progress import tracked
from clauselab.experiments.runs.report import preface
from clauselab.experiments.runs.runner import choose_reader

EXAMPLE = ROOT / "examples" / "answers.json"


def main(recipe: QuestionRecipe, script: str, hypothesis: str | None) -> None:
    """Run a phase script: `main(RECIPE, __file__, __doc__)`."""
    hypothesis = (hypothesis or "").strip()
    arguments = _parser(hypothesis).parse_args()
    run(lambda: _run(Path(script).stem, hypothesis, recipe, arguments))


def _run(name: str, hypothesis: str, recipe: QuestionRecipe, given: Namespace) -> None:
    has_prompt = isinstance(recipe.reader, RetrievalReader)
    llm, notes = choose_reader(name, has_prompt, False, given.model, llm_options(given))
    data = given.data or (default_corpus() if default_corpus().is_dir() else EXAMPLE)
    if data.is_dir():
        questions = QuestionSet.from_corpus(corpus_folder(data), given.split, recipe)
    else:
        questions = QuestionSet.from_file(data, recipe)
    questions = replace(questions, contracts=questions.contracts[: given.n])
    experiment = QuestionExperiment(name, hypothesis, recipe, questions, llm, given.weights, notes)
    given.output.mkdir(parents=True, exist_ok=True)  # Fail now, before anything is paid for.
    if llm and not given.dry_run:
        print(f"Sending contract text to {llm.host}", file=sys.stderr)

    started = datetime.now(UTC)
    log = experiment.log(list(tracked(experiment.run(), len(questions.contracts))), started)
    if llm and given.dry_run:
        print(save_plans(llm.plans, log.header, given.output))
        return
    path, report = write_log(log, given.output), join(preface(log.header), answers_report(log))
    report_path(path).write_text(report + "\n", encoding="utf-8")
    print(join(report, _mistakes(log, questions) if given.diagnose else ""))
    print(f"Log: {path}\nReport: {report_path(path)}", file=sys.stderr)
    if failed := sum(bool(sample.errors) for sample in log.samples):
        raise ClauselabError(f"{failed} of {len(log.samples)} contracts had an error")


def _mistakes(log: RunLog, questions: QuestionSet) -> str:
    rows = []
    for sample, (_, _, document, _) in zip(log.samples, questions.contracts, strict=True):
        for mark in (mark for mark in sample.answers.values() if not mark.is_right):
            start, length = mark.quote or (0, 0)
            quote = literal(document.text[start : start + length])
            rows.append((sample.number, literal(mark.question), mark.gold, mark.answer, quote))
    return table(("No.", "Question", "Right answer", "Given", "Quote"), rows)


def _parser(hypothesis: str) -> ArgumentParser:
    parser = ArgumentParser(description=hypothesis, allow_abbrev=False)
    parser.add_argument(
        "data",
        nargs="?",
        type=Path,
        help="the corpus folder, or your own answers in SQuAD format "
        "(default: CLAUSELAB_SHARED, ../shared, or else examples/answers.json)",
    )
    parser.add_argument("--split", choices=("dev", "test"), default="test", help="of the corpus")
    parser.add_argument("--n", type=positive, help="the first N contracts (default: all)")
    add_reader_options(parser, "builtin")
    add_output_options(parser, "list every answer that is not right, with its quote")
    return parser
