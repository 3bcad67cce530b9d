"""The `clauselab` command."""

import gc

import typer

from clauselab.cli import (
    ask,
    benchmark,
    compare,
    extract,
    playbook,
    review,
    serve,
    settings,
    text,
    train,
)
from clauselab.cli.evaluate import model
from clauselab.cli.shell import run

app = typer.Typer(
    help="Find the clauses in a contract, quote them verbatim, and measure the result.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("extract")(extract.extract)
app.command("ask", cls=ask.ManyQuestions)(ask.ask)
app.command("compare")(compare.compare)
app.command("review")(review.review)
app.command("serve")(serve.serve)
app.command("settings")(settings.settings)
app.command("text")(text.text)
app.command("train")(train.train)
app.command("benchmark", context_settings=benchmark.CONTEXT)(benchmark.benchmark)
app.add_typer(playbook.app, name="playbook")
app.add_typer(model.app, name="eval")


def main() -> None:
    # Searching newly imported modules for cycles, and again at exit, is a sixth of a short run.
    gc.set_threshold(20_000)
    try:
        run(app)
    finally:
        gc.freeze()
