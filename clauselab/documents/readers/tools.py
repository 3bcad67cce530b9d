"""Run the programs that read what Python cannot: Tesseract and LibreOffice."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from clauselab.errors import UnreadableError

SECONDS = 100


def run_tool(
    name: str, command: Sequence[str | Path], data: bytes = b"", env: Mapping[str, str] = {}
) -> bytes:
    """The program's output. One that hangs is stopped, with whatever it started."""
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, **env},
        start_new_session=True,
    ) as process:
        try:
            output, complaints = process.communicate(data, timeout=SECONDS)
        except subprocess.TimeoutExpired:
            raise UnreadableError(f"{name} did not finish in {SECONDS} seconds") from None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
    if process.returncode:
        cause = complaints.decode(errors="replace").strip().partition("\n")[0]
        raise UnreadableError(f"{name} failed: {cause or f'exit status {process.returncode}'}")
    return output
