"""Caps that hold however many calls are under way: each call first sets aside its worst case."""

from dataclasses import dataclass
from threading import Condition

from clauselab.llm.interface import LimitReachedError, Usage
from clauselab.llm.prices import ASSUMED_PRICES


@dataclass(frozen=True)
class Limits:
    max_cost: float | None = 5.0
    max_requests: int | None = None
    max_input_tokens: int | None = None


class Budget:
    def __init__(self, limits: Limits, *, hosted: bool) -> None:
        self.spent = Usage()
        self.requests = 0
        self.stopped: str | None = None
        self._limits = limits
        self._hosted = hosted
        self._counted = Usage()
        self._held: list[Usage] = []
        self._changed = Condition()

    def hold(self, ceiling: Usage) -> None:
        """Set a call's worst case aside, waiting for calls under way to give back what they can."""
        with self._changed:
            while not self.try_hold(ceiling):
                self._changed.wait()

    def try_hold(self, ceiling: Usage) -> bool:
        """False while other calls are in the way. With none in the way, a refusal stops the run."""
        with self._changed:
            breach = self._breach(ceiling)
            if breach and not self._held:
                self.stop(breach)
            if self.stopped:
                raise LimitReachedError(self.stopped)
            if not breach:
                self.requests += 1
                self._held.append(ceiling)
            return not breach

    def release(self, ceiling: Usage) -> None:
        with self._changed:
            self._held.remove(ceiling)
            self._changed.notify_all()

    def charge(self, usage: Usage, *, certain: bool = True) -> None:
        """Count usage. What a lost reply may have cost counts towards the caps only."""
        with self._changed:
            self._counted += self._priced(usage)
            if certain:
                self.spent += usage

    def stop(self, reason: str) -> None:
        with self._changed:
            self.stopped = self.stopped or reason
            self._changed.notify_all()

    def _breach(self, ceiling: Usage) -> str | None:
        limits = self._limits
        total = sum(map(self._priced, [*self._held, ceiling]), self._counted)
        if limits.max_requests is not None and self.requests >= limits.max_requests:
            return f"stopped at --max-requests {limits.max_requests}"
        if limits.max_input_tokens is not None and total.input_tokens > limits.max_input_tokens:
            return f"stopped: the next call could pass --max-input-tokens {limits.max_input_tokens}"
        if limits.max_cost is not None and (total.cost or 0) > limits.max_cost:
            guess = (
                " at a high assumed price, as this model has none" if ceiling.cost is None else ""
            )
            return f"stopped: the next call could pass --max-cost ${limits.max_cost:g}{guess}"
        return None

    def _priced(self, usage: Usage) -> Usage:
        if usage.cost is not None:
            return usage
        price_in, price_out = ASSUMED_PRICES if self._hosted else (0, 0)
        cost = (usage.input_tokens * price_in + usage.output_tokens * price_out) / 1e6
        return Usage(usage.input_tokens, usage.output_tokens, cost)
