from itertools import pairwise

import pytest

from clauselab.clauses.catalogue import ClauseType
from clauselab.documents.document import Document
from clauselab.experiments.benchmark.zero_shot import ZeroShot
from clauselab.llm.interface import LLMError, Reply, Usage

READER = ZeroShot(24_000, 1_000)
THREE_CHUNKS = Document("x" * 60_000)


class Scripted:
    def __init__(self, *replies):
        self.replies = list(replies)

    def complete(self, request):
        if (text := self.replies.pop(0)) is None:
            raise LLMError("down", Usage(1))
        return Reply(text, (), Usage(10))


@pytest.mark.parametrize(("length", "count"), [(1, 1), (24_000, 1), (24_001, 2), (47_001, 3)])
def test_chunks_cover_the_text_and_overlap(length, count):
    chunks = READER.chunks(Document("x" * length))
    assert (len(chunks), chunks[0].start, chunks[-1].end) == (count, 0, length)
    assert all((len(a), a.end - b.start) == (24_000, 1_000) for a, b in pairwise(chunks))


@pytest.mark.parametrize(
    ("replies", "status", "tokens"),
    [
        (["NO", "YES"], "found", 20),
        (["no", "No.", "NO - none here"], "absent", 30),
        (["NO", None], "unknown", 11),
        (["**Answer: Yes**"], "found", 10),
        (["<think>no, wait</think>\nYES\nSection 4."], "found", 10),
        (["No idea"], "unknown", 10),
        (["Not sure; maybe YES"], "unknown", 10),
        ([""], "unknown", 10),
    ],
)
def test_it_stops_at_the_first_yes_or_failure(replies, status, tokens):
    llm = Scripted(*replies)
    reading = READER.read(THREE_CHUNKS, [ClauseType("Insurance", "")], llm)
    assert (reading.clauses["Insurance"].status, reading.usage.input_tokens) == (status, tokens)
    assert (llm.replies, bool(reading.errors)) == ([], status == "unknown")
