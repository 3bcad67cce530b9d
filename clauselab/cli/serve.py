"""`clauselab serve`"""

import os
import secrets
import socket
from pathlib import Path
from typing import Annotated

from typer import Option

from clauselab.cli.folders import Fast, Jobs, Timeout, Weights, say
from clauselab.errors import UsageError

SHORTEST_TOKEN = 16


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="With 0, any that is free.")] = 8765,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Anything but loopback needs a token.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A further name that browsers may use. Needs a token."),
    ] = None,
    data: Annotated[
        Path | None,
        Option(metavar="DIR", envvar="CLAUSELAB_DATA", help="Where to keep jobs and corrections."),
    ] = None,
    playbook: Annotated[
        list[Path] | None, Option(metavar="DIR", help="Offer this playbook. Repeat for more.")
    ] = None,
    weights: Weights = None,
    fast: Fast = False,
    jobs: Jobs = None,
    timeout: Timeout = 120,
    job_timeout: Annotated[
        float, Option(metavar="SECONDS", help="Stop a job after so much work on its files.")
    ] = 4 * 3600,
) -> None:
    """Start the workbench, to read, review and correct contracts in a browser."""
    from platformdirs import user_data_path

    from clauselab.batch.cores import cores
    from clauselab.batch.run import Machines
    from clauselab.extraction.settings import Settings
    from clauselab.reviews.playbooks import load_playbook
    from clauselab.web import app
    from clauselab.web.config import Config

    machines = Machines(jobs, timeout=timeout)
    if not 0 < job_timeout <= 30 * 86_400:
        raise UsageError("--job-timeout must be more than 0 seconds and at most 30 days")
    folders = tuple(dict.fromkeys(folder.resolve() for folder in playbook or ()))
    if len({folder.name for folder in folders}) < len(folders):
        raise UsageError("two --playbook folders have the same name; rename one")
    for folder in folders:
        load_playbook(folder)
    names = tuple(name.lower() for name in allow_host or ())
    token = choose_token(host, names)
    everywhere = host in ("", "0.0.0.0", "::")
    shown = socket.gethostname().lower() if everywhere else host.lower()
    config = Config(
        (data or user_data_path("clauselab") / "workbench").expanduser().absolute(),
        workers=machines.jobs or cores(),
        playbooks=folders,
        weights=Settings.choose(weights=weights).weights,
        fast=fast,
        timeout=timeout,
        job_timeout=job_timeout,
        token=token,
        hosts=(shown, *names),
    )

    def announce(port: int) -> None:
        address = f"http://[{shown}]:{port}/" if ":" in shown else f"http://{shown}:{port}/"
        say(f"Jobs are kept in {config.home}. Press Ctrl-C to stop.")
        print(f"{address}?token={token}" if token else address, flush=True)

    os.umask(0o077)
    app.serve(config, host, port, announce)


def choose_token(host: str, names: tuple[str, ...]) -> str | None:
    """The user's own, or else a new one wherever other machines could call."""
    from clauselab.web.guard import is_loopback

    if token := os.environ.get("CLAUSELAB_TOKEN", "").strip():
        plain = token.isascii() and token.replace("-", "").replace("_", "").isalnum()
        if len(token) < SHORTEST_TOKEN or not plain:
            raise UsageError(f"CLAUSELAB_TOKEN needs {SHORTEST_TOKEN} or more letters and digits")
        return token
    return None if is_loopback(host) and not names else secrets.token_urlsafe(24)
