"""A fault of our own costs one file and makes one message, like any other error."""

import errno
import re
from collections.abc import Iterator
from pathlib import Path

from subshrink.errors import FileError, SubshrinkError

OUT_OF_MEMORY = "memory ran out; free some, split the file, or use fewer --jobs"
# How compiled libraries, the loader and the threading module say it.
_NO_MEMORY = re.compile(
    r"bad[_ ]alloc|out of memory|(?:cannot|could not|failed to|unable to) allocate"
    r"|failed to map segment|cannot map zero-fill|can't start new thread|paging file is too small",
    re.IGNORECASE,
)


def unexpected(name: str, error: Exception) -> FileError:
    """The message for an error that subshrink did not raise on purpose."""
    import traceback

    if ran_out_of_memory(error):
        return FileError(name, OUT_OF_MEMORY)
    what = f"{type(error).__name__}: {error}".partition("\n")[0][:200]
    for frame in traceback.extract_tb(error.__traceback__)[-1:]:
        what += f", at {Path(frame.filename).name}:{frame.lineno}"
    remedy = "This is a bug in subshrink: please report it with this file."
    return FileError(name, f"failed unexpectedly ({what}). {remedy}")


def ran_out_of_memory(error: BaseException) -> bool:
    """Whether a lack of memory lies behind an error, in whatever form a library raised it."""
    return any(
        isinstance(cause, MemoryError)
        or (isinstance(cause, OSError) and cause.errno == errno.ENOMEM)
        or (not isinstance(cause, SubshrinkError) and bool(_NO_MEMORY.search(str(cause))))
        for cause in _causes(error)
    )


def was_interrupted(error: BaseException) -> bool:
    """Whether Ctrl-C lies behind an error: while a library loads, it comes as an ImportError."""
    return any(isinstance(cause, KeyboardInterrupt) for cause in _causes(error))


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
