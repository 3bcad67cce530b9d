"""Draw for a terminal: in colour and to its width on a screen, and as plain text anywhere else."""

import sys
from collections.abc import Iterable
from typing import IO

from rich.console import Console, RenderableType

WIDEST, PLAIN_WIDTH = 120, 100


def console_for(file: IO[bytes]) -> Console:
    on_screen = file.isatty()
    console = Console(force_terminal=on_screen, width=None if on_screen else PLAIN_WIDTH)
    console.width = min(console.width, WIDEST)
    return console


def write_parts(parts: Iterable[RenderableType], file: IO[bytes]) -> None:
    console = console_for(file)
    with console.capture() as capture:
        for part in parts:
            console.print(part)
    lines = "".join(f"{line.rstrip()}\n" for line in capture.get().splitlines())
    file.write(lines.encode(sys.stdout.encoding if file.isatty() else "utf-8", "replace"))
    file.flush()
