"""How every command and script ends: one line on standard error, and an exit status."""

import io
import os
import sys
from collections.abc import Callable

from clauselab.errors import ClauselabError, UsageError
from clauselab.exports.terminal import visible
from clauselab.files import naming_full_disk


def run(command: Callable[[], object]) -> None:
    """Call a command. Exit with 2 for a wrong call and 1 for a failed input."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        try:
            command()
        finally:
            _flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        sys.exit(141)
    except (ClauselabError, OSError) as error:
        print(f"error: {visible(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 1)


def _flush() -> None:
    """Python would otherwise find a full disk as it exits, and print a traceback."""
    with naming_full_disk("standard output"):
        try:
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise
