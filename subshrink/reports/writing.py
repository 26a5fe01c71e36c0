"""One report for a file or a batch, built as its entries arrive."""

import json
import mmap
import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from subshrink.errors import FileError, ProfileError
from subshrink.reports.html import html_chunks
from subshrink.reports.records import Entry
from subshrink.review import Review
from subshrink.storage import write_atomically

FORMAT, VERSION = "subshrink-report", 1


def check_report_path(path: str | Path) -> None:
    """Raise a ProfileError unless the name says which kind of report is wanted."""
    if Path(path).suffix.lower() not in (".json", ".html"):
        raise ProfileError(f"a report cannot be named {str(path)!r}: end it in .json or .html.")


def write_report(
    path: str | Path,
    entries: Iterable[Entry],
    review: Review | None = None,
    arguments: Sequence[str] = (),
) -> None:
    """Write a JSON report or a review page, as the path's extension says.

    Given the run's `review`, a page also keeps its decisions on files not in this run. Given its
    command-line `arguments`, a page shows the whole command that applies the saved decisions.
    """
    check_report_path(path)
    is_json = Path(path).suffix.lower() == ".json"
    chunks = _json_chunks(entries) if is_json else html_chunks(entries, review, _command(arguments))
    with _as_file_error(path):
        spool = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
    with spool:
        for chunk in chunks:
            # An undecodable file name becomes an escape that JSON reads back.
            rest = memoryview(chunk.encode("utf-8", "backslashreplace"))
            with _as_file_error(path):
                while rest:
                    rest = rest[spool.write(rest) :]
        with mmap.mmap(spool.fileno(), 0, access=mmap.ACCESS_READ) as whole:
            write_atomically(path, cast(bytes, whole))


def _command(arguments: Sequence[str]) -> str:
    """The run again, without its review, and quoted for this system's shell."""
    words, rest = [], iter(arguments)
    for word in rest:
        if word == "--":  # the page adds an option at the end, so names must not look like options
            words += [f"./{name}" if name[:1] == "-" != name else name for name in rest]
        elif word == "--review":
            next(rest, None)
        elif not word.startswith("--review="):
            words.append(word)
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["subshrink", *words]) if words else ""


@contextmanager
def _as_file_error(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = (error.strerror or str(error)).lower()
        problem = f"cannot be drafted ({reason}); free some space or set TMPDIR to another folder"
        raise FileError(str(path), problem) from error


def _json_chunks(entries: Iterable[Entry]) -> Iterator[str]:
    yield f'{{"format": "{FORMAT}", "version": {VERSION}, "files": ['
    for place, entry in enumerate(entries):
        yield ("," if place else "") + "\n" + json.dumps(entry, ensure_ascii=False)
    yield "\n]}\n"
