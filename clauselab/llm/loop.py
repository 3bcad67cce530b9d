"""The tool-use loop: a model calls tools until it makes a report that holds, within bounds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from clauselab.llm.interface import LLM, LLMError, Request, Tool, ToolResult, Turn, Usage

Value = TypeVar("Value")


class ToolError(Exception):
    """Raised by an action. The message goes back to the model, which may try again."""


@dataclass(frozen=True)
class Action(Generic[Value]):
    """A tool, and the function that its checked arguments are given to."""

    tool: Tool
    run: Callable[[Mapping[str, Any]], Value]


@dataclass(frozen=True)
class Bounds:
    turns: int = 12
    """The most replies that the model may give."""
    retries: int = 2
    """How many times a report may be sent back."""


@dataclass(frozen=True)
class Conversation(Generic[Value]):
    turns: tuple[Turn, ...]
    """Every reply, with what was said back to it."""
    usage: Usage
    report: Value | None = None
    error: str | None = None
    """Why there is no report: a call failed, or the turns or the retries ran out."""


def converse(
    llm: LLM,
    request: Request,
    actions: Sequence[Action[str]],
    finish: Action[Value],
    bounds: Bounds = Bounds(),
) -> Conversation[Value]:
    """Answer the model's tool calls until `finish` accepts one. `LLMError` is never raised.

    The system prompt and the tools stay the same throughout, since Claude rejects a conversation
    whose past has changed. So `finish` is asked for, and never forced.
    """
    request = replace(request, tools=(*(action.tool for action in actions), finish.tool))
    runs = {action.tool.name: action.run for action in actions}
    usage, rejections = Usage(), 0
    for turns_left in reversed(range(bounds.turns)):
        try:
            reply = llm.complete(request)
        except LLMError as error:
            return Conversation(request.turns, usage + error.usage, error=str(error))
        usage += reply.usage
        results: list[ToolResult] = []
        for call in reply.tool_calls:
            try:
                if call.name == finish.tool.name:
                    report = finish.run(call.arguments)
                    return Conversation((*request.turns, Turn(reply, (*results,))), usage, report)
                results.append(ToolResult(call, runs[call.name](call.arguments)))
            except ToolError as error:
                rejections += call.name == finish.tool.name
                results.append(ToolResult(call, str(error), is_error=True))
        reminder = _reminder(finish.tool.name, turns_left, called=bool(results))
        request = request.followed_by(Turn(reply, tuple(results), reminder))
        if rejections > bounds.retries:
            why = f"the model's report was rejected {rejections} times"
            return Conversation(request.turns, usage, error=why)
    why = f"the model did not finish within {bounds.turns} turns"
    return Conversation(request.turns, usage, error=why)


def _reminder(finish: str, turns_left: int, called: bool) -> str:
    if turns_left == 1:
        return f"Your next turn is your last: call {finish} now."
    return "" if called else f"Use a tool, or call {finish} if you are done."
