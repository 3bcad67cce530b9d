"""A small fine-tuned transformer, which rereads the sentences on which the rest is least sure."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from clauselab.batch.cores import usable_threads
from clauselab.documents.document import Document
from clauselab.extraction.model.linear import Floats
from clauselab.extraction.model.onnx_graph import Graph
from clauselab.extraction.model.sentence_table import SentenceTable
from clauselab.files import read_unpacked

FIRST_TYPE = 3
"""Titles, parties and agreement dates are phrases, on which the encoder has no opinion."""
LEAD_IN_WORDS = 20
MOST_TOKENS = 160


class Encoder:
    def __init__(self, graph: Path, tokenizer: Path) -> None:
        self._graph, self._tokenizer = Graph(read_unpacked(graph)), load_tokenizer(tokenizer)

    def score(self, passages: Iterable[str | tuple[str, str]]) -> list[Floats]:
        """A row of outputs for each text or pair. Each is run alone, so that none is padded."""
        inputs = [np.array([self._ids(each)], np.int64) for each in passages]
        if (threads := min(usable_threads(), len(inputs))) < 2:
            return [self._graph.run(ids)[0] for ids in inputs]
        with ThreadPoolExecutor(threads) as pool:
            return [outputs[0] for outputs in pool.map(self._graph.run, inputs)]

    def _ids(self, text: str | tuple[str, str]) -> Any:
        if isinstance(text, str):
            return self._tokenizer.encode(text).ids
        # Only in a batch do tokenizers 0.23 and 1.0 take a pair in the same way.
        return self._tokenizer.encode_batch([text])[0].ids


@cache
def load_tokenizer(path: Path) -> Any:
    from tokenizers import Tokenizer

    loaded = Tokenizer.from_file(str(path))
    # tokenizers 1.0 encodes only once compiled. The `encoder` extra still installs 0.23,
    # which has no such step, because transformers asks for it.
    return loaded.compile() if hasattr(loaded, "compile") else loaded


def passage(document: Document, outline: SentenceTable, sentence: int) -> str:
    """What the encoder reads: a sentence behind its heading and the end of its list's lead-in."""
    body, lead_in = document.body, outline.lead_ins[sentence]
    heading = body[slice(*outline.headings[sentence, 0])]
    opening = body[slice(*outline.bounds[lead_in])].split()[-LEAD_IN_WORDS:] if lead_in >= 0 else []
    return " ".join([heading, "|", *opening, *body[slice(*outline.bounds[sentence])].split()])
