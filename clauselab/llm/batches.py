"""Message Batches. Each is noted on disk until collected, so that a later run can resume it."""

import sys
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Protocol

from clauselab.llm.cache import Cache, content_key
from clauselab.llm.provider import CallError, Json

# Well inside the API's limits of 100,000 requests and 256 MB.
MOST_REQUESTS = 10_000
MOST_INPUT_TOKENS = 100_000_000

_LONGEST_WAIT_SECONDS = 60
_MOST_FAILED_POLLS = 10


class BatchAPI(Protocol):
    def submit_batch(self, bodies: Mapping[str, Json]) -> str: ...

    def batch_results(self, batch: str) -> dict[str, Json] | None: ...


class Batches:
    def __init__(self, api: BatchAPI, cache: Path | None) -> None:
        self._api = api
        self._notes = Cache("batches", cache)
        notes = filter(None, map(self._notes.get, self._notes))
        self._batch_of: dict[str, str] = {key: n["id"] for n in notes for key in n["keys"]}

    def __contains__(self, key: str) -> bool:
        """Whether a request is in a batch that has not been collected."""
        return key in self._batch_of

    def submit(self, bodies: Mapping[str, Json]) -> None:
        self._notes.prepare()
        batch = self._api.submit_batch(bodies)
        self._notes.put(content_key(batch), {"id": batch, "keys": list(bodies)})
        self._batch_of.update(dict.fromkeys(bodies, batch))

    def collect(self, key: str) -> Iterator[tuple[str, Json]]:
        """Wait for the batch that holds a request. Its note goes once every result is taken."""
        batch = self._batch_of[key]
        keys = [key for key, holder in self._batch_of.items() if holder == batch]
        print(f"waiting for batch {batch}; if stopped, the same command resumes", file=sys.stderr)
        results = self._results(batch)
        for key in keys:
            yield key, results.get(key, {"type": "lost"})
            del self._batch_of[key]
        self._notes.discard(content_key(batch))

    def _results(self, batch: str) -> Mapping[str, Json]:
        wait, failures = 0.25, 0
        while True:
            try:
                if (results := self._api.batch_results(batch)) is not None:
                    return results
                failures = 0
            except CallError as error:
                if error.status == 404:  # Results are kept for 29 days.
                    return {}
                if not error.transient or (failures := failures + 1) == _MOST_FAILED_POLLS:
                    raise
            time.sleep(wait)
            wait = min(2 * wait, _LONGEST_WAIT_SECONDS)
