"""A real `clauselab serve` on loopback, and a client that uploads as a browser would."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx2

from tests.support.command import CLAUSELAB, CONTRACT
from tests.support.pdf import lines, pdf

EXAMPLES = Path(__file__).parents[2] / "examples"
FLAWED = EXAMPLES / "contracts" / "vendor-agreement-flawed.txt"
VERSIONS = [EXAMPLES / "versions" / name for name in ("hosting-v1.txt", "hosting-v2.md")]
QUICK = ["--fast", "--jobs", "1"]
NO_PROVIDER = {
    f"{provider}_{name}": value
    for provider in ("ANTHROPIC", "OPENAI")
    for name, value in (("API_KEY", ""), ("BASE_URL", "http://127.0.0.1:9"))
}
BROKEN_OVER_PAGES = pdf(
    lines("SUPPLY AGREEMENT\n\n1. Supply. The Supplier shall deliver flour to the Buyer each week.")
    + lines(
        "2. Governing Law. This Agreement, and any dispute that arises out of it, shall be", y=700
    ),
    lines(
        "governed by the laws of the State of Nevada.\n\n3. Notices. Notices must be in writing."
    ),
)


def contract(law="Utah", more=""):
    """Corrections follow a text from job to job, so each test adds words of its own."""
    return (CONTRACT.format(law=law) + f"\n3. Notes. {more}\n").encode()


class Client:
    def __init__(self, http, home, process=None):
        self.http, self.home, self.process = http, home, process

    def upload(self, files, **options):
        """`files` are paths, or else a dictionary from names to contents."""
        named = files if isinstance(files, dict) else {p.name: p.read_bytes() for p in files}
        parts = [("files", part) for part in named.items()]
        return self.http.post("/api/jobs", files=parts, data=options)

    def start(self, files, **options):
        reply = self.upload(files, **options)
        assert reply.status_code == 201, reply.text
        return reply.json()["id"]

    def events(self, job):
        with self.http.stream("GET", f"/api/jobs/{job}/events") as stream:
            yield from (json.loads(line[6:]) for line in stream.iter_lines() if line)

    def wait(self, job):
        return list(self.events(job))[-1]

    def run(self, files, **options):
        ended = self.wait(self.start(files, **options))
        assert ended["state"] == "done", ended
        return ended["id"]

    def get(self, path, **query):
        return self.http.get(f"/api/jobs/{path}", params=query).raise_for_status()

    def post(self, path, **body):
        reply = self.http.post(f"/api/jobs/{path}", json=body)
        assert reply.is_success, reply.text
        return reply.json()

    def stored(self):
        """Every byte that the workbench keeps."""
        return b"".join(path.read_bytes() for path in self.home.rglob("*") if path.is_file())


def launch_chromium(playwright):
    flags = ["--disable-background-networking", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@contextmanager
def serving(folder, *options, quick=True, **environment):
    home = folder / "home"
    command = [CLAUSELAB, "serve", "--port", "0", "--data", home, *QUICK * quick, *options]
    environment.setdefault("CLAUSELAB_SETTINGS", str(folder / "settings.toml"))
    env = (
        os.environ | NO_PROVIDER | {"CLAUSELAB_CACHE": str(folder / "cache"), "CLAUSELAB_TOKEN": ""}
    )
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=env | environment, cwd=folder
    ) as process:
        try:
            address = process.stdout.readline().strip()
            with httpx2.Client(base_url=address, timeout=120, trust_env=False) as http:
                yield Client(http, home, process)
        finally:
            process.terminate()
