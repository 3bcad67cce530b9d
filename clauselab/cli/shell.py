"""How every command and script ends: one line on standard error, and an exit status."""

import io
import sys
from collections.abc import Callable

from clauselab.errors import ClauselabError, UsageError


def run(command: Callable[[], object]) -> None:
    """Call a command. Exit with 2 for a wrong call and 1 for a failed input."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        command()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        sys.exit(141)
    except (ClauselabError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 1)
