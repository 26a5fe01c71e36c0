"""Worker processes with a pipe each, so that a death is traced to the one file that it costs.

The standard pools will not do: one dead worker breaks ProcessPoolExecutor and hangs Pool.
"""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait

from subshrink.batch.work import Answers, Task, lost, perform, tune_process

_CONTEXT = multiprocessing.get_context("spawn")  # forking is unsafe once a library has threads


class _Worker:
    def __init__(self) -> None:
        self.pipe, far_end = _CONTEXT.Pipe()
        level = logging.getLogger("subshrink").getEffectiveLevel()
        self.process = _CONTEXT.Process(target=_serve, args=(far_end, level), daemon=True)
        with _interrupts_ignored():
            self.process.start()
        far_end.close()

    def stop(self) -> None:
        self.process.kill()  # it writes no output, so there is nothing to finish
        self.process.join()
        self.pipe.close()


class Processes:
    """Up to `count` workers, started as tasks come; each loads its models once."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, Task] = {}

    def has_room(self) -> bool:
        """Whether another task may be submitted now."""
        return len(self._busy) < self._count

    def submit(self, task: Task) -> None:
        """Hands a task over, without waiting for it."""
        while self._idle and not self._idle[-1].process.is_alive():
            self._idle.pop().stop()
        worker = self._idle.pop() if self._idle else _Worker()
        self._busy[worker] = task
        with suppress(OSError):  # it has just died, as `collect` will find
            worker.pipe.send(task)

    def collect(self) -> Answers:
        """Waits for any submitted task."""
        while True:
            ready = wait([worker.pipe for worker in self._busy])
            worker = next(worker for worker in self._busy if worker.pipe in ready)
            try:
                message = worker.pipe.recv()
            except (EOFError, OSError):
                worker.stop()
                return lost(self._busy.pop(worker), _death(worker.process.exitcode or 0))
            if isinstance(message, str):
                logging.getLogger(__name__).info("%s", message)
                continue
            del self._busy[worker]
            self._idle.append(worker)
            return message

    def close(self) -> None:
        """Abandons whatever is still running."""
        for worker in (*self._busy, *self._idle):
            worker.stop()
        self._busy, self._idle = {}, []


def _death(status: int) -> str:
    how = f"signal {-status}" if status < 0 else f"status {status}"
    return f"its worker process died ({how}); run again, with fewer --jobs if memory is short"


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """A child inherits this, so Ctrl-C reaches only the parent, even while the child starts."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


class _ToParent(logging.Handler):
    def __init__(self, pipe: Connection) -> None:
        super().__init__()
        self._pipe = pipe

    def emit(self, record: logging.LogRecord) -> None:
        self._pipe.send(record.getMessage())


def _serve(pipe: Connection, log_level: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    log = logging.getLogger("subshrink")
    log.addHandler(_ToParent(pipe))
    log.setLevel(log_level)
    tune_process()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(perform(pipe.recv()))


def _end_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
