"""Score a saved run, a predictions file or the built-in model against a data set."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from clauselab.clauses.clause import Clause, Status
from clauselab.errors import ClauselabError, UsageError
from clauselab.experiments.datasets import Dataset
from clauselab.experiments.runs.log import RunLog, Sample
from clauselab.experiments.scoring.calibration import Calibration, calibrate
from clauselab.experiments.scoring.hits import judge
from clauselab.experiments.scoring.metrics import Prediction, Scores, score
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.recipe import Stage
from clauselab.files import read_json

Results = Sequence[tuple[LabelledContract, Mapping[str, Clause]]]
"""Contracts, each with a reader's verdicts on it."""


@dataclass(frozen=True)
class Evaluation:
    scores: Scores
    unanswered: int = 0
    """Questions left out, because a call failed. To score them would be to call them absent."""
    calibration: Calibration | None = None


def builtin_results(
    dataset: Dataset, weights: Path | None, stage: Stage, cross_validate: bool = False
) -> Results:
    """The model on CUAD's test split or a user's whole file; or on the training contracts in it."""
    from clauselab.experiments.out_of_fold import held_out_model

    model = held_out_model(weights)
    if cross_validate:
        contracts = tuple(c for c in dataset.contracts if model.trained_on(c.document))
    else:
        contracts = dataset.split("test" if dataset.is_cuad else "all")
    if not contracts:
        raise UsageError("--cross-validate needs the contracts that the model trained on")
    if set(model.names).isdisjoint(dataset.names):
        raise UsageError("the file has no label for any clause type that the model knows")
    return [(contract, model.find(contract.document, stage)) for contract in contracts]


def log_results(log: RunLog, dataset: Dataset) -> Results:
    return [(c, sample.resolve(c.document)[0]) for sample, c in pair(log, dataset)]


def score_results(results: Results) -> Evaluation:
    answered = [
        (contract, {n: c for n, c in clauses.items() if c.status is not Status.UNKNOWN})
        for contract, clauses in results
    ]
    scores = score((c, {n: Prediction.of(v) for n, v in said.items()}) for c, said in answered)
    asked = sum(len(contract.gold.keys() & clauses.keys()) for contract, clauses in results)
    calibration = calibrate(answered)
    return Evaluation(
        scores, asked - len(scores.numbers), calibration if calibration.bins else None
    )


def score_log(log: RunLog, dataset: Dataset) -> Evaluation:
    return score_results(log_results(log, dataset))


def mark_log(log: RunLog, dataset: Dataset) -> RunLog:
    """The log with every mark worked out again, by today's scorer."""
    return replace(log, samples=tuple(mark_sample(*paired) for paired in pair(log, dataset)))


def mark_sample(sample: Sample, contract: LabelledContract) -> Sample:
    if len(sample.clauses) != 1:
        return sample
    clauses, sent = sample.resolve(contract.document)
    [(name, clause)] = clauses.items()
    return replace(sample, mark=judge(name, contract.gold[name], clause, sent, sample.unlocated))


def pair(log: RunLog, dataset: Dataset) -> list[tuple[Sample, LabelledContract]]:
    """Each sample with its contract. Offsets mean nothing in any file but the run's own."""
    if log.header.data_sha256 != dataset.digest:
        raise ClauselabError(
            f"the run was made on another labelled file (SHA-256 {log.header.data_sha256[:12]}…, "
            f"not {dataset.digest[:12]}…); name that file with --data"
        )
    return [(sample, dataset.numbered(sample.number)) for sample in log.samples]


def score_predictions(path: Path, dataset: Dataset, threshold: float = 0) -> Evaluation:
    return Evaluation(score(read_predictions(path, dataset, threshold).items()))


def read_predictions(
    path: Path, dataset: Dataset, threshold: float = 0
) -> dict[LabelledContract, dict[str, Prediction]]:
    """Read CUAD's n-best format: {"title__category": [{"text": …, "probability": …}, …]}.

    Every contract that the file names is asked about every category that it names, so leaving a
    question out is answering "absent". A prediction is reported from `threshold` up.
    """
    content, _ = read_json(path)
    if not isinstance(content, dict) or not content or not all("__" in key for key in content):
        raise ClauselabError(f'{path} is not an n-best file: its keys must be "title__category"')
    contracts = {fold_title(contract.title): contract for contract in dataset.contracts}
    if len(contracts) < len(dataset.contracts):
        raise UsageError("two labelled contracts share a title, so a key could mean either")
    names = {fold_title(name): name for name in dataset.names}
    given: dict[LabelledContract, dict[str, Prediction]] = {}
    for key, entries in content.items():
        title, _, name = map(fold_title, key.rpartition("__"))
        if title not in contracts or name not in names:
            unknown = "category" if title in contracts else "title"
            raise ClauselabError(f"{path}: the labels have no such {unknown} as in {key!r}")
        try:
            prediction = _prediction(entries, threshold)
        except (TypeError, KeyError, ValueError) as error:
            raise ClauselabError(
                f'{path}: {key!r} must be a list of {{"text": a string, "probability": 0 to 1}}'
            ) from error
        given.setdefault(contracts[title], {})[names[name]] = prediction
    asked = {name: Prediction() for predictions in given.values() for name in predictions}
    return {contract: asked | said for contract, said in given.items()}


def _prediction(entries: object, threshold: float) -> Prediction:
    if not isinstance(entries, list):
        raise TypeError
    candidates = [(entry["text"], float(entry["probability"])) for entry in entries]
    if not all(isinstance(text, str) and 0 <= chance <= 1 for text, chance in candidates):
        raise ValueError
    reported = [text for text, chance in candidates if text.strip() and chance >= threshold]
    return Prediction(candidates, reported)


def fold_title(text: str) -> str:
    """Four of CUAD's titles end in a space, and one is in decomposed Unicode."""
    return unicodedata.normalize("NFC", text).strip().casefold()
