"""Stop work in this process that takes too long.

A worker could simply be killed, but it would have to load the model first, which is most of the
time that one contract takes.
"""

import ctypes
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from clauselab.errors import UnreadableError


class _OutOfTime(BaseException):
    """Not an `Exception`, so that nothing on the way takes it for a failure of its own."""


def out_of_time(seconds: float) -> UnreadableError:
    return UnreadableError(f"gave up after {seconds:g} seconds without progress")


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Raises an `UnreadableError`. A call into a compiled library is first left to return."""
    alarm_is_free = (
        hasattr(signal, "setitimer")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) == signal.SIG_DFL
    )
    try:
        with _alarm(seconds) if alarm_is_free else _timer(seconds):
            yield
    except _OutOfTime:
        raise out_of_time(seconds) from None


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Only a signal breaks into a regular expression or a wait."""

    def ring(*_: object) -> None:
        raise _OutOfTime

    signal.signal(signal.SIGALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)


@contextmanager
def _timer(seconds: float) -> Iterator[None]:
    arguments = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(_OutOfTime)
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, arguments)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
