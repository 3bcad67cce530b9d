"""`clauselab text`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from clauselab.exports.terminal import one_line, visible


def text(file: Annotated[Path, typer.Argument(help="A contract.", readable=False)]) -> None:
    """Print the text that offsets refer to."""
    from clauselab.documents.readers import read_document
    from clauselab.files import open_output

    document = read_document(file)
    for warning in document.warnings:
        print(f"warning: {one_line(warning)}", file=sys.stderr)
    shown = visible(document.text.replace("\f", "\n")) if sys.stdout.isatty() else document.text
    with open_output(None) as output:
        output.write(shown.encode())
