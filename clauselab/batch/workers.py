"""Call functions in processes of their own, so that a hang or a crash costs only one file.

`multiprocessing` would not do: its pools cannot stop one task, it re-runs the caller's script, and
a Dask worker may not use it.
"""

import gc
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar

from clauselab.batch.deadline import out_of_time
from clauselab.documents.readers.tools import remove_scratch_files
from clauselab.errors import ClauselabError, UnreadableError

T = TypeVar("T")

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
ALIVE, RETURNED, RAISED, DIED = range(4)
SECONDS_TO_TIDY_UP = 1


class Workers:
    """A process for each thread that calls at once, started when needed and then used again."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        self._started: set[_Worker] = set()
        self._lock = threading.Lock()
        self._closed = False

    def call(self, function: Callable[..., object], *arguments: object) -> Any:
        worker = self._take()
        try:
            kind, value = worker.call((function, arguments), self._timeout)
        except UnreadableError:
            with self._lock:
                self._started.discard(worker)
            raise
        self._idle.put(worker)
        if kind == RAISED:
            raise value
        return value

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._started:
                worker.stop()

    def _take(self) -> "_Worker":
        with self._lock:
            if self._closed:
                raise ClauselabError("the run was stopped")
            with suppress(Empty):
                return self._idle.get_nowait()
            self._started.add(worker := _Worker())
            return worker


class _Worker:
    def __init__(self) -> None:
        # -P keeps the current folder, which may be a stranger's data room, off the import path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **ONE_THREAD, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        assert self._process.stdin and self._process.stdout
        self._requests = self._process.stdin
        self._replies: SimpleQueue[tuple[int, Any]] = SimpleQueue()
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

    def call(self, request: object, timeout: float) -> tuple[int, Any]:
        with suppress(OSError, ValueError):
            _send(self._requests, request)
        try:
            while (reply := self._replies.get(timeout=timeout))[0] == ALIVE:
                pass
        except Empty:
            self.stop()
            raise out_of_time(timeout) from None
        if reply[0] == DIED:
            self.stop()
            code = self._process.returncode
            cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
            raise UnreadableError(f"the process that was reading it died ({cause})")
        return reply

    def stop(self) -> None:
        """Ask first, so that it can stop Tesseract or LibreOffice and remove their files."""
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(SECONDS_TO_TIDY_UP)
        self._process.kill()
        if self._process.wait() < 0:
            remove_scratch_files(self._process.pid)
        with suppress(OSError):
            self._requests.close()

    def _listen(self, replies: IO[bytes]) -> None:
        with replies:
            _receive(replies, self._replies)
        self._replies.put((DIED, None))


def guarded(function: Callable[..., T], *arguments: object) -> T:
    """Whatever a strange file makes go wrong is that file's failure, and no other's."""
    try:
        return function(*arguments)
    except ClauselabError:
        raise
    except Exception as error:
        raise UnreadableError(f"reading it failed ({describe(error)})") from error


def describe(error: Exception) -> str:
    """An error that nobody foresaw, on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split())


def serve() -> None:
    """Answer calls until the parent goes away. Whatever a reader logs counts as progress."""
    gc.set_threshold(20_000)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    class Heartbeat(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            _send(replies, (ALIVE, None))

    log = logging.getLogger("clauselab")
    log.setLevel(logging.DEBUG)
    log.addHandler(Heartbeat())
    requests: SimpleQueue[tuple[Callable[..., object], tuple[object, ...]]] = SimpleQueue()
    with suppress(BrokenPipeError, SystemExit):
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        threading.Thread(target=_take_requests, args=[requests], daemon=True).start()
        while True:
            function, arguments = requests.get()
            try:
                reply = RETURNED, guarded(function, *arguments)
            except ClauselabError as error:
                reply = RAISED, error
            _send(replies, reply)
    os._exit(1)


def _take_requests(requests: "SimpleQueue[Any]") -> None:
    """The pipe closes when the parent is killed. Even a parser that hangs must not outlive it."""
    try:
        _receive(sys.stdin.buffer, requests)
    finally:
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(SECONDS_TO_TIDY_UP)
        remove_scratch_files(os.getpid())
        os._exit(1)


def _receive(pipe: IO[bytes], messages: "SimpleQueue[Any]") -> None:
    """Pass messages on until the other end goes away, which may be in the middle of one."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(pipe))


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
