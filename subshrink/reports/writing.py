"""One report for a file or a batch, built as its entries arrive."""

import json
import mmap
import tempfile
from collections.abc import Iterable, Iterator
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
    if Path(path).suffix.lower() not in (".json", ".html"):
        raise ProfileError(f"a report cannot be named {str(path)!r}: end it in .json or .html.")


def write_report(path: str | Path, entries: Iterable[Entry], review: Review | None = None) -> None:
    """Pass the run's `review`, so that a page also keeps its decisions on files not in this run."""
    check_report_path(path)
    is_json = Path(path).suffix.lower() == ".json"
    chunks = _json_chunks(entries) if is_json else html_chunks(entries, review)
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
