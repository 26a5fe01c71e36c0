"""Results to stdout, messages to stderr, and the exit status."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import click

from subshrink.errors import FileError, SubshrinkError

LIMITS_NOT_MET = 1
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE
_PRECEDENCE = (0, LIMITS_NOT_MET, 3, 2)


class Status:
    """The gravest thing that has happened."""

    def __init__(self) -> None:
        self.code = 0

    def note(self, code: int) -> None:
        self.code = max(self.code, code, key=_PRECEDENCE.index)

    def fail(self, error: SubshrinkError) -> None:
        complain(error)
        self.note(error.exit_status)


def say(message: str) -> None:
    click.echo(message, err=True)


def complain(error: SubshrinkError) -> None:
    from subshrink.reports.terminal import printable

    say("\n".join(map(printable, f"subshrink: {error}".split("\n"))))


def place(name: str, line: int | None) -> str:
    return name if line is None else f"{name}:{line}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def wants_colour(to_stderr: bool = False) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    stream = sys.stderr if to_stderr else sys.stdout
    return bool(stream and stream.isatty())


def put(result: str | bytes) -> None:
    """Text gets a line end; bytes go out as they are."""
    if sys.stdout is None:
        raise FileError("<stdout>", "is closed; redirect it to a file")
    if isinstance(result, str):
        result = (result + os.linesep).encode(sys.stdout.encoding, "backslashreplace")
    try:
        rest = memoryview(result)
        while rest:  # an unbuffered stream may take only a part
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        abandon_stdout()
        problem = f"cannot be written ({str(error.strerror).lower()}); check where it leads"
        raise FileError("<stdout>", problem) from error


def abandon_stdout() -> None:
    """Else Python would try the same write again as it exits, and print the failure."""
    with suppress(AttributeError, OSError, ValueError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
