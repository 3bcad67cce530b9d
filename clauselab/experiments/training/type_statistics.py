"""Count how each clause type behaves, so that trees can treat like types alike."""

from collections.abc import Sequence

import numpy as np

from clauselab.experiments.training.folds import Mask
from clauselab.extraction.labels import LabelledContract
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.scored_text import TypeStatistics


def count_types(
    contracts: Sequence[LabelledContract], names: Sequence[str], labels: Sequence[Mask]
) -> TypeStatistics:
    present = np.array([[bool(contract.gold[name]) for name in names] for contract in contracts])
    profiles = []
    for name, share in zip(names, present.mean(axis=0), strict=True):
        spans = [span for contract in contracts for span in contract.gold[name]]
        places = [span.start / len(span.document.text) for span in spans] or [0]
        lengths = [len(span) for span in spans] or [0]
        per_contract = len(spans) / max(share * len(contracts), 1)
        profiles.append([share, per_contract, np.median(lengths), np.median(places)])
    return TypeStatistics(
        np.array(profiles, np.float32), _affinity(np.concatenate(labels)), _affinity(present)
    )


def _affinity(labels: Mask) -> Floats:
    """Squared positive correlations between columns, scaled so that close kin count most."""
    centred = labels - labels.mean(axis=0)
    centred /= np.linalg.norm(centred, axis=0).clip(1e-6)
    affinity = (centred.T @ centred).clip(0) ** 2
    np.fill_diagonal(affinity, 0)
    scaled: Floats = (affinity / (affinity.sum(axis=0) + 0.02)).astype(np.float32)
    return scaled
