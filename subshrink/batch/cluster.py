"""Run tasks on a Dask cluster. Files travel as bytes, so the workers need no shared disk."""

import logging
import threading
import warnings
from concurrent.futures import CancelledError
from typing import Any

from subshrink.batch.fingerprint import engine_digest
from subshrink.batch.work import Answers, Task, lost, perform, tune_process
from subshrink.errors import ModelError, ProfileError, SubshrinkError

_TASKS_PER_WORKER = 2  # one running, and one on its way
_ONE_AT_A_TIME = threading.Lock()  # a worker's threads share one parser and one encoder

log = logging.getLogger(__name__)


class Cluster:
    """The workers of a Dask scheduler, which itself reruns the task of one that dies."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError as error:
            remedy = 'in the project\'s folder run: pip install ".[cluster]"'
            raise ProfileError(f"--scheduler needs Dask; {remedy}") from error
        for name in ("distributed", "distributed.client"):  # we report a failure, once
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            with warnings.catch_warnings(action="ignore"):  # a table of versions, on many lines
                self._client = distributed.Client(address)
            versions: Any = self._client.get_versions(check=False)
        except ValueError as error:
            remedy = "give one such as tcp://HOST:8786."
            raise ProfileError(f"{address!r} is not a scheduler's address; {remedy}") from error
        except OSError as error:
            remedy = "start one with 'dask scheduler', or correct --scheduler."
            raise SubshrinkError(f"no Dask scheduler answers at {address}; {remedy}") from error
        except Exception as error:  # the handshake of another version fails in any way
            raise _mismatch(address, f"{type(error).__name__}: {error}") from error
        theirs = versions["scheduler"]["packages"]["distributed"]
        if theirs != distributed.__version__:
            self._client.close()
            raise _mismatch(address, f"it has {theirs}")
        self._address = address
        self._running: dict[Any, Task] = {}
        if not self._worker_count():
            log.info("Waiting for a worker; start one with: dask worker %s --nthreads 1", address)

    def has_room(self) -> bool:
        """Whether another task may be submitted now."""
        return len(self._running) < _TASKS_PER_WORKER * max(1, self._worker_count())

    def submit(self, task: Task) -> None:
        """Hands a task over, without waiting for it."""
        engines = [engine_digest(recipe.profile) for recipe in task.recipes]
        try:
            future = self._client.submit(_perform_if_alike, task, engines, pure=False)
        except Exception as error:  # a closed client raises several kinds, plain Exception included
            raise self._gone() from error
        self._running[future] = task

    def collect(self) -> Answers:
        """Waits for any submitted task."""
        import distributed

        try:
            done, _ = distributed.wait(list(self._running), return_when="FIRST_COMPLETED")
        except (CancelledError, OSError, RuntimeError) as error:
            raise self._gone() from error
        future = done.pop()
        task = self._running.pop(future)
        try:
            return future.result()
        except distributed.KilledWorker:
            return lost(task, "every worker that took it died; give the workers more memory")
        except (CancelledError, OSError) as error:
            raise self._gone() from error
        except SubshrinkError:
            raise
        except Exception as error:  # `perform` raises nothing, so the worker never reached it
            reason = str(error).partition("\n")[0]
            raise SubshrinkError(
                f"the cluster cannot run subshrink ({reason}); "
                "install this version on the scheduler and on every worker."
            ) from error

    def close(self) -> None:
        """Abandons whatever is still running."""
        self._client.close()

    def _worker_count(self) -> int:
        try:
            return len(self._client.nthreads())
        except (AttributeError, OSError, RuntimeError) as error:
            raise self._gone() from error

    def _gone(self) -> SubshrinkError:
        return SubshrinkError(
            f"lost the Dask scheduler at {self._address}; restart it and run again to resume."
        )


def _mismatch(address: str, sign: str) -> SubshrinkError:
    from distributed import __version__

    sign = sign.partition("\n")[0][:200]
    return SubshrinkError(
        f"the scheduler at {address} does not run this version of Dask ({sign}); "
        f"install distributed {__version__} on it and on every worker."
    )


def _perform_if_alike(task: Task, engines: list[str]) -> Answers:
    tune_process()
    with _ONE_AT_A_TIME:
        if engines != [engine_digest(recipe.profile) for recipe in task.recipes]:
            raise ModelError(
                "a worker's subshrink or model differs from this one, so its output could too. "
                "Install the same on every worker (your own model at the same path) and restart it."
            )
        return perform(task)
