"""Stream a form's files straight into a job's private folder, under names of our own."""

import os
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from python_multipart import create_form_parser, multipart
from python_multipart.exceptions import FormParserError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from clauselab.documents.readers.kinds import FORMATS
from clauselab.documents.readers.limits import BYTES
from clauselab.errors import UsageError
from clauselab.web.config import MOST_FILES
from clauselab.web.errors import TooLargeError
from clauselab.web.jobs.job import File, State

LONGEST_NAME = 300


@dataclass
class Upload:
    folder: Path
    fields: dict[str, str] = field(default_factory=dict)
    files: list[File] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each other file was left out."""
    whole: bool = False
    _parts: int = 0

    async def receive(self, request: Request) -> None:
        kind = request.headers.get("content-type", "")
        if not kind.lower().startswith("multipart/form-data"):
            raise UsageError("send the files as multipart/form-data")
        limits = {"MAX_FIELDS": 20, "MAX_FIELD_SIZE": 10_000, "MAX_MEMORY_FILE_SIZE": 0}
        places = {"UPLOAD_DIR": os.fspath(self.folder), "UPLOAD_DELETE_TMP": False}
        try:
            headers = {"Content-Type": kind.encode("latin-1")}
            parser = create_form_parser(headers, self._take_field, self._take_file, limits | places)
            parser.on_end = self._finish
            async for chunk in request.stream():
                await run_in_threadpool(parser.write, chunk)
        except FormParserError as error:
            raise UsageError(f"the upload is not a well-formed form: {error}") from error
        if not self.whole:
            raise UsageError("the upload was cut short; send it again")

    def _finish(self) -> None:
        self.whole = True

    def _take_field(self, part: multipart.Field) -> None:
        if part.field_name and part.value:
            self.fields[_text(part.field_name)] = _text(part.value)

    def _take_file(self, part: multipart.File) -> None:
        if part.in_memory:
            part.flush_to_disk()
        part.close()
        received = Path(os.fsdecode(part.actual_file_name or b""))
        self._parts += 1
        if self._parts > MOST_FILES:
            raise TooLargeError(f"a job takes at most {MOST_FILES:,} files; split them up")
        name = _text(part.file_name or b"").replace("%22", '"').replace("\\", "/")[-LONGEST_NAME:]
        if reason := _reason_to_skip(PurePosixPath(name), part.size):
            received.unlink()
            self.skipped |= {name: reason} if name else {}
            return
        suffix = PurePosixPath(name).suffix.lower()
        file = File(self.folder.name, len(self.files) + 1, name, suffix, State.QUEUED, None, None)
        received.rename(self.folder / file.stored_name)
        self.files.append(file)


def _text(raw: bytes) -> str:
    """A Mac spells "é" as two characters, which nobody would find by typing one."""
    return unicodedata.normalize("NFC", raw.decode(errors="replace"))


def _reason_to_skip(path: PurePosixPath, size: int) -> str | None:
    if path.name.startswith((".", "~$")) or "__MACOSX" in path.parts:
        return "a hidden or temporary file"
    if (suffix := path.suffix.lower()) not in FORMATS:
        return f"{suffix} files are not read" if suffix else "its name has no extension"
    return f"the file is past the limit of {BYTES.name}" if size > BYTES.most else None
