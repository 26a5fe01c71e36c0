"""The work on one file. It takes and returns bytes, so it runs the same in any process."""

import gc
import json
import os
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from subshrink import reports
from subshrink.assistant import Assistant, Outage
from subshrink.batch.failures import ran_out_of_memory, unexpected, was_interrupted
from subshrink.errors import FileError, SubshrinkError
from subshrink.profile import Profile
from subshrink.review import Review

_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "RAYON_NUM_THREADS",
)


@dataclass(frozen=True, slots=True)
class Recipe:
    """Every setting that decides an output."""

    profile: Profile
    to: str | None = None
    encoding: str | None = None
    alternatives: int | None = None
    review: Review | None = None
    suggestions: bool = False  # only a report shows them, and they take time
    assistant: Assistant | None = None


@dataclass(frozen=True, slots=True)
class Task:
    """A file's recipes run in one process, whose caches let them share the analysis."""

    number: int
    name: str
    data: bytes
    recipes: tuple[Recipe, ...]


@dataclass(frozen=True, slots=True)
class Product:
    """What a worker made of one file under one recipe."""

    data: bytes
    extension: str
    fits: bool
    packed_entry: bytes  # a film's report entry is megabytes as objects, and many may be waiting
    is_final: bool = True  # False if the assistant failed, so that a rerun must not be skipped


Progress = Callable[[int, int], None]  # is told the cues done so far, and the cues in all
Answer = Product | SubshrinkError
Answers = tuple[int, list[Answer]]  # a task's number, and an answer for each of its recipes


class Workers(Protocol):
    """Somewhere to run tasks."""

    def has_room(self) -> bool:
        """Whether another task may be submitted now."""

    def submit(self, task: Task) -> None:
        """Hands a task over, without waiting for it."""

    def collect(self) -> Answers:
        """Waits for any submitted task."""

    def close(self) -> None:
        """Abandons whatever is still running."""


class ThisProcess:
    """Runs each task here, when it is collected."""

    def __init__(self, threads: int = 1, progress: Progress | None = None) -> None:
        self._tasks: list[Task] = []
        self._threads, self._progress = threads, progress

    def has_room(self) -> bool:
        """Whether another task may be submitted now."""
        return not self._tasks

    def submit(self, task: Task) -> None:
        """Hands a task over, without waiting for it."""
        self._tasks.append(task)

    def collect(self) -> Answers:
        """Waits for any submitted task."""
        return perform(self._tasks.pop(), self._threads, self._progress)

    def close(self) -> None:
        """Abandons whatever is still running."""
        self._tasks.clear()


def tune_process() -> None:
    """Sets this process up to work on one core."""
    gc.set_threshold(50_000)  # planning makes millions of small objects, and few cycles
    # Numeric libraries read these on import; left alone, each process would take every core.
    for variable in _THREAD_VARIABLES:
        os.environ.setdefault(variable, "1")


def perform(task: Task, threads: int = 1, progress: Progress | None = None) -> Answers:
    """Runs a task. A failure is one of the answers, not raised."""
    return task.number, [_answer(task, recipe, threads, progress) for recipe in task.recipes]


def lost(task: Task, problem: str) -> Answers:
    """The answers of a task that could not be run."""
    return task.number, [FileError(task.name, problem)] * len(task.recipes)


def pack(entry: dict[str, Any]) -> bytes:
    """A report entry, compressed."""
    return zlib.compress(json.dumps(entry).encode(), 1)


def unpack(packed: bytes) -> dict[str, Any]:
    """The report entry that `pack` was given."""
    return json.loads(zlib.decompress(packed))


def _answer(task: Task, recipe: Recipe, threads: int, progress: Progress | None) -> Answer:
    try:
        from subshrink.shrinker import Shrinker

        shrinker = Shrinker(
            recipe.profile,
            to=recipe.to,
            encoding=recipe.encoding,
            alternatives=recipe.alternatives,
            review=recipe.review,
            suggestions=recipe.suggestions,
            assistant=recipe.assistant,
            jobs=threads,
            progress=progress,
        )
        result = shrinker.shrink_bytes(task.data, task.name)
        entry = reports.entry(result, shrinker.profile)
        is_final = not any(isinstance(notice, Outage) for notice in result.notices)
        return Product(result.data, result.extension, result.fits, pack(entry), is_final)
    except Exception as error:
        if was_interrupted(error):
            raise KeyboardInterrupt from None
        if isinstance(error, SubshrinkError) and not ran_out_of_memory(error):
            return error
        return unexpected(task.name, error)
