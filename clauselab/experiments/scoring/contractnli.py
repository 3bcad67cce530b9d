"""ContractNLI (Koreeda and Manning, CC BY 4.0): read its files, and score the model on them."""

import json
import lzma
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clauselab.clauses.statements import nda_points
from clauselab.documents.document import Document
from clauselab.errors import ClauselabError
from clauselab.experiments.markdown import figure, join, table
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.questions.api import contract_settings
from clauselab.extraction.questions.nda import nda_evidence
from clauselab.extraction.questions.pipeline import answerer_of
from clauselab.extraction.statements.reading import NOTHING
from clauselab.files import decode

LABELS = ("Entailment", "Contradiction", "NotMentioned")
POINTS = tuple(sorted(nda_points(), key=lambda point: int(point.removeprefix("nda-"))))
ENTAILMENT, CONTRADICTION, NOT_MENTIONED = range(3)
UNLABELLED = -1


@dataclass(frozen=True, eq=False)
class Nda:
    id: str
    document: Document
    bounds: NDArray[np.intp]
    """The start and end of each stretch that can be evidence."""
    labels: NDArray[np.intp]
    """For each of `POINTS`, a position in `LABELS`."""
    evidence: NDArray[np.bool_]
    """By stretch of text and point."""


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
    bounds = np.array(document["spans"], np.intp).reshape(-1, 2)
    labels, evidence = np.full(len(POINTS), UNLABELLED), np.zeros((len(bounds), len(POINTS)), bool)
    for annotations in document.get("annotation_sets", [])[:1]:
        for point, given in annotations["annotations"].items():
            labels[POINTS.index(point)] = LABELS.index(given["choice"])
            evidence[given["spans"], POINTS.index(point)] = True
    return Nda(str(document["id"]), Document(document["text"] or " "), bounds, labels, evidence)


def _text_of(path: Path) -> str:
    data = path.read_bytes()
    try:
        return decode(lzma.decompress(data) if data.startswith(b"\xfd7zXZ") else data)
    except lzma.LZMAError as error:
        raise ClauselabError(f"{path}: {error}") from error


def infer(nda: Nda) -> tuple[Floats, Floats]:
    """By point, the chance of each label; and by stretch and point, the log-odds of evidence."""
    reading = answerer_of(nda.document, contract_settings()).reading
    chances = np.tile(np.eye(len(LABELS), dtype=np.float32)[NOT_MENTIONED], (len(POINTS), 1))
    scores = np.full(nda.evidence.shape, 2 * NOTHING, np.float32)
    starts, ends = nda.bounds.T
    for point, evidence in nda_evidence(reading).items() if reading.provisions else ():
        column = POINTS.index(point)
        chances[column] = evidence.chances
        best = np.maximum(evidence.says, evidence.opposes)
        for row in np.argsort(best):  # The words that open a list are evidence with its items.
            for span in filter(
                None, (reading.provisions[row].lead_in, reading.provisions[row].span)
            ):
                scores[(starts < span.end) & (span.start < ends), column] = best[row]
    return chances, scores


def evaluate(ndas: Sequence[Nda]) -> dict[str, Any]:
    """The paper's figures. F1 and mAP are means over the points that have such cases."""
    inferences = list(map(infer, ndas))
    gold = np.array([nda.labels for nda in ndas])
    given = np.array([chances.argmax(axis=1) for chances, _ in inferences])
    precisions = [
        _mean(
            [
                _average_precision(nda.evidence[:, point], scores[:, point])
                for nda, (_, scores) in zip(ndas, inferences, strict=True)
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
