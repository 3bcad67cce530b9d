"""CUAD's 102 test contracts through `clauselab extract`, against one RoBERTa-base pass over them.

RoBERTa reads 512-token windows that overlap by 128, in fp32, on every core. That takes a quarter of
an hour or more, so it is timed on every twentieth contract by length and scaled by windows. Its
loading is left out; clauselab's start-up is included. Needs the `encoder` extra.
"""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from timing import CLAUSELAB, measure, publish
from transformers import AutoTokenizer, logging

from clauselab.documents.document import Document
from clauselab.experiments.benchmark.classifier import Classifier
from clauselab.experiments.benchmark.windows import cut
from clauselab.experiments.cuad import open_dataset
from clauselab.extraction.model.builtin import load_model

ROBERTA, TOKENS, OVERLAP = "FacebookAI/roberta-base", 512, 128


def roberta_seconds(documents: Sequence[Document]) -> float:
    logging.set_verbosity_error()
    tokenizer, model = AutoTokenizer.from_pretrained(ROBERTA), Classifier(ROBERTA, TOKENS, OVERLAP)
    windows = {document: len(cut(document, tokenizer, TOKENS, OVERLAP)) for document in documents}
    sample = sorted(documents, key=windows.__getitem__)[10::20]
    model.read(sample[0])
    started = time.perf_counter()
    for document in sample:
        model.read(document)
    return (time.perf_counter() - started) * sum(windows.values()) / sum(map(windows.get, sample))


def main() -> None:
    documents = [contract.document for contract in open_dataset().split("test")]
    timings = {}
    with tempfile.TemporaryDirectory() as folder:
        for number, document in enumerate(documents):
            Path(folder, f"{number}.txt").write_text(document.text, encoding="utf-8")
        for options in ((), ("--fast",)):
            command = CLAUSELAB, "extract", folder, "--format", "jsonl", *options
            timings[" ".join(["clauselab extract", *options])] = measure(*command, repeats=3)
    baseline = roberta_seconds(documents)
    rows = [(f"`{n}`", f"{t.seconds:.1f}", round(baseline / t.seconds)) for n, t in timings.items()]
    publish(
        "model_speed",
        ("102 contracts", "Seconds", "Times as fast"),
        [("RoBERTa-base, one pass", f"{baseline:.0f}", 1), *rows],
        weights=load_model().digest,
    )


if __name__ == "__main__":
    main()
