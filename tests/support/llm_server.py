"""A loopback server for the real SDKs: Messages, Message Batches and Chat Completions.

It rejects what the real APIs reject (see `llm_rules`), and otherwise says what a test tells it to.
It tests plumbing, and yields no accuracy figure.
"""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support import llm_rules
from tests.support.llm_rules import RejectedError

KEY = "sk-test-0123456789abcdef"
FINISH_REASONS = {
    "end_turn": "stop",
    "tool_use": "tool_calls",
    "max_tokens": "length",
    "refusal": "content_filter",
}


@dataclass(frozen=True)
class Answer:
    text: str = ""
    tool: str | None = None
    arguments: object = None
    data: object = None
    """Sent as JSON text."""
    stop: str | None = None
    """One of Claude's stop reasons. For Chat Completions it is translated."""
    status: int = 200
    """Anything else sends an error, with `text` as its message."""
    error_code: str | None = None
    headers: dict = field(default_factory=lambda: {"retry-after": "0"})
    usage: dict = field(default_factory=dict)
    raw: bytes | None = None
    """Sent in place of the whole response body."""

    @property
    def content(self):
        return self.text if self.data is None else json.dumps(self.data)

    @property
    def stop_reason(self):
        return self.stop or ("tool_use" if self.tool else "end_turn")


@dataclass(frozen=True)
class Call:
    body: dict
    batched: bool = False

    @property
    def system(self):
        first = self.body["messages"][0]
        return first["content"] if first["role"] == "system" else self.body.get("system", "")

    @property
    def prompt(self):
        return next(m["content"] for m in self.body["messages"] if m["role"] == "user")

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools", ())]

    @property
    def turn(self):
        """How many times the model has already spoken."""
        return sum(message["role"] == "assistant" for message in self.body["messages"])

    @property
    def last(self):
        """The text of the newest message or tool result."""
        content = self.body["messages"][-1]["content"]
        return (
            content
            if isinstance(content, str)
            else content[-1].get("content") or content[-1]["text"]
        )

    @property
    def tokens(self):
        return len(json.dumps(self.body)) // 4


def in_turn(*answers):
    """A `respond` that gives these answers in order, and then repeats the last."""
    remaining = list(answers)
    return lambda call: remaining.pop(0) if len(remaining) > 1 else remaining[0]


class LLMServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, respond=lambda call: Answer("ok"), latency=0.0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond, self.latency = respond, latency
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls, self.batches = [], {}
        self.batches_end = True
        self.environment = {
            "ANTHROPIC_BASE_URL": self.url,
            "ANTHROPIC_API_KEY": KEY,
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": KEY,
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def use(self, monkeypatch):
        for name, value in self.environment.items():
            monkeypatch.setenv(name, value)
        return self

    def answer(self, call):
        self.calls.append(call)
        time.sleep(self.latency)
        return self.respond(call)

    def start_batch(self, requests):
        llm_rules.check_batch(requests)
        name = f"msgbatch_{len(self.batches)}"
        self.batches[name] = [
            {"custom_id": request["custom_id"], "result": self._result(request["params"])}
            for request in requests
        ][::-1]  # Results come in no particular order.
        return name

    def batch_status(self, name):
        return {
            "id": name,
            "type": "message_batch",
            "processing_status": "ended" if self.batches_end else "in_progress",
            "results_url": f"{self.url}/v1/messages/batches/{name}/results",
        }

    def _result(self, body):
        try:
            llm_rules.check_message(body)
        except RejectedError as error:
            return {"type": "errored", "error": _error(str(error))}
        call = Call(body, batched=True)
        answer = self.answer(call)
        if answer.stop in ("expired", "canceled"):
            return {"type": answer.stop}
        if answer.status != 200:
            return {"type": "errored", "error": _error(answer.text)}
        return {"type": "succeeded", "message": _message(call, answer)}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        try:
            sent = self.headers["authorization"]
            llm_rules.require(sent == f"Bearer {KEY}", f"invalid key: {sent}", 401)
            if self.path == "/v1/messages/batches":
                self._send(self.server.batch_status(self.server.start_batch(body["requests"])))
            elif self.path == "/v1/messages":
                llm_rules.check_message(body)
                self._answer(Call(body), _events if body.get("stream") else _message)
            else:
                llm_rules.require(self.path == "/v1/chat/completions", "no such route", 404)
                llm_rules.check_chat(body)
                self._answer(Call(body), _completion)
        except RejectedError as error:
            self._send(_error(str(error)), error.status)

    def do_GET(self):
        name, _, results = self.path.removeprefix("/v1/messages/batches/").partition("/")
        if name not in self.server.batches:
            self._send(_error("no such batch"), 404)
        elif results:
            self._send("\n".join(map(json.dumps, self.server.batches[name])).encode())
        else:
            self._send(self.server.batch_status(name))

    def _answer(self, call, render):
        answer = self.server.answer(call)
        if answer.status != 200:
            self._send(_error(answer.text, answer.error_code), answer.status, answer.headers)
        else:
            kind = {"content-type": "text/event-stream"} if render is _events else {}
            self._send(render(call, answer) if answer.raw is None else answer.raw, headers=kind)

    def _send(self, payload, status=200, headers=None):
        content = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        self.send_response(status)
        standard = {"content-type": "application/json", "content-length": len(content)}
        for name, value in (standard | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


def _error(message, code=None, kind="api_error"):
    error = {"type": kind, "message": message, "code": code, "details": {"error_code": code}}
    return {"type": "error", "error": error}


def _message(call, answer):
    signature = llm_rules.signature(call.body, len(call.body["messages"]), answer.stop_reason)
    blocks = [{"type": "thinking", "thinking": answer.stop_reason, "signature": signature}]
    if answer.content:
        blocks.append({"type": "text", "text": answer.content})
    if answer.tool:
        name = f"toolu_{call.turn}"
        blocks.append(
            {"type": "tool_use", "id": name, "name": answer.tool, "input": answer.arguments}
        )
    refusal = {"type": "refusal", "category": "cyber"} if answer.stop == "refusal" else None
    usage = {"input_tokens": call.tokens, "output_tokens": 20, "cache_read_input_tokens": None}
    return {
        "id": "msg_0",
        "type": "message",
        "role": "assistant",
        "model": call.body["model"],
        "content": blocks,
        "stop_reason": answer.stop_reason,
        "stop_details": refusal,
        "usage": usage | answer.usage,
    }


def _events(call, answer):
    message = _message(call, answer)
    events = [{"type": "message_start", "message": message | {"content": [], "stop_reason": None}}]
    for index, block in enumerate(message["content"]):
        events.append({"type": "content_block_start", "index": index, "content_block": block})
        events.append({"type": "content_block_stop", "index": index})
    if answer.stop == "overloaded":
        events.append(_error("Overloaded", kind="overloaded_error"))
    delta = {"stop_reason": message["stop_reason"]}
    events.append({"type": "message_delta", "delta": delta, "usage": message["usage"]})
    events.append({"type": "message_stop"})
    return "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events).encode()


def _completion(call, answer):
    message = {"role": "assistant", "content": answer.content or None}
    if answer.tool:
        arguments = answer.arguments
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        function = {"name": answer.tool, "arguments": text}
        message["tool_calls"] = [
            {"id": f"call_{call.turn}", "type": "function", "function": function}
        ]
    reason = FINISH_REASONS.get(answer.stop_reason, answer.stop_reason)
    return {
        "id": "chatcmpl_0",
        "object": "chat.completion",
        "model": call.body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": reason}],
        "usage": {"prompt_tokens": call.tokens, "completion_tokens": 20} | answer.usage,
    }
