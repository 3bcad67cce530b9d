"""Get the response to one request body: from the cache, from a batch, or by a call with retries."""

import random
import time
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from threading import Lock
from typing import Any

from clauselab.llm.batches import MOST_INPUT_TOKENS, MOST_REQUESTS, Batches
from clauselab.llm.budget import Budget
from clauselab.llm.cache import Cache
from clauselab.llm.interface import InputTooLongError, LimitReachedError, LLMError, Usage
from clauselab.llm.prices import Prices, TokenCounts
from clauselab.llm.provider import CallError, Json, Provider, Response

_RETRIES = 2
_FIRST_WAIT_SECONDS = 0.5
_LONGEST_WAIT_SECONDS = 60


@dataclass(frozen=True)
class Delivery:
    response: Response
    usage: Usage
    cached: bool


class Transport:
    """Whatever is paid for passes through here, within the budget, and is saved as it arrives."""

    def __init__(
        self,
        provider: Provider,
        prices: Prices,
        budget: Budget,
        replies: Cache,
        batches: Batches | None,
    ) -> None:
        self._provider = provider
        self._prices = prices
        self._budget = budget
        self._batches = batches
        self._replies = replies
        self._bought: set[str] = set()
        self._failed_in_batch: dict[str, str] = {}
        self._turnstiles: dict[str, Lock] = {}
        self._collecting = Lock()

    def recall(self, key: str, body: Json) -> Delivery | None:
        """The response that is already paid for, if there is one."""
        self._collect(key)
        if key in self._failed_in_batch:
            raise LLMError(self._failed_in_batch[key])
        if (entry := self._replies.get(key)) is None:
            return None
        try:
            return Delivery(*self._read(entry, body), cached=key not in self._bought)
        except LLMError:
            return None

    def fetch(self, key: str, body: Json) -> Delivery:
        # Two copies of one contract, read at the same moment, make one call.
        with self._turnstiles.setdefault(key, Lock()):
            if delivery := self.recall(key, body):
                return delivery
            self._replies.prepare()
            return self._call_with_retries(key, body)

    def fetch_as_batch(self, bodies: Mapping[str, Json]) -> None:
        """Send as many as the caps have room for, and wait until `recall` has their responses."""
        assert self._batches is not None
        self._replies.prepare()
        admitted, size = dict[str, Json](), 0
        with ExitStack() as holds:
            try:
                for key, body in bodies.items():
                    ceiling = self._prices.usage(TokenCounts.at_most(body), batch=True)
                    full = len(admitted) == MOST_REQUESTS or size > MOST_INPUT_TOKENS
                    if full or not self._budget.try_hold(ceiling):
                        break
                    holds.callback(self._budget.release, ceiling)
                    admitted[key], size = body, size + ceiling.input_tokens
                self._batches.submit(admitted)
                self._collect(next(iter(admitted)))
            except (CallError, LimitReachedError) as error:
                self._budget.stop(str(error))

    def forget(self, key: str) -> None:
        self._replies.discard(key)

    def _call_with_retries(self, key: str, body: Json, retries: int = _RETRIES) -> Delivery:
        try:
            return self._call(key, body)
        except CallError as error:
            if error.fatal:
                self._budget.stop(str(error))
            if error.too_long:
                raise InputTooLongError(str(error)) from None
            backoff = _FIRST_WAIT_SECONDS * 2 ** (_RETRIES - retries) * random.uniform(0.75, 1)
            wait = backoff if error.retry_after is None else error.retry_after
            if not (error.transient and retries and wait <= _LONGEST_WAIT_SECONDS):
                raise
        time.sleep(wait)
        return self._call_with_retries(key, body, retries - 1)

    def _call(self, key: str, body: Json) -> Delivery:
        ceiling = self._prices.usage(TokenCounts.at_most(body))
        self._budget.hold(ceiling)
        try:
            return self._keep(key, {"response": self._provider.send(body), "batch": False}, body)
        except CallError as error:
            if error.status == 200:
                self._budget.charge(ceiling, certain=False)
            raise
        finally:
            self._budget.release(ceiling)

    def _collect(self, key: str) -> None:
        with self._collecting:
            if self._batches is None or key not in self._batches:
                return
            try:
                for member, result in self._batches.collect(key):
                    self._keep_batch_result(member, result)
            except CallError as error:
                self._budget.stop(str(error))
                raise

    def _keep_batch_result(self, key: str, result: Json) -> None:
        try:
            if result["type"] != "succeeded":
                kind = result.get("error", {}).get("error", {}).get("type")
                raise LLMError(f"a batch request was not answered: {kind or result['type']}")
            self._keep(key, {"response": result["message"], "batch": True}, {"max_tokens": 0})
        except LLMError as error:
            self._failed_in_batch[key] = str(error)

    def _keep(self, key: str, entry: Json, body: Json) -> Delivery:
        response, usage = self._read(entry, body)
        self._budget.charge(usage)
        self._replies.put(key, entry)
        self._bought.add(key)
        return Delivery(response, usage, cached=False)

    def _read(self, entry: Any, body: Json) -> tuple[Response, Usage]:
        try:
            response = self._provider.parse(entry["response"])
            tokens = response.tokens or TokenCounts.likely(body)
            return response, self._prices.usage(tokens, batch=entry["batch"])
        except (LookupError, TypeError, AttributeError, ValueError):
            raise CallError("the server's response was malformed", status=200) from None
