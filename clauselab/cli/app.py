"""The `clauselab` command."""

import typer

from clauselab.cli import evaluate, extract, text, train
from clauselab.cli.shell import run

app = typer.Typer(
    help="Find the clauses in a contract, quote them verbatim, and measure the result.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("extract")(extract.extract)
app.command("text")(text.text)
app.command("train")(train.train)
app.add_typer(evaluate.app, name="eval")


def main() -> None:
    run(app)
