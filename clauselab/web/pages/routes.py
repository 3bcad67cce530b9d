"""The pages. They only read: every change goes through the API."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from clauselab.clauses.answer import ANSWERED
from clauselab.documents.readers.kinds import FORMATS
from clauselab.documents.readers.limits import BYTES
from clauselab.exports import comparison as digest
from clauselab.reviews.comparison.effects import Version
from clauselab.reviews.finding import Kind, Risk
from clauselab.reviews.review import NOT_ADVICE
from clauselab.web.config import MOST_FILES, MOST_UPLOAD_BYTES
from clauselab.web.downloads import OFFERED
from clauselab.web.jobs.job import Job, Options, State
from clauselab.web.jobs.saved import COMPARISONS
from clauselab.web.pages import table, viewer
from clauselab.web.pages.panel import Panel
from clauselab.web.pages.rendering import TEMPLATES, page
from clauselab.web.playbooks import choices
from clauselab.web.workbench import Bench, Number, TheFile, TheJob, Workbench

router = APIRouter(include_in_schema=False)

RECENT, JOBS_A_PAGE = 5, 50
FILE = "/jobs/{job}/files/{number}"
TEMPLATES.globals |= {"OFFERED": OFFERED, "ANSWERED": ANSWERED, "NOT_ADVICE": NOT_ADVICE}
TEMPLATES.globals |= {"Kind": Kind, "Risk": Risk}
TEMPLATES.filters["shown"] = viewer.shown


@router.get("/")
def new_job(bench: Bench) -> Response:
    offered = choices(bench.config)
    limits = {"file": BYTES.most, "total": MOST_UPLOAD_BYTES, "count": MOST_FILES}
    return page(
        "new",
        options=Options(playbook=next(iter(offered["playbooks"]))),
        jobs=bench.store.jobs(limit=RECENT),
        accept=",".join(FORMATS),
        limits=limits,
        offered=offered,
    )


@router.get("/jobs")
def past_jobs(
    bench: Bench, q: str = "", skip: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> Response:
    jobs = bench.store.jobs(q, JOBS_A_PAGE + 1, skip)
    more = len(jobs) > JOBS_A_PAGE
    return page("jobs", jobs=jobs[:JOBS_A_PAGE], more=more, q=q, skip=skip, step=JOBS_A_PAGE)


@router.get("/jobs/{job}")
def job_page(bench: Bench, job: TheJob, view: Annotated[table.View, Query()]) -> Response:
    compare, skipped = job.options.kind == "compare", bench.store.skipped(job.id)
    if compare and job.state is State.DONE:
        return _comparison(bench, job)
    if job.total == 1 and job.state is State.DONE and not skipped:
        return RedirectResponse(f"/jobs/{job.id}/files/1", 303)
    rows = table.JobTable.of(table.load_rows(bench.store, job.id), view)
    return page("job", job=job, view=view, table=rows, skipped=skipped, size=table.PAGE)


@router.get("/jobs/{job}/again")
def run_again(bench: Bench, job: TheJob) -> Response:
    return page("again", job=job, offered=choices(bench.config))


@router.get(FILE)
def reader(
    bench: Bench, job: TheJob, contract: TheFile, view: Literal["pages", "text"] = "pages"
) -> Response:
    sheets = viewer.page_views(contract.source)
    nearest = "job = ? AND summary NOTNULL AND number {} ? ORDER BY number {} LIMIT 1"
    before, after = (
        bench.store.files_where(nearest.format(*order), job.id, contract.file.number)
        for order in (("<", "DESC"), (">", "ASC"))
    )
    as_text = view == "text" or not sheets
    blocks = list(viewer.blocks(contract.document.text)) if as_text else []
    beside = {"panel": Panel(contract), "before": before, "after": after}
    return page("reader", job=job, contract=contract, sheets=sheets, blocks=blocks, **beside)


@router.get(f"{FILE}/panel")
def panel(contract: TheFile) -> Response:
    return page("panel", contract=contract, panel=Panel(contract))


@router.get(f"{FILE}/lines/{{number_of_page}}")
def lines(contract: TheFile, number_of_page: Number) -> list[tuple[int, str, object]]:
    """The words to lay over a page's picture, so that they can be selected."""
    document = contract.document
    return [
        (start, viewer.shown(document.text[start:end]), box[1:5])
        for start, end, box in document.printed_lines
        if box.page == number_of_page
    ]


@router.get("/docs")
def api_reference(request: Request) -> Response:
    spec = request.app.openapi()

    def resolved(schema: dict[str, Any]) -> dict[str, Any]:
        name = schema.get("$ref", "").rpartition("/")[2]
        return {**spec["components"]["schemas"].get(name, {}), **schema}

    return page("api", spec=spec, resolved=resolved, base=str(request.base_url).rstrip("/"))


def _comparison(bench: Workbench, job: Job) -> Response:
    comparison = COMPARISONS.load(bench.store.source(bench.store.file(job.id, 1)))
    return page(
        "comparison",
        job=job,
        comparison=comparison,
        runs=digest.runs(comparison),
        versions=(Version(comparison.rows, "old"), Version(comparison.rows, "new")),
        digest=digest,
    )
