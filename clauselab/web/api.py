"""The JSON API, through which the pages make every change too."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse, PlainTextResponse, StreamingResponse
from pydantic import BaseModel, Field, TypeAdapter
from starlette.concurrency import run_in_threadpool

from clauselab.errors import UsageError
from clauselab.web.config import MOST_FILES
from clauselab.web.decisions.clause_edits import ClauseEdit
from clauselab.web.decisions.finding_edits import FindingEdit
from clauselab.web.downloads import Download, DownloadFormat, all_labels, export
from clauselab.web.errors import NotFoundError
from clauselab.web.jobs.helpers import draw_page
from clauselab.web.jobs.job import File, Job, Options
from clauselab.web.jobs.unpacking import UNREAD, unpack_uploads
from clauselab.web.jobs.uploads import Upload
from clauselab.web.pages.viewer import page_views
from clauselab.web.playbooks import add_precedent, playbooks
from clauselab.web.stored_file import StoredFile
from clauselab.web.workbench import Bench, Number, TheFile, TheJob

router = APIRouter(prefix="/api")

SECONDS_BETWEEN_EVENTS = 0.1
UNCHANGED = Options()
JOB = TypeAdapter(Job)
FILE = "/jobs/{job}/files/{number}"
FILES_FIELD = {
    "type": "array",
    "items": {"type": "string", "format": "binary"},
    "description": f"Up to {MOST_FILES:,} contracts, or ZIP files or e-mails of them. "
    "Other kinds of file are skipped.",
}
FORM = {
    "type": "object",
    "required": ["files"],
    "properties": {"files": FILES_FIELD, **Options.model_json_schema()["properties"]},
}


class Precedent(BaseModel):
    key: str = Field(description="Of a playbook clause, from the file's `items`.")
    text: str = Field(max_length=20_000, description="{us} and {them} stand for the two sides.")
    note: str = Field("", max_length=2_000)


@router.post(
    "/jobs",
    status_code=201,
    openapi_extra={"requestBody": {"content": {"multipart/form-data": {"schema": FORM}}}},
)
async def start_a_job(bench: Bench, request: Request) -> Job:
    """Upload contracts and queue them. The reply is 429 while the queue is full."""
    await run_in_threadpool(bench.check_room)
    with bench.store.new_folder() as id:
        upload = Upload(bench.store.folder(id))
        await upload.receive(request)
        options = Options.model_validate(upload.fields)
        files, skipped = await run_in_threadpool(unpack_uploads, upload, options, bench.in_helper)
        return await run_in_threadpool(bench.submit, options, files, skipped)


@router.get("/jobs")
def list_jobs(
    bench: Bench, q: Annotated[str, Query(description="Words in the file names.")] = ""
) -> list[Job]:
    """The newest first."""
    return bench.store.jobs(q)


@router.get("/jobs/{job}")
def read_a_job(job: TheJob) -> Job:
    """Its state, and how many of its files are done."""
    return job


@router.get("/jobs/{job}/events", response_class=StreamingResponse)
def follow_a_job(bench: Bench, job: TheJob) -> StreamingResponse:
    """Server-sent events: the job now, and again at each change until it ends."""

    async def events() -> AsyncIterator[bytes]:
        now, sent = job, None
        with suppress(NotFoundError):
            while not bench.closing.is_set():
                if now != sent:
                    yield b"data: %s\n\n" % JOB.dump_json(sent := now)
                if not now.state.active:
                    return
                await asyncio.sleep(SECONDS_BETWEEN_EVENTS)
                now = await run_in_threadpool(bench.store.job, job.id)

    return StreamingResponse(events(), media_type="text/event-stream")


@router.post("/jobs/{job}/cancel")
def cancel_a_job(bench: Bench, job: TheJob) -> Job:
    """The files that it has finished stay."""
    bench.runner.stop(job.id)
    return bench.store.job(job.id)


@router.post("/jobs/{job}/resume")
def resume_a_job(bench: Bench, job: TheJob) -> Job:
    """Queue the files that were cancelled or failed. A hosted model gets its cap afresh."""
    bench.resume(job.id)
    return bench.store.job(job.id)


@router.post("/jobs/{job}/rerun", status_code=201)
def run_a_job_again(bench: Bench, job: TheJob, options: Options = UNCHANGED) -> Job:
    """A new job on the same files, with the corrections made so far. A hosted model must be named
    again; the other options default to the old job's."""
    earlier = job.options.model_dump(exclude={"model"})
    return bench.rerun(job, Options(**earlier | options.model_dump(exclude_unset=True)))


@router.delete("/jobs/{job}", status_code=204)
def delete_a_job(bench: Bench, job: TheJob) -> None:
    """With its files, results, corrections and cached model replies."""
    bench.delete(job.id)


@router.get("/jobs/{job}/files")
def list_files(bench: Bench, job: TheJob) -> list[File]:
    """In the order of the upload, each with its state."""
    return bench.store.files(job.id)


@router.get(FILE)
def read_results(contract: TheFile) -> dict[str, Any]:
    """The records of `extract` and `review --format jsonl` in one, with corrections applied."""
    return contract.to_record()


@router.get(f"{FILE}/text", response_class=PlainTextResponse)
def read_the_text(contract: TheFile) -> str:
    """The text that offsets refer to."""
    return contract.document.text


@router.get(f"{FILE}/original", response_class=FileResponse)
def download_the_original(bench: Bench, job: TheJob, number: Number) -> FileResponse:
    """The file as it was uploaded, or as its ZIP file or e-mail held it."""
    file = bench.store.file(job.id, number)
    if file.suffix == UNREAD:
        raise NotFoundError("this file could not be unpacked")
    headers = _attachment(PurePosixPath(file.name).name)
    return FileResponse(bench.store.source(file), 200, headers, "application/octet-stream")


@router.get(f"{FILE}/pages/{{page}}", response_class=Response)
def draw_a_page(bench: Bench, contract: TheFile, page: Number) -> Response:
    """A page of a PDF or a scan, as PNG."""
    for sheet in page_views(contract.source)[page - 1 : page]:
        upload = bench.store.source(contract.file)
        picture = bench.in_helper(draw_page, upload, page, sheet.rotation)
        return Response(picture, media_type="image/png")
    raise NotFoundError("this contract has no such page")


@router.post(f"{FILE}/clauses")
def correct_a_clause(contract: TheFile, edit: ClauseEdit) -> dict[str, Any]:
    """Confirm, correct, reject or add. Gives the file's results, and the `key` that changed."""
    return _edit(contract, edit)


@router.post(f"{FILE}/findings")
def correct_a_finding(contract: TheFile, edit: FindingEdit) -> dict[str, Any]:
    """Confirm, correct, reject or add. Gives the file's results, and the `key` that changed."""
    return _edit(contract, edit)


@router.post(f"{FILE}/precedents", status_code=201)
def save_a_precedent(
    bench: Bench, job: TheJob, contract: TheFile, precedent: Precedent
) -> dict[str, str]:
    """Add approved wording to the job's playbook, as a fallback for one of its clauses."""
    judgement, review = contract.item(precedent.key).judgement, contract.review
    if not (judgement and review and review.document_type):
        raise UsageError("only a clause of the playbook can have a precedent")
    place = job.options.playbook, review.document_type, judgement.rule
    add_precedent(bench.config, *place, precedent.text, precedent.note)
    return {"playbook": job.options.playbook, "rule": judgement.rule}


@router.get("/jobs/{job}/downloads/{format}", response_class=Response)
def download_results(
    bench: Bench,
    job: TheJob,
    format: DownloadFormat,
    file: Annotated[int | None, Query(ge=1, le=MOST_FILES, description="Only this file.")] = None,
) -> Response:
    """With corrections applied. Several files' redlines come as a ZIP archive."""
    return _sent(bench.in_helper(export, bench.config.home, job, format, file))


@router.get("/labels", response_class=Response)
def download_all_labels(bench: Bench) -> Response:
    """Every job's corrections of clauses, in SQuAD format, for `clauselab train --labels`."""
    return _sent(bench.in_helper(all_labels, bench.config.home))


@router.get("/playbooks")
def list_playbooks(bench: Bench) -> list[str]:
    """The names that a job may give."""
    return list(playbooks(bench.config))


def _edit(contract: StoredFile, edit: ClauseEdit | FindingEdit) -> dict[str, Any]:
    key = contract.edit(edit)
    return {"key": key, **StoredFile(contract.store, contract.file).to_record()}


def _sent(download: Download) -> Response:
    return Response(download.content, 200, _attachment(download.name), download.media_type)


def _attachment(name: str) -> dict[str, str]:
    printable = "".join(filter(str.isprintable, name))
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(printable, safe='')}"}
