"""Templates, in which every value is escaped and has its control characters spelled out."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from clauselab.exports.terminal import visible


def _shown(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def sentence(message: str) -> str:
    """The command line's "the file is empty" as "The file is empty."; a file's name stays."""
    first = message.partition(" ")[0]
    return (message[0].upper() + message[1:] if first.isalpha() else message).rstrip(".") + "."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1] / "templates"),
    autoescape=True,
    finalize=_shown,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {"sentence": sentence, "counted": counted}


def page(template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.get_template(f"{template}.html").render(context), status)


def failure(request: Request, status: int, message: str) -> Response:
    """A page for a person, who may have followed a link to a download; JSON for a program."""
    from_a_browser = "text/html" in request.headers.get("accept", "")
    if request.scope["path"].startswith("/api/") and not from_a_browser:
        return JSONResponse({"detail": message}, status)
    return page("error", status, code=status, message=message)
