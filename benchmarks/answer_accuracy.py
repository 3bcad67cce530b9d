"""Score typed answers and example-based types, and rewrite their tables in the docs.

python benchmarks/answer_accuracy.py ANSWERS.json KLEISTER_FOLDER [--fast]
"""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path

from timing import publish

from clauselab.clauses.answer import ANSWERED
from clauselab.cli.shell import run
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.markdown import figure
from clauselab.experiments.out_of_fold import held_out_model
from clauselab.experiments.scoring import example_types, kleister, typed_answers
from clauselab.experiments.scoring.metrics import Prediction, score
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.recipe import Stage

READ_WHILE_WRITING_RULES = 40
"""How many of Kleister's files, in the order of its labels."""


def effect_of_rules(
    contracts: Sequence[LabelledContract], stage: Stage
) -> Iterator[tuple[str, ...]]:
    """CUAD's metrics on the answered types, before and after the rules add their quotes."""
    alone = [(c, held_out_model().find(c.document, stage)) for c in contracts]
    helped = [(c, typed_answers.answer_all(c.document, verdicts)) for c, verdicts in alone]
    for system, results in (("The model alone", alone), ("With the rules", helped)):
        scores = score(
            (contract, {name: Prediction.of(found[name]) for name in ANSWERED if name in found})
            for contract, found in results
        ).metrics()
        yield system, *map(figure, (scores.presence_f1, scores.cover_f1, scores.cover_jaccard))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path)
    parser.add_argument("kleister", type=Path)
    parser.add_argument("--fast", action="store_true")
    given = parser.parse_args()
    stage, model = Stage.BOUNDARIES if given.fast else Stage.ENCODER, held_out_model()
    about = {"stage": stage, "weights_sha256": model.digest}
    dataset, labels = open_dataset(), typed_answers.read_answers(given.answers)
    train, test = dataset.split("train"), dataset.split("test")

    on_test, on_train = (
        typed_answers.rows(list(typed_answers.mark_answers(split, labels, model, stage)))
        for split in (test, train)
    )
    rows = [(*row, other[-1]) for row, other in zip(on_test, on_train, strict=True)]
    publish("answers_cuad", (*typed_answers.HEADER, "Training split"), rows, **about)
    header = ("Quotes", "Presence F1", "Cover F1", "Jaccard")
    publish("answers_rules", header, effect_of_rules(train, stage), **about)

    files = list(kleister.read_expected(given.kleister).items())
    on_unseen, on_seen = (
        kleister.rows(list(kleister.count_files(given.kleister, dict(some), stage)))
        for some in (files[READ_WHILE_WRITING_RULES:], files[:READ_WHILE_WRITING_RULES])
    )
    fields = [(*row, other[-1]) for row, other in zip(on_unseen, on_seen, strict=True)]
    publish("answers_kleister", (*kleister.HEADER, "F1 on the first 40"), fields, **about)

    tallies = example_types.measure(train, test)
    publish("example_types", example_types.HEADER, example_types.rows(tallies))


if __name__ == "__main__":
    run(main)
