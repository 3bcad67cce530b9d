"""A model's answers for its own training contracts, each made by folds that never saw it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from clauselab.clauses.clause import Clause
from clauselab.documents.document import Document
from clauselab.extraction.model.adapted import AdaptedModel
from clauselab.extraction.model.builtin import load_model
from clauselab.extraction.model.verdicts import Estimate
from clauselab.extraction.model.weights import SHIPPED, group, load_arrays, save_arrays
from clauselab.extraction.recipe import ClauseModel, Stage

OUT_OF_FOLD = "out_of_fold.npz"


class HeldOutModel:
    """Runs the model on a new contract, and looks up the answers for one it trained on."""

    def __init__(self, model: ClauseModel, saved: Path) -> None:
        self.digest, self.folder = model.digest, model.folder
        self.names, self.learned = model.names, model.learned
        if isinstance(model, AdaptedModel):
            # The saved answers are its base's, and the user's labels move them as any others.
            model = replace(model, base=HeldOutModel(model.base, saved))
        self._model = model
        self._arrays = load_arrays(saved)
        self._rows = {digest: row for row, digest in enumerate(self._arrays["digests"].tolist())}

    def trained_on(self, document: Document) -> bool:
        return document.digest in self._rows

    def find(self, document: Document, stage: Stage = Stage.ENCODER) -> Mapping[str, Clause]:
        if isinstance(self._model, AdaptedModel) or not self.trained_on(document):
            return self._model.find(document, stage)
        return self.estimate(document, stage).clauses(document, self.names)

    def estimate(self, document: Document, stage: Stage) -> Estimate:
        saved = group(stage, self._arrays)
        row = self._rows[document.digest]
        own = slice(*saved["offsets"][row : row + 2])
        starts = saved["starts"][own].astype(np.intp)
        bounds = np.column_stack([starts, starts + saved["lengths"][own]])
        return Estimate(
            saved["types"][own], bounds, saved["confidences"][own], saved["presence"][row]
        )


@cache
def held_out_model(weights: Path | None = None) -> HeldOutModel:
    return HeldOutModel(load_model(weights), (weights or SHIPPED) / OUT_OF_FOLD)


def save_out_of_fold(
    folder: Path, documents: Sequence[Document], stages: Mapping[Stage, Sequence[Estimate]]
) -> None:
    arrays = {"digests": np.array([document.digest for document in documents])}
    for stage, estimates in stages.items():
        starts, ends = np.concatenate([estimate.bounds for estimate in estimates]).T
        columns = {
            "offsets": np.cumsum([0, *(len(estimate.types) for estimate in estimates)]),
            "types": np.concatenate([estimate.types for estimate in estimates]).astype(np.uint8),
            "starts": starts.astype(np.uint32),
            "lengths": (ends - starts).astype(np.uint32),
            "confidences": np.concatenate([e.confidences for e in estimates]).astype(np.float16),
            "presence": np.array([estimate.presence for estimate in estimates], np.float16),
        }
        arrays |= {f"{stage}.{name}": column for name, column in columns.items()}
    save_arrays(folder / OUT_OF_FOLD, arrays)
