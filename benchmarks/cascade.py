"""Measure the cascade's routing on CUAD and, given recorded answers, replay them through it.

    python benchmarks/cascade.py [CUAD.json] [--recorded FILE...] [--training-only]

No model is called. Choose `Routing`'s defaults with --training-only, which leaves the test split
unread. A recorded file is in CUAD's n-best format, and covers the test split.
"""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple, replace
from pathlib import Path

from timing import publish

from clauselab.clauses.catalogue import full_catalogue
from clauselab.clauses.clause import Status
from clauselab.cli.shell import run
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.datasets import Dataset
from clauselab.experiments.markdown import figure
from clauselab.experiments.out_of_fold import held_out_model
from clauselab.experiments.scoring.coverage import Coverage, measure_coverage
from clauselab.experiments.scoring.evaluation import Results, read_predictions, score_results
from clauselab.experiments.scoring.metrics import score
from clauselab.experiments.scoring.replay import replay
from clauselab.experiments.scoring.scorecard import COLUMNS
from clauselab.extraction.cascade.routing import Routing
from clauselab.extraction.extended import ExtendedModel
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.recipe import ClauseModel

DEFAULT = Routing()
STATUSES = ("Right", "Wrong", "Unsure")


def read(model: ClauseModel, contracts: Sequence[LabelledContract]) -> Results:
    return [(contract, model.find(contract.document)) for contract in contracts]


def shares(results: Results, routing: Routing = DEFAULT) -> list[str]:
    return list(measure_coverage(results, routing).shares.values())


def curve(training: Results) -> Iterator[tuple[str, ...]]:
    for factor in (0.5, 0.8, 1, 1.25, 1.6, 2, 3):
        characters = round(factor * DEFAULT.characters_per_clause)
        label = f"{characters:,}" + " (default)" * (factor == 1)
        yield label, *shares(training, replace(DEFAULT, characters_per_clause=characters))


def scored(label: str, results: Results) -> tuple[str, ...]:
    statuses = [
        "Unsure"
        if v.status is Status.UNSURE
        else "Right"
        if (v.status is Status.FOUND) == bool(contract.gold[name])
        else "Wrong"
        for contract, verdicts in results
        for name, v in verdicts.items()
    ]
    metrics = astuple(score_results(results).scores.metrics())
    return (
        label,
        *map(figure, metrics),
        *(f"{statuses.count(s) / len(statuses):.1%}" for s in STATUSES),
    )


def replays(test: Results, files: Sequence[Path], dataset: Dataset) -> Iterator[tuple[str, ...]]:
    yield scored("Built-in model alone", test)
    for file in files:
        name, recorded = file.name.partition(".json")[0], read_predictions(file, dataset)
        yield (
            f"{name} alone",
            *map(figure, astuple(score(recorded.items()).metrics())),
            *"–" * len(STATUSES),
        )
        quotes = {c: {n: p.candidates for n, p in said.items()} for c, said in recorded.items()}
        combined = [(c, replay(c.document, verdicts, quotes[c])) for c, verdicts in test]
        yield scored(f"Cascade, replaying {name}", combined)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, metavar="CUAD.json")
    parser.add_argument("--recorded", nargs="+", type=Path, default=[], metavar="FILE")
    parser.add_argument("--training-only", action="store_true")
    given = parser.parse_args()
    dataset, model = open_dataset(given.data), held_out_model()
    about = {"weights": model.digest, "routing": asdict(DEFAULT)}
    measures = tuple(Coverage().shares)

    training = read(model, dataset.split("train"))
    publish("cascade_curve", ("`characters_per_clause`", *measures), curve(training), **about)
    if given.training_only:
        return
    test = read(model, dataset.split("test"))
    whole = read(ExtendedModel(model, tuple(full_catalogue())), dataset.split("test"))
    rows = [("Test, CUAD's 41", *shares(test)), ("Test, whole catalogue", *shares(whole))]
    publish("cascade_routing", ("Contracts and types", *measures), rows, **about)
    if given.recorded:
        header = ("Test split", *COLUMNS, *STATUSES)
        publish("cascade_replay", header, replays(test, given.recorded, dataset), **about)


if __name__ == "__main__":
    run(main)
