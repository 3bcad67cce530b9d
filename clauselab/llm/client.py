"""The model as readers see it: one call gives a whole, checked reply or an error."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from clauselab.llm.batches import Batches
from clauselab.llm.budget import Budget, Limits
from clauselab.llm.cache import Cache, content_key
from clauselab.llm.checks import checked
from clauselab.llm.endpoint import Endpoint
from clauselab.llm.interface import (
    InputTooLongError,
    LimitReachedError,
    LLMError,
    Reply,
    Request,
    Turn,
    Usage,
)
from clauselab.llm.prices import Prices, TokenCounts
from clauselab.llm.provider import Json, Provider, Response, Stop
from clauselab.llm.transport import Delivery, Transport

Item = TypeVar("Item")
Result = TypeVar("Result")

_TIMES_ASKED_AGAIN = {Stop.PAUSED: 3, Stop.TRUNCATED: 1, Stop.OFF_SCHEMA: 1}
_SMALLEST_CONTEXT_WINDOW = 2000


@dataclass(frozen=True)
class LLMOptions(Limits):
    input_price_per_1m: float | None = None
    output_price_per_1m: float | None = None
    concurrency: int = 16
    batch: bool = False
    dry_run: bool = False
    temperature: float | None = 0
    """For OpenAI-compatible servers; Claude has none."""
    cache: Path | None = None
    """A folder for this run's replies alone, so that deleting it forgets them."""


@dataclass(frozen=True)
class Plan:
    """A request as it would go on the wire, with its likely cost and the most that it could."""

    body: Json
    estimate: Usage
    ceiling: Usage


class _Deferred(BaseException):
    """Unwinds work that must wait for a batch. No reader may mistake it for a failed call."""

    def __init__(self, key: str, body: Json) -> None:
        self.key, self.body = key, body


class Client:
    """An `LLM` with a cache and a budget. Share one among a run's threads."""

    def __init__(
        self,
        name: str,
        provider: Provider,
        endpoint: Endpoint,
        options: LLMOptions,
        batches: Batches | None = None,
    ) -> None:
        self.name = name
        self.host = endpoint.host
        self.plans: list[Plan] = []
        self._provider = provider
        self._endpoint = endpoint
        self._options = options
        company, _, model = name.partition(":")
        self._prices = Prices(
            company, model, options.input_price_per_1m, options.output_price_per_1m
        )
        self._budget = Budget(options, hosted=not endpoint.is_local)
        replies = Cache("replies", options.cache)
        self._transport = Transport(provider, self._prices, self._budget, replies, batches)
        self._failures: dict[str, LLMError] = {}
        self._gathering = False

    @property
    def spent(self) -> Usage:
        """What this run has paid for: replies from the cache add nothing."""
        return self._budget.spent

    @property
    def requests(self) -> int:
        return self._budget.requests

    @property
    def stopped(self) -> str | None:
        """Why nothing more will be sent, once a cap or a fatal error has stopped the run."""
        return self._budget.stopped

    def plan(self, request: Request) -> Plan:
        body, batch = self._provider.body(request), self._options.batch
        estimate = self._prices.usage(TokenCounts.likely(body), batch=batch)
        return Plan(body, estimate, self._prices.usage(TokenCounts.at_most(body), batch=batch))

    def complete(self, request: Request) -> Reply:
        if self._options.dry_run:
            self.plans.append(self.plan(request))
            raise LLMError("dry run: nothing was sent")
        first = self._key(self._provider.body(request), attempt=0)
        if first in self._failures:
            raise self._failures[first]
        deliveries: dict[str, Delivery] = {}
        try:
            return checked(self._converse(request, deliveries), request)
        except LLMError as error:
            error.usage = sum((delivery.usage for delivery in deliveries.values()), Usage())
            if not isinstance(error, LimitReachedError):
                # The next run tries afresh. The next round of this run's batches must not.
                for key in deliveries:
                    self._transport.forget(key)
                if self._gathering:
                    self._failures[first] = error
            raise

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Apply work that calls this model to each item, several at once, and yield in order.

        With batches, `work` is abandoned at a call that has no reply yet and run again when the
        batch has ended, so it must have no side effects.
        """
        if self._options.dry_run:
            return map(work, items)
        if self._options.batch:
            return self._map_in_batches(work, items)
        return self._map_in_threads(work, items)

    def _map_in_threads(
        self, work: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        pool, under_way = ThreadPoolExecutor(self._options.concurrency), deque[Future[Result]]()
        try:
            for item in items:
                under_way.append(pool.submit(work, item))
                if len(under_way) > 4 * self._options.concurrency:
                    yield under_way.popleft().result()
            while under_way:
                yield under_way.popleft().result()
        except KeyboardInterrupt:
            self._budget.stop("interrupted")
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def _map_in_batches(
        self, work: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        waiting, results = dict(enumerate(items)), dict[int, Result]()
        while waiting:
            wanted, self._gathering = {}, True
            try:
                for position, item in list(waiting.items()):
                    try:
                        results[position] = work(item)
                        del waiting[position]
                    except _Deferred as deferred:
                        wanted[deferred.key] = deferred.body
            finally:
                self._gathering = False
            if wanted:
                self._transport.fetch_as_batch(wanted)
        return (results[position] for position in sorted(results))

    def _converse(self, request: Request, deliveries: dict[str, Delivery]) -> Reply:
        """Ask until the model has finished, noting each response in `deliveries`."""
        chances, kept = dict(_TIMES_ASKED_AGAIN), list[Response]()
        while True:
            body = self._provider.body(request)
            key = self._key(body, attempt=len(deliveries))
            deliveries[key] = self._deliver(key, body)
            response = deliveries[key].response
            stop = Stop.TOO_LONG if _partly_read(request, response) else response.stop
            if stop is Stop.DONE:
                return _reply([*kept, response], deliveries.values())
            if not chances.get(stop):
                detail = f" ({response.detail})" if response.detail else ""
                error = InputTooLongError if stop is Stop.TOO_LONG else LLMError
                raise error(self._endpoint.printable(f"the model {stop.value}{detail}"))
            chances[stop] -= 1
            if stop is Stop.PAUSED:
                kept.append(response)
                request = request.followed_by(Turn(_reply([response], [])))
            elif stop is Stop.TRUNCATED:
                request = replace(request, max_tokens=2 * request.max_tokens)

    def _deliver(self, key: str, body: Json) -> Delivery:
        if not self._gathering:
            return self._transport.fetch(key, body)
        if delivery := self._transport.recall(key, body):
            return delivery
        raise LimitReachedError(self.stopped) if self.stopped else _Deferred(key, body)

    def _key(self, body: Json, attempt: int) -> str:
        return content_key(self._endpoint.url, self.name, body, attempt)


def _partly_read(request: Request, response: Response) -> bool:
    """Some local servers silently cut a long prompt, and so count fewer tokens than words."""
    read = response.tokens.input if response.tokens else 0
    return _SMALLEST_CONTEXT_WINDOW <= read < len(request.prompt.split())


def _reply(responses: list[Response], deliveries: Iterable[Delivery]) -> Reply:
    deliveries = list(deliveries)
    return Reply(
        text="".join(response.text for response in responses),
        tool_calls=tuple(call for response in responses for call in response.tool_calls),
        usage=sum((delivery.usage for delivery in deliveries), Usage()),
        cached=all(delivery.cached for delivery in deliveries),
        messages=tuple(response.message for response in responses),
    )
