"""Run a batch: read each file, skip or hand out its work, and write what comes back.

Only this process touches the files, so a worker's death can never leave half of one.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from subshrink.batch.destinations import Destination
from subshrink.batch.fingerprint import digest, recipe_digest
from subshrink.batch.inputs import is_special
from subshrink.batch.jobs import Batch, Job
from subshrink.batch.record import Record, Records
from subshrink.batch.work import (
    Answer,
    Product,
    Progress,
    Task,
    ThisProcess,
    Workers,
    tune_process,
    unpack,
)
from subshrink.errors import FileError, ModelError, SubshrinkError
from subshrink.formats.table import Format, named_by
from subshrink.storage import check_writable, write_atomically


@dataclass(frozen=True, slots=True)
class Delivered:
    """An output that was made now, or found to be made already."""

    packed_entry: bytes
    fits: bool
    path: Path | None = None  # where the output now is
    for_stdout: bytes | None = None
    written: bool = False
    skipped: bool = False


Outcome = Delivered | SubshrinkError


@dataclass(frozen=True, slots=True)
class Finished:
    """A job, and what came of it."""

    number: int  # its place in the batch
    job: Job
    outcomes: list[Outcome]  # one for each output


@dataclass(frozen=True, slots=True)
class _Started:
    input_digest: str
    outcomes: list[Outcome | None]  # None: a worker has it


def start_workers(
    cores: int, files: int, scheduler: str | None, progress: Progress | None = None
) -> Workers:
    """A cluster, a process for each core, or for a single file this one with a thread for each."""
    tune_process()
    if scheduler:
        from subshrink.batch.cluster import Cluster

        return Cluster(scheduler)
    if min(cores, files) > 1:
        from subshrink.batch.processes import Processes

        return Processes(min(cores, files))
    return ThisProcess(cores, progress)


class Run:
    """Yields each job as it ends. Without `records`, nothing is skipped or remembered."""

    def __init__(self, batch: Batch, workers: Workers, records: Records | None) -> None:
        self._batch, self._workers, self._records = batch, workers, records
        self._started: dict[int, _Started] = {}

    def __iter__(self) -> Iterator[Finished]:
        for number, job in enumerate(self._batch.jobs):
            while self._started and not self._workers.has_room():
                yield self._collect()
            if outcomes := self._start(number, job):
                yield Finished(number, job, outcomes)
        while self._started:
            yield self._collect()
        if self._records:
            self._records.forget_old()

    def _start(self, number: int, job: Job) -> list[Outcome] | None:
        """The outcomes, if they are known without a worker."""
        try:
            data = job.source.read()
        except FileError as error:
            return [error] * len(job.outputs)
        content = digest(data)
        known: list[Outcome | None] = [
            self._recall(job, place, content) or _unwritable(destination)
            for place, (_, destination) in enumerate(job.outputs)
        ]
        recipes = tuple(r for (r, _), made in zip(job.outputs, known, strict=True) if not made)
        if not recipes:
            return [made for made in known if made]
        self._started[number] = _Started(content, known)
        self._workers.submit(Task(number, job.source.name, data, recipes))
        return None

    def _collect(self) -> Finished:
        number, answers = self._workers.collect()
        job, started, fresh = self._batch.jobs[number], self._started.pop(number), iter(answers)
        outcomes = [
            known or self._deliver(job, place, started.input_digest, next(fresh))
            for place, known in enumerate(started.outcomes)
        ]
        for outcome in outcomes:
            if isinstance(outcome, ModelError):  # every other file would fail the same way
                raise outcome
        return Finished(number, job, outcomes)

    def _recall(self, job: Job, place: int, content: str) -> Delivered | None:
        recipe, destination = job.outputs[place]
        if not (self._records and destination.path) or is_special(destination.path):
            return None
        if not (found := self._records.find(destination.path)):
            return None
        record, packed_entry = found
        path = destination.final_path(record.extension) or destination.path
        # A file rewritten in place is done, or resuming a batch under --rate would cut it twice.
        is_rewritten = destination.in_place and record.source == os.path.realpath(path)
        expected = record.output_digest if is_rewritten else record.input_digest
        if (
            (record.name, expected) != (job.source.name, content)
            or record.recipe != recipe_digest(recipe)
            or not record.describes(path)
            or self._clash(job, destination, path)
        ):
            return None
        self._records.renew(destination.path)
        return Delivered(packed_entry, record.fits, path, skipped=True)

    def _deliver(self, job: Job, place: int, content: str, answer: Answer) -> Outcome:
        if isinstance(answer, SubshrinkError):
            return answer
        recipe, destination = job.outputs[place]
        path = destination.final_path(answer.extension)
        if not (path and destination.path):
            data = answer.data if destination.stdout else None
            return Delivered(answer.packed_entry, answer.fits, for_stdout=data)
        try:
            written = self._write(job, destination, path, content, answer)
        except FileError as error:
            return error
        if self._records and answer.is_final and not is_special(path):
            record = Record(
                source=os.path.realpath(job.source.name),
                name=job.source.name,
                recipe=recipe_digest(recipe),
                input_digest=content,
                output_digest=digest(answer.data),
                extension=answer.extension,
                fits=answer.fits,
            )
            self._records.keep(destination.path, record, answer.packed_entry)
        return Delivered(answer.packed_entry, answer.fits, path, written=written)

    def _write(
        self, job: Job, destination: Destination, path: Path, content: str, product: Product
    ) -> bool:
        """False if the file is its own output already."""
        name = job.source.name
        if clash := self._clash(job, destination, path):
            raise FileError(name, f"{clash}; run this file alone, with -o")
        if destination.in_place and digest(product.data) == content:
            return False
        if destination.in_place and (held := _held_until_converted(job, product)):
            if product.fits and not unpack(product.packed_entry)["changes"]:
                return False
            what = "a transcript" if held.name == "whisper" else held.title
            remedy = f"use -o, or add --to {held.name}" if held.compose else "use -o"
            raise FileError(name, f"{what} cannot be rewritten in place; {remedy}")
        if not destination.in_place and _would_lie(path, product):
            asked = path.suffix.lower()
            raise FileError(name, f"cannot become {asked}; give -o a {product.extension} name")
        if destination.in_place and digest(job.source.read()) != content:
            raise FileError(name, "changed while it was being shortened; run again")
        write_atomically(path, product.data)
        return True

    def _clash(self, job: Job, destination: Destination, path: Path) -> str | None:
        """The expected names were all reserved beforehand; this is for one that was not."""
        if path == destination.path:
            return None
        return self._batch.claims.claim(path, f"the output of {job.source.name}")


def _unwritable(destination: Destination) -> FileError | None:
    """Spares the work on an output that has nowhere to go. One in place may need no writing."""
    try:
        if destination.path and not destination.in_place:
            check_writable(destination.path)
    except FileError as error:
        return error
    return None


def _held_until_converted(job: Job, product: Product) -> Format | None:
    """The input's format, if it is one that has had to become another."""
    held = job.source.format(job.outputs[0][0].encoding)
    return held if held and held.becomes and product.extension not in held.extensions else None


def _would_lie(path: Path, product: Product) -> bool:
    """Whether the path is named for another format than the product's. Anything is text."""
    named = named_by(path)
    return named is not None and named.name != "txt" and product.extension not in named.extensions
