"""`clauselab eval answers`, `eval nda` and `eval types`."""

from pathlib import Path
from typing import Annotated

import typer

from clauselab.cli.evaluate.options import CrossValidate, Data, Output, save
from clauselab.cli.folders import Fast
from clauselab.errors import UsageError
from clauselab.experiments.markdown import table


def answers(
    labels: Annotated[Path, typer.Argument(help="CUAD's typed answers, as JSON by title.")],
    data: Data = None,
    cross_validate: CrossValidate = False,
    fast: Fast = False,
    output: Output = None,
) -> None:
    """Score typed answers against those of CUAD's annotators."""
    from clauselab.experiments.cuad import open_dataset
    from clauselab.experiments.datasets import Split
    from clauselab.experiments.out_of_fold import held_out_model
    from clauselab.experiments.scoring import typed_answers
    from clauselab.extraction.recipe import Stage

    typed, dataset, model = typed_answers.read_answers(labels), open_dataset(data), held_out_model()
    split: Split = "train" if cross_validate else "test" if dataset.is_cuad else "all"
    stage = Stage.BOUNDARIES if fast else Stage.ENCODER
    marks = list(typed_answers.mark_answers(dataset.split(split), typed, model, stage))
    print(table(typed_answers.HEADER, typed_answers.rows(marks)))
    save(output, f"answers_{split}", marks, stage=stage, weights_sha256=model.digest)


def nda(
    folder: Annotated[Path, typer.Argument(help="Kleister-NDA's PDFs, with an expected.tsv.")],
    skip: Annotated[int, typer.Option(min=0, help="Leave out this many files at the start.")] = 0,
    fast: Fast = False,
    output: Output = None,
) -> None:
    """Score the date, jurisdiction, parties and term that `extract` gives for NDAs."""
    from clauselab.experiments.scoring import kleister
    from clauselab.extraction.model.builtin import load_model
    from clauselab.extraction.recipe import Stage

    expected = dict(list(kleister.read_expected(folder).items())[skip:])
    if not expected:
        raise UsageError(f"--skip {skip} leaves no file")
    stage = Stage.BOUNDARIES if fast else Stage.ENCODER
    counts = list(kleister.count_files(folder, expected, stage))
    print(f"{len(expected)} files", table(kleister.HEADER, kleister.rows(counts)), sep="\n\n")
    save(output, f"nda_{len(expected)}", counts, stage=stage, weights_sha256=load_model().digest)


def types(
    data: Data = None,
    output: Output = None,
) -> None:
    """Score example-based clause types, with CUAD's categories standing in for a user's."""
    from clauselab.experiments.cuad import open_dataset
    from clauselab.experiments.scoring import example_types

    dataset = open_dataset(data)
    tallies = example_types.measure(dataset.split("train"), dataset.split("test"))
    print(table(example_types.HEADER, example_types.rows(tallies)))
    save(output, "example_types", tallies)
