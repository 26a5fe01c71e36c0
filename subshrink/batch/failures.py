"""A fault of our own costs one file and makes one message, like any other error."""

from pathlib import Path

from subshrink.errors import FileError


def unexpected(name: str, error: Exception) -> FileError:
    import traceback

    if isinstance(error, MemoryError):
        return FileError(name, "memory ran out; split the file, or use fewer --jobs")
    what = f"{type(error).__name__}: {error}".partition("\n")[0][:200]
    for frame in traceback.extract_tb(error.__traceback__)[-1:]:
        what += f", at {Path(frame.filename).name}:{frame.lineno}"
    remedy = "This is a bug in subshrink: please report it with this file."
    return FileError(name, f"failed unexpectedly ({what}). {remedy}")


def was_interrupted(error: BaseException | None) -> bool:
    """Ctrl-C while a compiled library loads comes back wrapped in an ImportError."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None
