"""A task that misbehaves as its file's text says, and a cluster on loopback to run tasks on."""

import logging
import os
import re
import signal
import time
from dataclasses import dataclass
from pathlib import Path

from clauselab.documents.readers.tools import scratch_file


@dataclass(frozen=True)
class Echo:
    source: str
    error: str | None = None
    text: str = ""
    process: int = 0


def local_cluster(workers):
    import pytest  # Here, so that worker processes start without it.

    return pytest.importorskip("distributed").LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
    )


@dataclass(frozen=True)
class Obey:
    setting: str = ""
    result_type = Echo
    depends_on = ()

    def load(self):
        return obey


def obey(document, llm):  # noqa: C901
    match document.text.split(maxsplit=1):
        case ["hang", *note]:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            for path in note:
                Path(path).write_text(str(os.getpid()))
            time.sleep(60)
        case ["crash"]:
            os.kill(os.getpid(), signal.SIGKILL)
        case ["crash", "unpacking"]:
            with scratch_file(b"secret", ".txt"):
                os.kill(os.getpid(), signal.SIGKILL)
        case ["backtrack"]:
            re.fullmatch("(a+)+b", "a" * 31)
        case ["spin"]:
            for _ in range(6_000):
                time.sleep(0.01)
        case ["raise"]:
            raise KeyError("glyph")
        case ["print"]:
            print("noise from a library", flush=True)
        case ["plod"]:
            for page in range(25):
                logging.getLogger("clauselab.reader").debug("page %d", page)
                time.sleep(0.1)
    return Echo("", text=document.text, process=os.getpid())
