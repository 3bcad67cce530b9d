"""Write a file whole or not at all, and never over an input."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from clauselab.errors import UsageError


def refuse_to_overwrite(output: Path, inputs: Iterable[str | Path]) -> None:
    for path in inputs if output.exists() else ():
        with suppress(OSError):
            if output.samefile(path):
                raise UsageError(f"--output {output} is one of the inputs; choose another name")


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    """The file that `--output` names, or else standard output."""
    with write_atomically(path) if path else nullcontext(sys.stdout.buffer) as file:
        yield file
        file.flush()


@contextmanager
def write_atomically(path: Path) -> Iterator[IO[bytes]]:
    """Gathers in a file without a name, so that a run which is killed leaves nothing behind."""
    if path.is_dir():
        raise UsageError(f"--output {path} is a folder; name a file")
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    target = path.resolve()
    with ExitStack() as stack:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.exists():
                # Find out now, and not after an hour's work, that it is read-only or open in Excel.
                target.open("ab").close()
            gathered = stack.enter_context(tempfile.TemporaryFile(dir=target.parent))
        except OSError as error:
            raise UsageError(f"cannot write {path}: {error.strerror}") from error
        yield gathered
        _publish(gathered, target)


def _publish(gathered: IO[bytes], target: Path) -> None:
    """A file that is replaced keeps its permissions."""
    with tempfile.TemporaryDirectory(prefix=".clauselab-", dir=target.parent) as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            gathered.seek(0)
            shutil.copyfileobj(gathered, file)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
