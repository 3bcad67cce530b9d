"""Read a contract with a fine-tuned transformer. Needs the `encoder` extra."""

from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from clauselab.clauses.clause import Clause, Quote, Status
from clauselab.documents.document import Document
from clauselab.experiments.benchmark.windows import cut
from clauselab.extraction.recipe import Reading

FOUND = 0.5
BATCH = 8


class Classifier:
    def __init__(self, folder: Path | str, tokens: int, overlap: int, bf16: bool = False) -> None:
        self.device = torch.accelerator.current_accelerator(True) or torch.device("cpu")
        self.threads = torch.get_num_threads()
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._model = AutoModelForSequenceClassification.from_pretrained(folder).to(self.device)
        self._tokens, self._overlap, self._bf16 = tokens, overlap, bf16

    def read(self, document: Document) -> Reading:
        """Each clause type scores as its best window does, and that window is its span."""
        names = [name for _, name in sorted(self._model.config.id2label.items())]
        windows = cut(document, self._tokenizer, self._tokens, self._overlap)
        if not windows:
            return Reading(dict.fromkeys(names, Clause(Status.UNKNOWN)))
        ids = [window.ids for window in windows]
        logits = [self._logits(ids[start : start + BATCH]) for start in range(0, len(ids), BATCH)]
        scores, places = torch.cat(logits).sigmoid().max(dim=0)
        verdicts = {}
        for name, score, place in zip(names, scores.tolist(), places.tolist(), strict=True):
            best = Quote(document, windows[place].span.start, windows[place].span.end, score)
            status, spans = (Status.FOUND, (best,)) if score >= FOUND else (Status.ABSENT, ())
            verdicts[name] = Clause(status, spans, presence=score)
        return Reading(verdicts)

    def _logits(self, ids: list[list[int]]) -> torch.Tensor:
        batch = self._tokenizer.pad({"input_ids": ids}, return_tensors="pt").to(self.device)
        with torch.inference_mode(), torch.autocast(self.device.type, torch.bfloat16, self._bf16):
            return self._model(**batch).logits.float()
