"""Turn the names on a command line into the files to read."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from subshrink.errors import FileError, ProfileError
from subshrink.formats import EXTENSIONS, FORMATS
from subshrink.formats.identifying import identify
from subshrink.formats.limits import MAX_FILE_BYTES, check_file_size
from subshrink.formats.source import File
from subshrink.formats.table import Format
from subshrink.storage import read_bytes

STDIN = "<stdin>"
_TRANSCRIPT = re.compile(rb'"(?:segments|transcription)"\s*:\s*\[')


@dataclass(frozen=True, slots=True)
class Input:
    """A file to read, or standard input."""

    path: Path | None  # None: standard input
    mirrored: Path  # its place under an output folder
    found: bool = False  # in a folder, rather than named
    problem: str | None = None  # a folder that yields nothing stands in the list for its error

    @property
    def name(self) -> str:
        """As messages give it."""
        return STDIN if self.path is None else str(self.path)

    @property
    def is_stream(self) -> bool:
        """Whether it can be read only once."""
        return self.path is None or (not self.problem and is_special(self.path))

    def read(self) -> bytes:
        """The whole content."""
        if self.problem:
            raise FileError(self.name, self.problem)
        if self.path:
            return read_bytes(self.path)
        try:
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        except (AttributeError, OSError) as error:
            raise FileError(STDIN, "cannot be read; pipe text in, or name a file") from error
        check_file_size(len(data), STDIN)
        return data

    def format(self, encoding: str | None = None) -> Format | None:
        """What the file holds; None if it cannot be read, or can be read only once."""
        try:
            return None if self.is_stream else identify(File(self.read(), self.name, encoding))
        except FileError:
            return None


def is_special(path: Path) -> bool:
    """A pipe, a device or an open descriptor: something to use once, never to read back."""
    if str(path).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/")):
        return True
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def find_inputs(names: Sequence[str], output_folder: Path | None = None) -> list[Input]:
    """Each file once, in the order given; a folder's files in the order of their names."""
    if "-" in names:
        if len(names) > 1:
            raise ProfileError(
                "'-' (standard input) cannot be one of several inputs; run it alone."
            )
        return [Input(None, Path("stdin"))]
    if "" in names:  # an unset shell variable, which Path would take for the current folder
        raise ProfileError("an input's name is empty; give a file, a folder or '-'.")
    paths = [Path(name) for name in names]
    folders = {path for path in paths if os.path.isdir(path)}
    inputs: dict[tuple[str, str], Input] = {}
    for path in paths:
        if path in folders:
            under = Path(path.resolve().name if len(folders) > 1 else "")
            group = _folder_inputs(path, under, output_folder)
        else:
            group = [Input(path, Path(path.name))]
        for source in group:
            folder, name = os.path.split(source.name)
            inputs.setdefault((os.path.realpath(folder), name), source)
    return list(inputs.values())


def _folder_inputs(top: Path, under: Path, output_folder: Path | None) -> list[Input]:
    errors: list[OSError] = []
    inputs = [
        Input(path, under / path.relative_to(top), found=True)
        for path in _walk(top, output_folder, errors)
    ]
    for error in errors:
        problem = f"cannot be listed ({str(error.strerror).lower()}); check its permissions"
        inputs.append(Input(Path(error.filename), under, problem=problem))
    nothing = f"holds no subtitles or text ({', '.join(EXTENSIONS)}); check the path"
    return inputs or [Input(top, under, problem=nothing)]


def _walk(top: Path, output_folder: Path | None, errors: list[OSError]) -> Iterator[Path]:
    outputs = output_folder and os.path.realpath(output_folder)
    for folder, subfolders, names in os.walk(top, onerror=errors.append):
        subfolders[:] = sorted(
            name
            for name in subfolders
            if name[0] != "." and os.path.realpath(Path(folder, name)) != outputs
        )
        paths = [Path(folder, name) for name in sorted(names) if name[0] != "."]
        paths = [path for path in paths if path.suffix.lower() in EXTENSIONS]
        # Whisper writes one transcript in every format at once; its JSON would become a second SRT.
        subtitled = {path.stem for path in paths if path.suffix.lower() == ".srt"}
        for path in paths:
            is_copy = path.suffix.lower() == ".json" and path.stem in subtitled
            if not (is_special(path) or is_copy or _is_another_programs(path)):
                yield path


def _is_another_programs(path: Path) -> bool:
    """JSON and XML may hold anything, and STL is also a format for solid models."""
    suffix = path.suffix.lower()
    if suffix in (".xml", ".stl"):
        return Input(path, path).format() not in (FORMATS["ttml"], FORMATS["stl"])
    try:
        return suffix == ".json" and not _TRANSCRIPT.search(read_bytes(path))
    except FileError:
        return True
