"""`clauselab playbook`"""

from pathlib import Path
from textwrap import fill
from typing import Annotated

import typer

from clauselab.cli.folders import say
from clauselab.cli.review import HERE, PlaybookFolder
from clauselab.exports.terminal import one_line

app = typer.Typer(help="Make, check and search a playbook of your own.", no_args_is_help=True)


@app.command()
def init(folder: Annotated[Path, typer.Argument(help="A new or empty folder.")] = HERE) -> None:
    """Copy the shipped playbook out, to edit."""
    from clauselab.reviews.playbooks import copy_shipped

    copy_shipped(folder)
    say(f"copied the playbook to {folder}; use it with `clauselab review --playbook {folder} FILE`")


@app.command()
def check(
    folder: Annotated[
        Path | None, typer.Argument(help="By default ./playbook, or else the shipped one.")
    ] = None,
) -> None:
    """Name the file and entry of every mistake in a playbook."""
    from clauselab.reviews.playbooks import SHIPPED, check_playbook, load_playbook

    folder = folder or (HERE if HERE.is_dir() else SHIPPED)
    if mistakes := check_playbook(folder):
        for mistake in mistakes:
            say(f"error: {mistake}")
        raise typer.Exit(1)
    chapters = load_playbook(folder).chapters
    for type, chapter in chapters.items():
        for id in (id for id, rule in chapter.rules.items() if rule.outdated):
            say(f"warning: {folder}/{type}/wording.toml: {id}: it breaks the clause's threshold")
    counts = ", ".join(f"{name} {len(chapter.rules)}" for name, chapter in chapters.items())
    name = "The shipped playbook" if folder == SHIPPED else folder
    print(one_line(f"{name} is sound. Clauses: {counts}."))


@app.command()
def search(
    document_type: Annotated[str, typer.Argument(metavar="TYPE", help="Such as nda.")],
    words: Annotated[list[str], typer.Argument(help="What to look for.")],
    playbook: PlaybookFolder = None,
) -> None:
    """Search one type's policy and approved wording."""
    from clauselab.reviews.playbooks import load_playbook
    from clauselab.reviews.playbooks.playbook import POLICY, WORDING

    book = load_playbook(playbook)
    name = book.check_type(document_type)
    found = [p for file in (POLICY, WORDING) for p in book.search(name, " ".join(words), file=file)]
    for passage in found:
        print(one_line(f"{passage.source}: {passage.heading}"))
        print(
            fill(one_line(passage.text), 100, initial_indent="  ", subsequent_indent="  "),
            end="\n\n",
        )
    if not found:
        say("nothing has those words")
