"""Score recordings of hosted models on CUAD's test split.

python benchmarks/recorded_models.py "GPT-5.2=gpt-5.2.json.xz" "Claude Opus 4.8=opus.json.xz"
"""

import sys
from pathlib import Path

from timing import publish

from clauselab.clauses.answer import PARTIES
from clauselab.experiments.benchmark import recorded
from clauselab.experiments.benchmark.arm import run_arm
from clauselab.experiments.benchmark.scoring import mark
from clauselab.experiments.benchmark.settings import BenchmarkSettings
from clauselab.experiments.benchmark.testset import choose_test_set
from clauselab.experiments.cuad import open_dataset
from clauselab.experiments.datasets import Dataset
from clauselab.experiments.markdown import figure
from clauselab.experiments.scoring.evaluation import score_predictions

HEADER = (
    *("Predictions", "AUPR", "Without Parties", "Strict AUPR"),
    *("Presence F1", "…with fitted thresholds", "Cover F1", "Jaccard"),
)


def row(name: str, path: Path, dataset: Dataset) -> list[str]:
    scores = score_predictions(path, dataset, 0).scores
    metrics, settings = scores.metrics(), BenchmarkSettings(clause=dataset.names)
    test_set = choose_test_set(dataset, settings)
    log = run_arm(recorded.predictions(path, test_set, settings), test_set)
    figures = (
        *(metrics.aupr, scores.without(PARTIES).metrics().aupr, metrics.strict_aupr),
        *(
            metrics.presence_f1,
            mark(log, test_set).tally().f1,
            metrics.cover_f1,
            metrics.cover_jaccard,
        ),
    )
    return [name, *map(figure, figures)]


if __name__ == "__main__":
    cuad, recordings = open_dataset(), (argument.split("=", 1) for argument in sys.argv[1:])
    publish("recorded_models", HEADER, [row(name, Path(path), cuad) for name, path in recordings])
