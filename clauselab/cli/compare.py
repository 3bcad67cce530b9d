"""`clauselab compare`"""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from clauselab.cli.folders import Fast, Timeout, Weights
from clauselab.errors import UsageError
from clauselab.exports.formats import ComparisonFormat, choose_format


def compare(
    old: Annotated[str, Argument(help="The earlier version, in any format.")],
    new: Annotated[str, Argument(help="The later version, in any format.")],
    playbook: Annotated[
        Path | None, Option(metavar="DIR", help="Judge the changes by this playbook.")
    ] = None,
    party: Annotated[str | None, Option(metavar="NAME", help="Which side we are.")] = None,
    document_type: Annotated[
        str | None, Option("--type", metavar="TYPE", help="nda, vendor, dpa or other.")
    ] = None,
    text_only: Annotated[
        bool, Option("--text-only", help="Compare the wording, and not answers or findings.")
    ] = False,
    weights: Weights = None,
    fast: Fast = False,
    format: Annotated[
        ComparisonFormat | None,
        Option(help="By default the one that --output names, or else a table."),
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Write here instead of to standard output.")
    ] = None,
    timeout: Timeout = 120.0,
) -> None:
    """Show what changed between two versions of a contract, and what that does to risk."""
    from clauselab.documents.readers.containers import split_name
    from clauselab.exports.comparison import write_comparison
    from clauselab.files import open_output, refuse_to_overwrite
    from clauselab.reviews.comparison import api

    if output:
        versions = [split_name(Path(version))[0] for version in (old, new)]
        refuse_to_overwrite(output, [*versions, *(playbook.rglob("*") if playbook else ())])
    format = choose_format(format, output, ComparisonFormat)
    if format is ComparisonFormat.HTML and not output and sys.stdout.isatty():
        raise UsageError(f"--format {format} needs --output FILE")
    with open_output(output) as file:
        comparison = api.compare(
            old,
            new,
            playbook=playbook,
            party=party,
            document_type=document_type,
            text_only=text_only,
            weights=weights,
            fast=fast,
            timeout=timeout,
        )
        write_comparison(comparison, format, file)
