"""What a call costs, and what it might cost before it is made."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from clauselab.llm.interface import Usage

# CUAD's contracts run to 4.3 bytes a token on Claude 4.5, and later models count 30% more tokens.
_BYTES_PER_TOKEN = 3.3
_BYTES_PER_DENSE_TOKEN = 2.0
_HIDDEN_PROMPT_TOKENS = 500
_TYPICAL_REPLY_TOKENS = 500

ASSUMED_PRICES = (15.0, 75.0)
"""Dollars per million tokens, in and out, at which an unpriced hosted model counts to the cap."""


@dataclass(frozen=True)
class TokenCounts:
    input: int
    """Cache reads and writes included."""
    output: int
    cache_read: int = 0
    cache_write: int = 0

    @classmethod
    def likely(cls, body: Mapping[str, Any]) -> "TokenCounts":
        output = min(_TYPICAL_REPLY_TOKENS, body["max_tokens"])
        return cls(round(_size(body) / _BYTES_PER_TOKEN), output)

    @classmethod
    def at_most(cls, body: Mapping[str, Any]) -> "TokenCounts":
        sent = round(_size(body) / _BYTES_PER_DENSE_TOKEN) + _HIDDEN_PROMPT_TOKENS
        return cls(sent, body["max_tokens"])


@dataclass(frozen=True)
class Prices:
    """A model's list prices. Either may be overridden, in dollars per million tokens."""

    provider: str
    model: str
    input_per_1m: float | None = None
    output_per_1m: float | None = None

    def usage(self, tokens: TokenCounts, *, batch: bool = False) -> Usage:
        cost_in, cost_out = self._listed(tokens, batch)
        millionths = 0.5e-6 if batch else 1e-6
        if self.input_per_1m is not None:
            cost_in = tokens.input * self.input_per_1m * millionths
        if self.output_per_1m is not None:
            cost_out = tokens.output * self.output_per_1m * millionths
        cost = None if cost_in is None or cost_out is None else cost_in + cost_out
        return Usage(tokens.input, tokens.output, cost)

    def _listed(self, tokens: TokenCounts, batch: bool) -> tuple[float | None, float | None]:
        import genai_prices

        usage = genai_prices.Usage(
            input_tokens=tokens.input,
            output_tokens=tokens.output,
            cache_read_tokens=tokens.cache_read,
            cache_write_tokens=tokens.cache_write,
        )
        try:
            price = genai_prices.calc_price(
                usage,
                self.model,
                provider_id=self.provider,
                price_context={"processing": "batch"} if batch else None,
            )
        except LookupError:
            return None, None
        return float(price.input_price), float(price.output_price)


def _size(body: Mapping[str, Any]) -> int:
    return len(json.dumps(body, ensure_ascii=False).encode(errors="replace"))
