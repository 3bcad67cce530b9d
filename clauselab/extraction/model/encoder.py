"""A small fine-tuned transformer that rereads the sentences on which the rest is least sure."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from clauselab.batch.cores import usable_threads
from clauselab.documents.document import Document
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.onnx_graph import Graph
from clauselab.extraction.model.sentence_table import SentenceTable

FIRST_TYPE = 3
"""Titles, parties and agreement dates are phrases, on which the encoder has no opinion."""
LEAD_IN_WORDS = 20
MOST_TOKENS = 160


class Encoder:
    def __init__(self, graph: Path, tokenizer: Path) -> None:
        from tokenizers import Tokenizer

        self._graph = Graph(graph.read_bytes())
        loaded = Tokenizer.from_file(str(tokenizer))
        # tokenizers 1.0 encodes only once compiled. The `encoder` extra still installs 0.23,
        # which has no such step, because transformers asks for it.
        self._tokenizer = loaded.compile() if hasattr(loaded, "compile") else loaded

    def score(self, passages: Iterable[str]) -> list[Floats]:
        """A row of logits for each passage. Each is run alone, so that none is padded."""
        inputs = [np.array([self._tokenizer.encode(text).ids], np.int64) for text in passages]
        with ThreadPoolExecutor(usable_threads()) as pool:
            return [logits[0] for logits in pool.map(self._graph.run, inputs)]


def passage(document: Document, outline: SentenceTable, sentence: int) -> str:
    """What the encoder reads: a sentence behind its heading and the end of its list's lead-in."""
    body, lead_in = document.body, outline.lead_ins[sentence]
    heading = body[slice(*outline.headings[sentence, 0])]
    opening = body[slice(*outline.bounds[lead_in])].split()[-LEAD_IN_WORDS:] if lead_in >= 0 else []
    return " ".join([heading, "|", *opening, *body[slice(*outline.bounds[sentence])].split()])
