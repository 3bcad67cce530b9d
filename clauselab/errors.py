"""Failures that a user can act on. Each message is one line that names the cause."""


class ClauselabError(Exception):
    """An input or a service failed. The command line prints the message and exits with 1."""


class UsageError(ClauselabError):
    """The call itself was wrong. The command line prints the message and exits with 2."""


class UnreadableError(ClauselabError):
    """A file gave no text. The message names the cause, and whoever shows it names the file."""


class DiskFullError(ClauselabError, OSError):
    """A file could not be written to its end. The message names it."""
