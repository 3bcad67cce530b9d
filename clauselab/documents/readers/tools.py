"""Run the programs that read what Python cannot, and keep files for readers that need a path."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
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


@contextmanager
def scratch_file(data: bytes, suffix: str) -> Iterator[Path]:
    """A private copy, which lasts for the block."""
    with ExitStack() as stack:
        try:
            folder = tempfile.TemporaryDirectory(prefix=f"clauselab-{os.getpid()}-")
            path = Path(stack.enter_context(folder), f"contract{suffix}")
            path.write_bytes(data)
        except OSError as error:
            place = tempfile.tempdir or "a temporary folder"
            raise UnreadableError(f"cannot write in {place}: {error.strerror}") from error
        yield path


def remove_scratch_files(process: int) -> None:
    """Those of a process that is stopped too abruptly to remove its own."""
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"clauselab-{process}-*"):
            shutil.rmtree(folder)
