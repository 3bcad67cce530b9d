"""Who is let in, what they may send, and what every reply carries."""

import re
import stat

import pytest

from clauselab.cli.serve import choose_token
from clauselab.errors import UsageError
from clauselab.web import guard
from clauselab.web.jobs import uploads
from tests.web.support import contract

TOKEN = "a-token-of-some-length"
ONE = {"a.txt": contract()}


@pytest.mark.parametrize("path", ["/", "/api/jobs", "/static/base.css", "/nowhere", "/api/jobs/x"])
def test_every_reply_forbids_caching_framing_and_foreign_content(idle, path):
    headers = idle.http.get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert (headers["cache-control"], headers["x-frame-options"]) == ("no-store", "DENY")


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("localhost", "127.0.0.1:8765", "[::1]:8765")),
        *((host, 400) for host in ("other.example", "localhost.example", "a@localhost", "[", "")),
        ("192.0.2.1", 400),
    ],
)
def test_only_known_host_names_are_answered(idle, host, status):
    assert idle.http.get("/api/jobs", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_can_change_nothing(idle, headers):
    job = idle.start(ONE)
    assert idle.http.delete(f"/api/jobs/{job}", headers=headers).status_code == 403
    ours = {"Origin": "http://localhost:8765", "Sec-Fetch-Site": "same-origin"}
    assert idle.http.delete(f"/api/jobs/{job}", headers=ours).status_code == 204


@pytest.mark.parametrize("idle", [{"token": TOKEN}], indirect=True)
def test_a_token_is_needed_where_there_is_one(idle):
    http = idle.http
    for path in ("/", "/api/jobs", "/openapi.json", "/?token=wrong", "/?token=é"):
        assert http.get(path).status_code == 401
    assert http.get("/api/jobs", headers={"Authorization": f"Bearer {TOKEN}"}).json() == []
    welcome = http.get(f"/?token={TOKEN}")
    assert (welcome.status_code, welcome.url.query) == (200, b"")
    cookie = welcome.history[0].headers["set-cookie"]
    assert "HttpOnly" in cookie and TOKEN not in cookie
    assert http.get("/api/jobs").status_code == 200


def test_any_address_but_loopback_gets_a_token(monkeypatch):
    monkeypatch.delenv("CLAUSELAB_TOKEN", raising=False)
    assert [choose_token(host, ()) for host in ("127.0.0.1", "localhost", "::1")] == [None] * 3
    for host, names in (
        ("0.0.0.0", ()),
        ("", ()),
        ("192.0.2.1", ()),
        ("localhost", ("a.example",)),
    ):
        assert len(choose_token(host, names)) >= 32
    monkeypatch.setenv("CLAUSELAB_TOKEN", "short")
    with pytest.raises(UsageError, match="16 or more"):
        choose_token("127.0.0.1", ())


def test_a_name_is_never_a_path_or_markup(idle):
    name = "../../<img src=x onerror=alert(1)>\u202e.txt"
    job = idle.start({name: contract(), "b.txt": contract()})
    folder = idle.home / "jobs" / job
    assert sorted(path.name for path in folder.iterdir()) == ["1.txt", "2.txt"]
    for path in (idle.home, folder, folder / "1.txt"):
        assert not stat.S_IMODE(path.stat().st_mode) & 0o077
    for path in ("/", "/jobs", f"/jobs/{job}", f"/jobs/{job}/again"):
        page = idle.http.get(path).text
        assert "&lt;img src=x" in page and "<img src=x" not in page and "\u202e" not in page
    original = idle.get(f"{job}/files/1/original")
    assert original.content == contract()
    assert re.fullmatch(
        r"attachment; filename\*=UTF-8''[\w%.]+", original.headers["content-disposition"]
    )


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({"a.exe": b"MZ"}, {}, "a.exe: .exe files are not read"),
        (ONE, {"kind": "compare"}, "two files"),
        (ONE, {"kind": "guess"}, "kind: "),
        (ONE, {"kind": "review", "playbook": "../.."}, "no playbook"),
        (ONE, {"kind": "review", "document_type": "will"}, "no type"),
        (ONE, {"model": "anthropic:claude-sonnet-5-6"}, "needs ANTHROPIC_API_KEY"),
        (ONE, {"max_cost": "nan"}, "max_cost: "),
    ],
)
def test_a_wrong_call_gets_one_line_and_leaves_nothing(idle, files, options, cause):
    reply = idle.upload(files, **options)
    assert reply.status_code in (400, 422) and cause in reply.json()["detail"]
    assert not list(idle.home.glob("jobs/*"))


def test_an_upload_that_was_cut_short_is_no_job(idle):
    part = b'--x\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\nText\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    reply = idle.http.post("/api/jobs", content=part * 2, headers=headers)
    assert "cut short" in reply.json()["detail"]
    assert not list(idle.home.glob("jobs/*"))


def test_limits_on_size_and_number(idle, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_FILES", 2)
    assert idle.upload({f"{n}.txt": b"Text" for n in range(3)}).status_code == 413
    job = idle.start(ONE)
    undeclared = iter([b" " * 600_000] * 2)
    json = {"Content-Type": "application/json"}
    assert (
        idle.http.post(f"/api/jobs/{job}/rerun", content=undeclared, headers=json).status_code
        == 413
    )
    monkeypatch.setattr(guard, "MOST_UPLOAD_BYTES", 100)
    assert idle.upload(ONE).status_code == 413
    assert [path.name for path in idle.home.glob("jobs/*")] == [job]


@pytest.mark.parametrize("idle", [{"most_waiting_jobs": 2}], indirect=True)
def test_the_queue_is_bounded(idle):
    first, _ = idle.start(ONE), idle.start(ONE)
    assert idle.upload(ONE).status_code == 429
    assert idle.post(f"{first}/cancel")["state"] == "cancelled"
    assert idle.upload(ONE).status_code == 201
    assert idle.http.post(f"/api/jobs/{first}/resume").status_code == 429


def test_the_api_reference_has_every_path_and_fetches_nothing(idle):
    page = idle.http.get("/docs").text
    paths = idle.http.get("/openapi.json").json()["paths"]
    assert len(paths) > 10 and all(f"<code>{path}</code>" in page for path in paths)
    assert all(address[0] in "/#" for address in re.findall(r'(?:src|href)="([^"]*)"', page))
