"""A job's results as files, with corrections applied. Made in a helper process."""

import json
import logging
import mimetypes
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple
from zipfile import ZipFile

from clauselab.errors import UsageError
from clauselab.exports.comparison import write_comparison
from clauselab.exports.formats import ComparisonFormat, ReviewFormat
from clauselab.exports.markdown import write_markdown
from clauselab.exports.results import result_report
from clauselab.exports.reviews import write_reviews
from clauselab.files import safe_name
from clauselab.reviews.review import Review
from clauselab.web.errors import ConflictError
from clauselab.web.jobs.job import File, Job, State
from clauselab.web.jobs.saved import COMPARISONS
from clauselab.web.jobs.store import Store
from clauselab.web.labels import labels
from clauselab.web.stored_file import StoredFile

log = logging.getLogger(__name__)


class DownloadFormat(StrEnum):
    XLSX = "xlsx"
    FINDINGS = "findings"
    JSON = "json"
    MARKDOWN = "markdown"
    HTML = "html"
    REDLINE = "redline"
    LABELS = "labels"


OFFERED = {
    "extract": (
        DownloadFormat.XLSX,
        DownloadFormat.MARKDOWN,
        DownloadFormat.JSON,
        DownloadFormat.LABELS,
    ),
    "review": (
        *(DownloadFormat.REDLINE, DownloadFormat.FINDINGS, DownloadFormat.XLSX),
        *(DownloadFormat.MARKDOWN, DownloadFormat.JSON, DownloadFormat.LABELS),
    ),
    "compare": (DownloadFormat.HTML, DownloadFormat.MARKDOWN, DownloadFormat.JSON),
}
ENDINGS = {
    DownloadFormat.FINDINGS: "findings.xlsx",
    DownloadFormat.MARKDOWN: "md",
    DownloadFormat.LABELS: "labels.json",
}


class Download(NamedTuple):
    name: str
    content: bytes

    @property
    def media_type(self) -> str:
        return mimetypes.guess_type(self.name)[0] or "application/octet-stream"


def export(home: Path, job: Job, format: DownloadFormat, number: int | None) -> Download:
    store, kind = Store(home), job.options.kind
    if format not in OFFERED[kind]:
        raise UsageError(f"this job comes as {', '.join(OFFERED[kind])}, and not as {format}")
    files = [store.file(job.id, number)] if number else store.files(job.id)
    if format is DownloadFormat.REDLINE:
        return _redlines(store, job, files)
    content = BytesIO()
    if kind == "compare":
        if job.state is not State.DONE:
            raise ConflictError(f"there is no comparison: the job is {job.state}")
        comparison = COMPARISONS.load(store.source(store.file(job.id, 1)))
        write_comparison(comparison, ComparisonFormat(format), content)
    else:
        _write(store, job, files, format, content)
    one = number or job.total == 1 or kind == "compare"
    stem = safe_name(PurePosixPath(files[-1].name).stem if one else job.title)
    return Download(f"{stem}.{kind}.{ENDINGS.get(format, format)}", content.getvalue())


def all_labels(home: Path) -> Download:
    store = Store(home)
    files = store.files_where("summary NOTNULL AND digest IN (SELECT digest FROM corrections)")
    return Download("labels.json", labels(_contracts(store, files)))


def _write(
    store: Store, job: Job, files: Sequence[File], format: DownloadFormat, out: IO[bytes]
) -> None:
    from clauselab.web import reports

    contracts = _contracts(store, files)
    if format is DownloadFormat.LABELS:
        out.write(labels(contract for contract in contracts if contract.file.readable))
    elif format is DownloadFormat.JSON:
        out.write(json.dumps(list(map(reports.record, contracts)), indent=1).encode())
    elif format is DownloadFormat.XLSX:
        reports.write_clauses(store, job, contracts, out)
    elif format is DownloadFormat.FINDINGS:
        reports.write_findings(map(_review, contracts), out)
    elif job.options.kind == "review":
        write_reviews(map(_review, contracts), ReviewFormat.MARKDOWN, out)
    else:
        results = map(reports.result, contracts)
        write_markdown((part for result in results for part in result_report(result)), out)


def _contracts(store: Store, files: Iterable[File]) -> Iterator[StoredFile]:
    for file in files:
        log.debug("exporting file %d", file.number)  # It counts as progress.
        yield StoredFile(store, file)


def _review(contract: StoredFile) -> Review:
    review = contract.review if contract.file.readable else None
    return review or Review(contract.file.name, contract.file.why_unread)


def _redlines(store: Store, job: Job, files: Sequence[File]) -> Download:
    if not (reviewed := [file for file in files if file.state is State.DONE]):
        raise ConflictError(f"there is no redline: {files[0].why_unread}")
    if len(files) == 1:
        return _redline(StoredFile(store, files[0]))
    archive = BytesIO()
    with ZipFile(archive, "w") as package:
        for contract in _contracts(store, reviewed):
            name, content = _redline(contract)
            package.writestr(f"{contract.file.number} {name}", content)
    return Download(f"{safe_name(job.title)}.redlines.zip", archive.getvalue())


def _redline(contract: StoredFile) -> Download:
    from clauselab.exports.redline import write_redline
    from clauselab.exports.redline.package import word_suffix

    upload, path = contract.store.source(contract.file), PurePosixPath(contract.file.name)
    # The other side is not to learn the names of our folders.
    document, suffix = replace(contract.document, source=path.name), word_suffix(upload) or ".docx"
    with TemporaryDirectory(dir=upload.parent) as scratch:
        output = Path(scratch, f"redline{suffix}")
        write_redline(upload, document, _review(contract).findings, output)
        return Download(f"{safe_name(path.stem)}.{output.name}", output.read_bytes())
