"""Who may talk to the workbench, how much they may send, and the headers on every reply."""

import hashlib
import secrets
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from clauselab.web.config import MOST_JSON_BYTES, MOST_UPLOAD_BYTES, Config
from clauselab.web.pages.rendering import failure

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
COOKIE = "clauselab"


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


class Guard:
    """Wraps the whole application, so that it covers error pages and static files too."""

    def __init__(self, app: ASGIApp, config: Config) -> None:
        self._app, self._config = app, config

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        most = MOST_UPLOAD_BYTES if scope["path"] == "/api/jobs" else MOST_JSON_BYTES
        too_large = f"the request is past the limit of {most // 1_000_000:,} MB; send less at once"
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise HTTPException(413, too_large)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        reply = self._check_caller(request) or self._check_token(request)
        if not reply and int(request.headers.get("content-length", 0)) > most:
            reply = failure(request, 413, too_large)
        await (reply or self._app)(scope, counted, with_headers)

    def _check_caller(self, request: Request) -> Response | None:
        """A page on another site can reach loopback, directly or by pointing its own name here."""
        headers = request.headers
        if not self._knows(host := headers.get("host", "")):
            return failure(request, 400, "the workbench does not go by that name; see --allow-host")
        foreign = headers.get("origin") not in (None, f"http://{host}", f"https://{host}")
        elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        a_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        if foreign or (elsewhere and (not a_link or request.scope["path"].startswith("/api/"))):
            return failure(request, 403, "requests from other sites are refused")
        return None

    def _knows(self, host: str) -> bool:
        with suppress(ValueError):
            parts = urlsplit(f"//{host}")
            name = parts.hostname or ""
            if parts.netloc != host or "@" in host:
                return False
            if is_loopback(name) or name in self._config.hosts:
                return True
            return bool(self._config.token and ip_address(name))
        return False

    def _check_token(self, request: Request) -> Response | None:
        token = self._config.token
        if not token or request.scope["path"].startswith("/static/"):
            return None
        ticket = hashlib.sha256(token.encode()).hexdigest()
        given = request.query_params.get("token")
        if given and _same(given.strip(), token):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(COOKIE, ticket, httponly=True, samesite="lax")
            return welcome
        bearer = request.headers.get("authorization", "")
        if _same(bearer, f"Bearer {token}") or _same(request.cookies.get(COOKIE, ""), ticket):
            return None
        needed = "this workbench needs the token that `clauselab serve` printed"
        refusal = failure(request, 401, "that is not the token" if given else needed)
        refusal.headers["WWW-Authenticate"] = "Bearer"
        return refusal


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
