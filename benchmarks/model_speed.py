"""Half of CUAD's test contracts through `extract` and `ask`, against one RoBERTa-base pass.

RoBERTa reads 512-token windows that overlap by 128, in fp32, on every core. That takes a quarter of
an hour or so, so it is timed on every seventeenth contract by length and scaled by windows. Its
loading is left out; clauselab's start-up is included. Needs the `encoder` extra.
"""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from timing import CLAUSELAB, ROOT, measure, publish
from transformers import AutoTokenizer, logging

from clauselab.clauses.catalogue import cuad_catalogue
from clauselab.documents.document import Document
from clauselab.experiments.benchmark.classifier import Classifier
from clauselab.experiments.benchmark.windows import cut
from clauselab.experiments.cuad import open_dataset
from clauselab.extraction.model.builtin import load_model
from clauselab.extraction.statements.model import statement_model

ROBERTA, TOKENS, OVERLAP = "FacebookAI/roberta-base", 512, 128
QUESTIONS = ROOT / "examples" / "questions.txt"
OPEN_QUESTIONS = ROOT / "benchmarks" / "open_questions.txt"
COMMANDS = {
    "`extract`, every type": ("extract",),
    "`extract --fast`": ("extract", "--fast"),
    "`extract`, CUAD's 41 types": ("extract", *(f"--clause={c.name}" for c in cuad_catalogue())),
    "`ask`, 20 questions, two of them open": ("ask", f"--questions={QUESTIONS}"),
    "`ask`, 20 open questions": ("ask", f"--questions={OPEN_QUESTIONS}"),
}


def roberta_seconds(documents: Sequence[Document]) -> float:
    logging.set_verbosity_error()
    tokenizer, model = AutoTokenizer.from_pretrained(ROBERTA), Classifier(ROBERTA, TOKENS, OVERLAP)
    windows = {document: len(cut(document, tokenizer, TOKENS, OVERLAP)) for document in documents}
    sample = sorted(documents, key=windows.__getitem__)[8::17]
    model.read(sample[0])
    started = time.perf_counter()
    for document in sample:
        model.read(document)
    return (time.perf_counter() - started) * sum(windows.values()) / sum(map(windows.get, sample))


def main() -> None:
    documents = [contract.document for contract in open_dataset().split("test")[::2]]
    timings = {}
    with tempfile.TemporaryDirectory() as folder:
        for number, document in enumerate(documents):
            Path(folder, f"{number}.txt").write_text(document.text, encoding="utf-8")
        for name, (command, *options) in COMMANDS.items():
            timings[name] = measure(CLAUSELAB, command, folder, "--format", "jsonl", *options)
    baseline = roberta_seconds(documents)
    rows = [
        (name, f"{each.seconds:.1f}", round(baseline / each.seconds), round(each.megabytes))
        for name, each in timings.items()
    ]
    publish(
        "model_speed",
        (f"{len(documents)} contracts", "Seconds", "Times as fast", "Largest process, MB"),
        [("RoBERTa-base, one pass", f"{baseline:.0f}", 1, "–"), *rows],
        statement_weights=statement_model().digest,
        weights=load_model().digest,
    )


if __name__ == "__main__":
    main()
