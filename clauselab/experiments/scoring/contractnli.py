"""ContractNLI (Koreeda and Manning, CC BY 4.0): read its files, and score the model on them."""

import csv
import io
import json
import lzma
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clauselab.errors import ClauselabError
from clauselab.experiments.markdown import figure, join, table
from clauselab.files import decode
from clauselab.reviews.nli.model import LABELS, POINTS, NliModel

ENTAILMENT, CONTRADICTION, NOT_MENTIONED = range(3)
UNLABELLED = -1


@dataclass(frozen=True, eq=False)
class Nda:
    id: str
    texts: Sequence[str]
    labels: NDArray[np.intp]
    """For each of `POINTS`, a position in `LABELS`."""
    evidence: NDArray[np.bool_]
    """By stretch of text and point."""
    whole: bool = True
    """False where only some stretches are known, in no order."""


def read_ndas(path: Path) -> list[Nda]:
    """From ContractNLI's own JSON format, packed with xz or not."""
    try:
        ndas = [_nda(document) for document in json.loads(_text_of(path))["documents"]]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ClauselabError(f"{path}: not in ContractNLI's format ({error!r})") from error
    if not ndas:
        raise ClauselabError(f"{path}: it holds no documents")
    return ndas


def _nda(document: dict[str, Any]) -> Nda:
    texts = [document["text"][start:end] for start, end in document["spans"]]
    labels, evidence = np.full(len(POINTS), UNLABELLED), np.zeros((len(texts), len(POINTS)), bool)
    for annotations in document.get("annotation_sets", [])[:1]:
        for point, given in annotations["annotations"].items():
            labels[POINTS.index(point)] = LABELS.index(given["choice"])
            evidence[given["spans"], POINTS.index(point)] = True
    return Nda(str(document["id"]), texts, labels, evidence)


def read_training(whole: Path, pairs: Path | None = None) -> list[Nda]:
    """Whole NDAs, and then the rest of those in a table of evidence, which starts with the same.

    The table has a row for each NDA and point, in the order of the JSON file's `labels`. Pooling
    an NDA's rows gives all its evidence, and so shows what is not evidence for each point.
    """
    ndas = read_ndas(whole)
    if pairs is None:
        return ndas
    try:
        order = [POINTS.index(point) for point in json.loads(_text_of(whole))["labels"]]
        rows = list(csv.DictReader(io.StringIO(_text_of(pairs), newline="")))
        return [*ndas, *_pooled(rows[len(ndas) * len(order) :], order)]
    except (ValueError, LookupError, csv.Error) as error:
        raise ClauselabError(f"{pairs}: not a table of evidence ({error!r})") from error


def _pooled(rows: Sequence[dict[str, str]], order: Sequence[int]) -> Iterator[Nda]:
    for first in range(0, len(rows), len(order)):
        labels, evidence = np.zeros(len(order), np.intp), dict[str, NDArray[np.bool_]]()
        for point, row in zip(order, rows[first : first + len(order)], strict=True):
            labels[point] = int(row["label"])
            for text in row["concatenated_spans"].splitlines():
                marks = evidence.setdefault(text, np.zeros(len(order), bool))
                marks[point] = labels[point] != NOT_MENTIONED
        yield Nda(f"row {first}", list(evidence), labels, np.array([*evidence.values()]), False)


def _text_of(path: Path) -> str:
    data = path.read_bytes()
    try:
        return decode(lzma.decompress(data) if data.startswith(b"\xfd7zXZ") else data)
    except lzma.LZMAError as error:
        raise ClauselabError(f"{path}: {error}") from error


def evaluate(model: NliModel, ndas: Sequence[Nda]) -> dict[str, Any]:
    """The paper's figures. F1 and mAP are means over the points that have such cases."""
    inferences = [model.infer(nda.texts) for nda in ndas]
    gold = np.array([nda.labels for nda in ndas])
    given = np.array([inference.labels.argmax(axis=1) for inference in inferences])
    precisions = [
        _mean(
            [
                _average_precision(nda.evidence[:, point], inference.evidence[:, point])
                for nda, inference in zip(ndas, inferences, strict=True)
                if nda.evidence[:, point].any()
            ]
        )
        for point in range(len(POINTS))
    ]
    return {
        "documents": len(ndas),
        **label_scores(gold, given),
        "evidence_map": _mean(precisions),
        "points": {
            point: label_scores(gold[:, [column]], given[:, [column]])
            | {"evidence_map": precisions[column]}
            for column, point in enumerate(POINTS)
        },
        "predictions": {
            nda.id: {point: LABELS[label] for point, label in zip(POINTS, row, strict=True)}
            for nda, row in zip(ndas, given, strict=True)
        },
    }


def label_scores(gold: NDArray[np.intp], given: NDArray[np.intp]) -> dict[str, float | None]:
    labelled = gold != UNLABELLED

    def f1(label: int) -> float | None:
        truly, said = gold == label, (given == label) & labelled
        counts = zip((truly & said).sum(0), truly.sum(0), said.sum(0), strict=True)
        return _mean([2 * right / (true + named) for right, true, named in counts if true])

    return {
        "accuracy": _mean((gold == given)[labelled].tolist()),
        "contradiction_f1": f1(CONTRADICTION),
        "entailment_f1": f1(ENTAILMENT),
    }


def summary(results: dict[str, Any]) -> str:
    keys = ("accuracy", "contradiction_f1", "entailment_f1", "evidence_map")
    rows = [
        (name, *(figure(scores[key]) for key in keys))
        for name, scores in [*results["points"].items(), ("all", results)]
    ]
    header = ("Point", "Accuracy", "Contradiction F1", "Entailment F1", "Evidence mAP")
    return join(f"{results['documents']} NDAs", table(header, rows))


def _average_precision(relevant: NDArray[np.bool_], scores: NDArray[np.float32]) -> float:
    ranks = np.flatnonzero(relevant[np.argsort(-scores, kind="stable")]) + 1
    return float(np.mean(np.arange(1, len(ranks) + 1) / ranks))


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), 4) if known else None
