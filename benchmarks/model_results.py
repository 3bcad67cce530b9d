"""Write the model card's tables, from the logs of phases 4.2 and 4.4 and from out of fold."""

from collections import Counter
from dataclasses import astuple

from timing import ROOT, publish

from clauselab.clauses.answer import PARTIES
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.markdown import figure
from clauselab.experiments.runs.log import read_logs
from clauselab.experiments.scoring.evaluation import (
    Evaluation,
    builtin_results,
    score_log,
    score_results,
)
from clauselab.experiments.scoring.misses import Cause, find_misses
from clauselab.experiments.scoring.scorecard import COLUMNS
from clauselab.extraction.model.builtin import load_model
from clauselab.extraction.recipe import Stage


def figures(evaluation: Evaluation) -> dict[str, float]:
    scores, calibration = evaluation.scores, evaluation.calibration
    assert calibration
    return {
        **dict(zip(COLUMNS, astuple(scores.metrics()), strict=True)),
        "AUPR without Parties": scores.without(PARTIES).metrics().aupr,
        **calibration.measures,
    }


def main() -> None:
    dataset, weights = open_dataset(), load_model().digest
    logs = {
        log.header.version: log
        for log in read_logs(ROOT / "output").values()
        if log.header.weights_sha256 == weights and log.header.model == "builtin"
    }
    test, fast = score_log(logs["4.4"], dataset), score_log(logs["4.2"], dataset)
    held_out = builtin_results(dataset, None, Stage.ENCODER, cross_validate=True)
    training = score_results(held_out)

    columns = list(map(figures, (test, fast, training)))
    publish(
        "model_accuracy",
        ("Measure", "Test split", "With `--fast`", "Training contracts, out of fold"),
        [(name, *(figure(column[name]) for column in columns)) for name in columns[0]],
        weights=weights,
    )

    def category(name: str) -> list[object]:
        spans = sum(len(contract.gold[name]) for contract in dataset.split("test"))
        both = [evaluation.scores.only([name]).metrics() for evaluation in (test, training)]
        return [name, spans, *(figure(value) for m in both for value in (m.aupr, m.presence_f1))]

    publish(
        "model_categories",
        ("Category", "Test spans", "AUPR", "Presence F1", "AUPR, out of fold", "F1, out of fold"),
        map(category, dataset.names),
        weights=weights,
    )

    causes = Counter(miss.cause for miss in find_misses(held_out))
    spans = sum(len(gold) for contract, _ in held_out for gold in contract.gold.values())
    publish(
        "model_misses",
        ("Cause", f"Share of {spans:,} gold spans"),
        [(cause.capitalize(), f"{causes[cause] / spans:.1%}") for cause in Cause],
        weights=weights,
    )


if __name__ == "__main__":
    main()
