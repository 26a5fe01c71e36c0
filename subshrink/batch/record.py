"""What was last written to each output, kept in the user's cache so that a rerun can skip it."""

import json
import os
import time
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from subshrink.batch.fingerprint import digest
from subshrink.errors import FileError
from subshrink.languages.english.parser_files import cache_folder
from subshrink.storage import read_bytes, write_atomically

_DAY_SECONDS = 24 * 60 * 60
_KEPT_DAYS = 30


@dataclass(frozen=True, slots=True)
class Record:
    """What one output was made from."""

    source: str  # the input's real path
    name: str  # as it was given: the report entry and the review go by it
    recipe: str
    input_digest: str
    output_digest: str
    extension: str
    fits: bool

    def describes(self, output: Path) -> bool:
        """Whether the output is still as it was written."""
        try:
            return digest(read_bytes(output)) == self.output_digest
        except FileError:
            return False


class Records:
    """The records of earlier runs. One file an output, so parallel runs need no lock."""

    def __init__(self) -> None:
        self._folder = cache_folder() / "runs"

    def find(self, output: Path) -> tuple[Record, bytes] | None:
        """The record, and its packed report entry."""
        try:
            head, _, packed_entry = self._path(output).read_bytes().partition(b"\n")
            zlib.decompress(packed_entry)  # proves it whole
            return Record(**json.loads(head)), packed_entry
        except (OSError, ValueError, TypeError, zlib.error):
            return None

    def keep(self, output: Path, record: Record, packed_entry: bytes) -> None:
        """Stores a record, if it can: losing one costs only time."""
        with suppress(OSError, FileError):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)  # entries quote the subtitles
            head = json.dumps(asdict(record)).encode()
            write_atomically(self._path(output), head + b"\n" + packed_entry)

    def renew(self, output: Path) -> None:
        """Marks a record as used today."""
        with suppress(OSError):
            os.utime(self._path(output))

    def source_of(self, path: Path) -> str | None:
        """The other file that `path` was made from, if it is an output and still as written."""
        record, _ = self.find(path) or (None, None)
        if record and record.source != os.path.realpath(path) and record.describes(path):
            return record.source
        return None

    def forget_old(self) -> None:
        """Deletes the records that have long been unused. It looks once a day at most."""
        stamp, now = self._folder / "pruned", time.time()
        with suppress(OSError):
            if stamp.exists() and now - stamp.stat().st_mtime < _DAY_SECONDS:
                return
            stamp.touch()
            for path in self._folder.iterdir():
                if now - path.stat().st_mtime > _KEPT_DAYS * _DAY_SECONDS:
                    path.unlink()

    def _path(self, output: Path) -> Path:
        return self._folder / digest(os.fsencode(os.path.realpath(output)))
