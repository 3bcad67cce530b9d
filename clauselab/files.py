"""Read a file as text, JSON or TOML; write one whole or not at all, and never over an input."""

import errno
import gzip
import hashlib
import json
import lzma
import os
import re
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import IO, Any

from clauselab.errors import ClauselabError, DiskFullError, UnreadableError, UsageError

ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "mac-roman", "gb18030"),
)
"""What English contracts are saved in. Offered every encoding, chardet takes "£" for Greek."""
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_SLIPS = {
    r"[=\[,]\s*“": "use straight quotes, not “ and ”",
    r"\A\s*```": "remove the lines that begin with ```",
    r"(?m)\xa0=|=\xa0|^ *\xa0": "replace the non-breaking spaces with ordinary ones",
}
"""What pasting from a document or a chat does to TOML, and how to mend it."""


def decode(data: bytes) -> str:
    """Text in any of `ENCODINGS`, with its line ends as "\\n"."""
    from chardet import detect

    encoding = detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise UnreadableError("this is a binary file, or text that should be saved again as UTF-8")
    return TextIOWrapper(BytesIO(data), encoding, errors="replace").read()


def read_unpacked(path: Path) -> bytes:
    """A file's bytes, decompressed where its name ends in `.xz` or `.gz`."""
    try:
        content = path.read_bytes()
        unpack = {".xz": lzma.decompress, ".gz": gzip.decompress}.get(path.suffix.lower())
        return unpack(content) if unpack else content
    except (lzma.LZMAError, gzip.BadGzipFile, EOFError) as error:
        raise ClauselabError(f"{path} is not a whole {path.suffix[1:]} file: {error}") from error
    except OSError as error:
        raise ClauselabError(f"{path}: {error.strerror}") from error


def read_json(path: Path) -> tuple[Any, str]:
    """The value in a `.json` or `.json.xz` file, and the SHA-256 of its unpacked bytes."""
    content = read_unpacked(path)
    try:
        return json.loads(content), hashlib.sha256(content).hexdigest()
    except (ValueError, RecursionError) as error:
        raise ClauselabError(f"{path} is not valid JSON: {error}") from error


def read_text(path: Path) -> str:
    """A file that a user wrote. Whatever is wrong with it is a wrong call."""
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from error
    except UnreadableError as error:
        raise UsageError(f"{path}: {error}") from error


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        hint = next((f"; {fix}" for slip, fix in _SLIPS.items() if re.search(slip, text)), "")
        raise UsageError(f"{path}: not valid TOML: {error}{hint}") from error


def as_toml(value: object) -> str:
    """JSON's strings are TOML's, except that TOML forbids a bare delete character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def safe_name(name: str) -> str:
    """A stranger's name for a file, with nothing in it that a file system or a terminal obeys."""
    return re.sub(r"[^\w .()&,+-]", "_", name)[:100]


def refuse_to_overwrite(output: Path, inputs: Iterable[str | Path]) -> None:
    for path in inputs if output.exists() else ():
        with suppress(OSError):
            if output.samefile(path):
                raise UsageError(f"--output {output} is one of the inputs; choose another name")


@contextmanager
def naming_full_disk(name: Path | str) -> Iterator[None]:
    """The system's own error for a failed write does not say which file it was."""
    try:
        yield
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        raise DiskFullError(f"cannot write {name}: {error.strerror}") from error


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    """The file that `--output` names, or else standard output."""
    output = write_atomically(path) if path else nullcontext(sys.stdout.buffer)
    with naming_full_disk(path or "standard output"), output as file:
        yield file
        file.flush()


@contextmanager
def write_atomically(path: Path, mode: int | None = None) -> Iterator[IO[bytes]]:
    """Gathers in a file without a name, so that a run which is killed leaves nothing behind.

    The file gets the permissions in `mode`, or else keeps those that it had.
    """
    if path.is_dir():
        raise UsageError(f"--output {path} is a folder; name a file")
    if path.exists() and not path.is_file():
        with naming_full_disk(path), path.open("wb") as device:
            yield device
        return
    target = path.resolve()
    with naming_full_disk(path), ExitStack() as stack:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.exists():
                # Find out now, and not after an hour's work, that it is read-only or open in Excel.
                target.open("ab").close()
            gathered = stack.enter_context(tempfile.TemporaryFile(dir=target.parent))
        except OSError as error:
            raise UsageError(f"cannot write {path}: {error.strerror}") from error
        yield gathered
        _publish(gathered, target, mode)


def _publish(gathered: IO[bytes], target: Path, mode: int | None) -> None:
    with tempfile.TemporaryDirectory(prefix=".clauselab-", dir=target.parent) as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            gathered.seek(0)
            shutil.copyfileobj(gathered, file)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            draft.chmod(mode)
        elif target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
