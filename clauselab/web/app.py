"""Put the workbench together, and serve it."""

import gc
import socket
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from types import FrameType

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from clauselab.errors import ClauselabError, UsageError
from clauselab.web import api
from clauselab.web.config import Config
from clauselab.web.errors import RefusedError
from clauselab.web.guard import Guard
from clauselab.web.pages import routes
from clauselab.web.pages.rendering import TEMPLATES, failure
from clauselab.web.playbooks import choices
from clauselab.web.workbench import Workbench

EXPECTED = (ClauselabError, HTTPException, RequestValidationError, ValidationError)


def create_app(bench: Workbench) -> ASGIApp:
    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(title="clauselab", version="1", docs_url=None, redoc_url=None)
    app.state.workbench = bench
    app.include_router(api.router)
    app.include_router(routes.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (*EXPECTED, ClientDisconnect, OSError, Exception):
        app.add_exception_handler(kind, _explain)
    return Guard(app, bench.config)


def _explain(request: Request, error: Exception) -> Response:
    match error:
        case ClauselabError():
            status = error.status if isinstance(error, RefusedError) else 400
            return failure(request, status, str(error))
        case HTTPException():
            return failure(request, error.status_code, error.detail)
        case RequestValidationError() | ValidationError():
            first = error.errors()[0]
            field = [part for part in first["loc"] if isinstance(part, str)][-1]
            return failure(request, 422, f"{field}: {first['msg']}")
        case ClientDisconnect():
            return failure(request, 400, "the request was cut short")
        case OSError():
            return failure(request, 500, f"the workbench's folder failed: {error.strerror}")
    return failure(request, 500, "something went wrong; the workbench's terminal has the details")


def serve(config: Config, host: str, port: int, announce: Callable[[int], None]) -> None:
    """Until interrupted. `announce` is given the port once it is open."""
    with closing(_listen(host, port)) as listener, Workbench(config).running() as bench:

        class Server(uvicorn.Server):
            def handle_exit(self, sig: int, frame: FrameType | None) -> None:
                bench.closing.set()  # Or it would wait for the progress streams.
                super().handle_exit(sig, frame)

        settings = uvicorn.Config(
            create_app(bench),
            lifespan="off",
            ws="none",
            log_level="warning",
            access_log=False,  # Addresses hold search words and the token.
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        bench.runner.warm_up()
        choices(config)  # Read the playbooks and templates now, and not for the first page.
        for name in TEMPLATES.list_templates():
            TEMPLATES.get_template(name)
        gc.freeze()
        announce(listener.getsockname()[1])
        Server(settings).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise UsageError(f"cannot listen on {host}, port {port}: {cause}; see --port") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
