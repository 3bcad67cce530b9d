"""Seconds to read a contract: RoBERTa-base and MiniLM as the benchmark runs them, and our model.

Speed does not depend on what a model has learned, so the transformers are timed as downloaded.
The contracts are those at the quartiles of length in CUAD's test split. Loading is left out.
"""

import time
from collections.abc import Callable
from dataclasses import replace

import torch
from timing import publish
from transformers import logging

from clauselab.documents.document import Document
from clauselab.experiments.benchmark.classifier import Classifier
from clauselab.experiments.benchmark.settings import BenchmarkSettings
from clauselab.experiments.cuad import open_dataset
from clauselab.extraction.model.builtin import load_model

DEFAULTS = BenchmarkSettings()
TRANSFORMERS = (DEFAULTS.base_model, "sentence-transformers/all-MiniLM-L6-v2")


def timings(read: Callable[[Document], object], documents: list[Document]) -> list[str]:
    read(Document(documents[0].text[:1000]))
    cells = []
    for document in documents:
        began = time.perf_counter()
        read(replace(document))
        cells.append(f"{time.perf_counter() - began:.2f} s")
    return cells


def main() -> None:
    logging.set_verbosity_error()
    tested = sorted((c.document for c in open_dataset().split("test")), key=lambda d: len(d.text))
    documents = [tested[len(tested) * quarter // 4] for quarter in (1, 2, 3)]
    rows = [["built-in model", *timings(load_model().find, documents)]]
    for name in TRANSFORMERS:
        model = Classifier(name, DEFAULTS.window_tokens, DEFAULTS.window_overlap)
        rows.append([f"{name.partition('/')[2]}, fp32", *timings(model.read, documents)])
    header = ["Model", *(f"{len(document.text):,} characters" for document in documents)]
    publish("transformer_latency", header, rows, threads=torch.get_num_threads())


if __name__ == "__main__":
    main()
