"""The folder of the models that read statements and questions. Each is loaded on first use."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from clauselab.extraction.model.encoder import Encoder, load_tokenizer
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.weights import (
    ARRAYS,
    TOKENIZER,
    group,
    load_arrays,
    read_manifest,
)
from clauselab.extraction.statements.linear import TagScorer
from clauselab.extraction.statements.retrieval import WordVectors
from clauselab.files import read_json

SHIPPED = Path(__file__).with_name("shipped")
STATEMENTS = "statements"
"""Where a user's model keeps its own, if `clauselab train --corpus` rebuilt them."""
ENCODER = "encoder.onnx.gz"
CROSS_ENCODER, CROSS_TOKENIZER = "cross_encoder.onnx.gz", "cross_tokenizer.json"
CALIBRATION, NDA_JUDGES = "calibration.json", "nda_judges.npz"


class StatementModel:
    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder)
        self.folder, self.digest = folder, manifest.digest
        self.columns = {tag: column for column, tag in enumerate(manifest.names)}
        """Where each tag is among the outputs of the linear model and of the encoder."""

    @cached_property
    def linear(self) -> TagScorer:
        return TagScorer.from_arrays(group("linear", self._arrays))

    @cached_property
    def wording_scorer(self) -> TagScorer:
        """A second opinion on a question's statement, and then on each being reversed."""
        return TagScorer.from_arrays(group("wordings", self._arrays))

    @cached_property
    def word_vectors(self) -> WordVectors:
        saved = group("words", self._arrays)
        return WordVectors(load_tokenizer(self.folder / TOKENIZER), saved["steps"] * saved["scale"])

    @cached_property
    def encoder(self) -> Encoder:
        """For a text, it gives a logit for each tag and then the text's vector."""
        return Encoder(self.folder / ENCODER, self.folder / TOKENIZER)

    @cached_property
    def cross_encoder(self) -> Encoder:
        """For a provision and a question, it gives the logits of no, yes and silent."""
        return Encoder(self.folder / CROSS_ENCODER, self.folder / CROSS_TOKENIZER)

    @cached_property
    def question_layers(self) -> Mapping[str, Floats]:
        """What turns a question's vector into its statement, its direction and its form."""
        return group("question", self._arrays)

    @cached_property
    def calibration(self) -> Mapping[str, Floats]:
        """The weights of small logistic regressions, by the name of what each estimates."""
        saved = read_json(self.folder / CALIBRATION)[0]
        return {name: np.array(weights, np.float32) for name, weights in saved.items()}

    @cached_property
    def nda_judges(self) -> Floats:
        """By ContractNLI's point, feature and label."""
        return load_arrays(self.folder / NDA_JUDGES)["judges"]

    @cached_property
    def _arrays(self) -> Mapping[str, Floats]:
        return load_arrays(self.folder / ARRAYS)


def statement_model(weights: Path | None = None) -> StatementModel:
    own = weights and weights / STATEMENTS
    return _load(own if own and own.is_dir() else SHIPPED)


_load = cache(StatementModel)
