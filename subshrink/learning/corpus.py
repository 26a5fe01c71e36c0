"""Reading a user's text files, packed or not."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from subshrink.errors import FileError

_OPENERS: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open, ".bz2": bz2.open}


def open_text(path: Path, mode: str = "rt") -> Any:
    encoding = "utf-8-sig" if mode == "rt" else "utf-8"
    return _OPENERS.get(path.suffix, open)(path, mode, encoding=encoding)


def read_lines(path: Path) -> Iterator[str]:
    try:
        with open_text(path) as file:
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
    return ", ".join(map(str, paths))
