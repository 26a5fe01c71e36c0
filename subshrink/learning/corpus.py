"""Reading and writing a user's text files, packed or not."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TextIO

from subshrink.errors import FileError
from subshrink.storage import write_atomically

_OPENERS: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open, ".bz2": bz2.open}


@contextmanager
def written_text(path: Path) -> Iterator[TextIO]:
    """A file to write text to, packed as its name says, and saved only once it is whole."""
    buffer = io.BytesIO()
    packer = _OPENERS.get(path.suffix)
    with packer(buffer, "wb") if packer else nullcontext(buffer) as packed:
        file = io.TextIOWrapper(packed, "utf-8")
        yield file
        file.detach()
    write_atomically(path, buffer.getvalue())


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 text file, unpacked if its extension says that it is packed."""
    try:
        with _OPENERS.get(path.suffix, open)(path, "rt", encoding="utf-8-sig") as file:
            yield from file
    except UnicodeDecodeError as error:
        raise FileError(str(path), "is not UTF-8 text") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or "the packed data is damaged"
        raise FileError(str(path), f"cannot be read ({reason})") from error


def text_files(paths: Iterable[Path]) -> list[Path]:
    """The given files, and in place of a folder the text files in it."""
    found = []
    for path in paths:
        found += sorted(path.glob("*.txt*")) if path.is_dir() else [path]
    return found


def names(paths: Iterable[Path]) -> str:
    """The paths, parted by commas, for a message."""
    return ", ".join(map(str, paths))
