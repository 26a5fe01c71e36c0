"""Tell a batch to the user: progress, errors, diffs, one summary and one report."""

import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any

import click

from subshrink import reports
from subshrink.batch.jobs import Batch, Job
from subshrink.batch.running import Delivered, Finished
from subshrink.batch.work import unpack
from subshrink.cli.console import ARGUMENTS, LIMITS_NOT_MET, Status, counted, put, say, wants_colour
from subshrink.errors import FileError, SubshrinkError
from subshrink.reports import Entry, terminal
from subshrink.review import Review


class Narrator:
    """Tells each job in the order of the inputs, whatever order they end in."""

    def __init__(self, batch: Batch, *, quiet: bool, diff: bool, report: Path | None) -> None:
        self.status = Status()
        self._batch, self._quiet, self._diff = batch, quiet, diff
        self._report = _Report(report, batch.review) if report else None
        self._bar: Any = None if quiet else _progress_bar(batch)
        self._totals = terminal.Totals()
        self._waiting: dict[int, Finished] = {}
        self._told = self._skipped = self._done = self._unfit = 0
        self._lone_summary = ""
        self._has_diffed = False

    def add(self, finished: Finished) -> None:
        """Takes a job that has ended, and tells those whose turn has come."""
        if self._bar is not None:
            self._advance(finished)
        self._waiting[finished.number] = finished
        while self._told in self._waiting:
            self._told += 1
            self._tell(self._waiting.pop(self._told - 1))

    def stop(self, error: SubshrinkError) -> None:
        """For a fault that is no one file's. What was not reached is counted as failed."""
        for number, job in enumerate(self._batch.jobs[self._told :], self._told):
            if number in self._waiting:
                self._tell(self._waiting.pop(number))
            else:
                self._count(reports.failure(job.source.name, f"not done: {error}"))
        with self._clear_of_bar():
            self.status.fail(error)

    def conclude(self) -> None:
        """Prints the summary and writes the report."""
        if self._bar is not None:
            self._bar.close()
        if not self._quiet:
            self._summarise()
        if self._unfit:
            say(f"subshrink: limits not met in {counted(self._unfit, 'output')} (--strict)")
        if self._report:
            try:
                self._report.write()
            except SubshrinkError as error:
                self.status.fail(error)

    def close(self) -> None:
        """Lets go of the progress bar and the report's draft."""
        if self._bar is not None:
            self._bar.close()
        if self._report:
            self._report.close()

    def _summarise(self) -> None:
        for name in map(terminal.printable, self._batch.prose):
            say(f"{name}: left alone, as it holds no subtitles; name it to have it shortened")
        if self._batch.output_count > 1:
            if self._done or not self._skipped:
                say(self._totals.text())
            if self._skipped:
                say(f"skipped {counted(self._skipped, 'output')}, unchanged since the last run")
        elif self._lone_summary:
            say(self._lone_summary)

    def _tell(self, finished: Finished) -> None:
        errors = set()
        for outcome in finished.outcomes:
            if isinstance(outcome, Delivered):
                self._tell_made(finished.job, outcome)
            elif str(outcome) not in errors:  # a bad file fails alike under every profile
                errors.add(str(outcome))
                with self._clear_of_bar():
                    self.status.fail(outcome)
                self._count(reports.failure(finished.job.source.name, str(outcome)))

    def _tell_made(self, job: Job, made: Delivered) -> None:
        entry = unpack(made.packed_entry)
        self._count(entry)
        self._skipped += made.skipped
        self._done += not made.skipped
        if job.strict and not made.fits:
            self._unfit += 1
            self.status.note(LIMITS_NOT_MET)
        if made.for_stdout is not None:
            put(made.for_stdout)
        is_history = made.skipped and job.outputs[0][1].in_place  # the file has those changes
        if self._diff and not is_history:
            self._print_diff(entry, to_stderr=made.for_stdout is not None)
        if self._batch.output_count == 1:
            self._lone_summary = _summary(entry, made)

    def _print_diff(self, entry: Entry, to_stderr: bool) -> None:
        if not (diff := terminal.diff(entry, wants_colour(to_stderr))):
            return
        if len(self._batch.jobs[0].outputs) > 1:
            diff = f"profile {entry['profile']}:\n{diff}"
        with self._clear_of_bar():
            (say if to_stderr else put)("\n" + diff if self._has_diffed else diff)
        self._has_diffed = True

    def _count(self, entry: Entry) -> None:
        self._totals.add(entry)
        if self._report:
            self._report.add(entry)

    def _advance(self, finished: Finished) -> None:
        if any(
            isinstance(outcome, Delivered) and not outcome.skipped for outcome in finished.outcomes
        ):
            self._bar.update()
        else:  # it took no time, and would make the time left look short
            self._bar.total -= 1
            self._bar.update(0)

    def _clear_of_bar(self) -> AbstractContextManager[Any]:
        return nullcontext() if self._bar is None else self._bar.external_write_mode()


class CueBar:
    """On a terminal, a progress bar for one file that is long enough to be planned in stretches."""

    def __init__(self) -> None:
        self._bar: Any = None

    def __call__(self, done: int, total: int) -> None:
        if self._bar is None and done < total and sys.stderr and sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(total=total, initial=done, bar_format=_layout("cues"), leave=False)
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
            if done == total:
                self._bar.close()
                self._bar = None


def _layout(unit: str) -> str:
    return "{percentage:3.0f}% |{bar}| {n}/{total} " + unit + ", {remaining} left"


def _progress_bar(batch: Batch) -> Any:
    if len(batch.jobs) < 2 or not (sys.stderr and sys.stderr.isatty()):
        return None
    from tqdm import tqdm

    layout = _layout("files")
    return tqdm(total=len(batch.jobs), bar_format=layout, leave=False, smoothing=0, miniters=0)


def _summary(entry: Entry, made: Delivered) -> str:
    if not made.path:
        return terminal.summary(entry)
    path = terminal.printable(str(made.path))
    if made.skipped:
        return f"skipped {path}, unchanged since the last run (--no-cache does it again)"
    whereabouts = f"wrote {path}" if made.written else f"{path} needs no change"
    return f"{terminal.summary(entry)}\n{whereabouts}"


class _Report:
    """Entries wait in a temporary file, so memory does not grow with the batch."""

    def __init__(self, path: Path, review: Review | None) -> None:
        self._path, self._review = path, review
        self._spool = tempfile.SpooledTemporaryFile(max_size=4_000_000)  # noqa: SIM115
        self._trouble: OSError | None = None

    def add(self, entry: Entry) -> None:
        try:
            self._spool.write(json.dumps(entry).encode() + b"\n")
            self._spool.flush()
        except OSError as error:  # the outputs matter more, so the batch goes on
            self._trouble = error

    def write(self) -> None:
        if self._trouble:
            reason = str(self._trouble.strerror).lower()
            raise FileError(str(self._path), f"cannot be gathered ({reason}); set TMPDIR elsewhere")
        arguments = click.get_current_context().meta.get(ARGUMENTS, ())
        reports.write_report(self._path, self._entries(), self._review, arguments)

    def close(self) -> None:
        with suppress(OSError):
            self._spool.close()

    def _entries(self) -> Iterator[Entry]:
        self._spool.seek(0)
        return map(json.loads, self._spool)
