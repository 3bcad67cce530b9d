"""Run the same calls on a Dask cluster, whose machines see the files at the same paths."""

from collections.abc import Callable
from functools import cache
from typing import Any

from clauselab.batch.workers import Workers, describe
from clauselab.errors import ClauselabError, UnreadableError
from clauselab.extras import require

SECONDS_TO_CONNECT = 15


class Cluster:
    def __init__(self, address: str, timeout: float) -> None:
        require("cluster")
        from distributed import Client

        try:
            self._client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
            self._client.wait_for_workers(1, timeout=SECONDS_TO_CONNECT)
        except (OSError, ValueError) as error:
            raise ClauselabError(f"no Dask workers answer at {address}: {error}") from error
        self._timeout = timeout
        self.size: int = sum(self._client.nthreads().values())

    def call(self, function: Callable[..., object], *arguments: object) -> Any:
        from distributed import KilledWorker

        try:
            future = self._client.submit(_call, self._timeout, function, *arguments, pure=False)
            return future.result()
        except ClauselabError:
            raise
        except KilledWorker as error:
            raise UnreadableError("every Dask worker that tried to read it died") from error
        except Exception as error:
            message = f"the Dask cluster failed ({describe(error)}); run again to resume"
            raise ClauselabError(message) from error

    def close(self) -> None:
        self._client.close()


def _call(timeout: float, function: Callable[..., object], *arguments: object) -> Any:
    """Dask alone would wait for ever on a hang, and retry a crash on three more machines."""
    return _workers(timeout).call(function, *arguments)


_workers = cache(Workers)
