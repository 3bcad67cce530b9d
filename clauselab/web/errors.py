"""Failures that have an HTTP status of their own. Any other `ClauselabError` is a 400."""

from clauselab.errors import ClauselabError


class RefusedError(ClauselabError):
    status = 400


class NotFoundError(RefusedError):
    status = 404


class ConflictError(RefusedError):
    status = 409


class TooLargeError(RefusedError):
    status = 413


class QueueFullError(RefusedError):
    status = 429
