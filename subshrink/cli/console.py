"""Results to stdout, messages to stderr, and the exit status."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import click

from subshrink.errors import FileError, SubshrinkError

LIMITS_NOT_MET = 1
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE
ARGUMENTS = "subshrink.arguments"  # the key of the command line in a context's `meta`
_PRECEDENCE = (0, LIMITS_NOT_MET, 3, 2)


class Status:
    """The gravest thing that has happened."""

    def __init__(self) -> None:
        self.code = 0

    def note(self, code: int) -> None:
        """Takes an exit status, if it is graver than the one so far."""
        self.code = max(self.code, code, key=_PRECEDENCE.index)

    def fail(self, error: SubshrinkError) -> None:
        """Prints an error and takes its exit status."""
        complain(error)
        self.note(error.exit_status)


def say(message: str) -> None:
    """Prints a message on stderr."""
    click.echo(message, err=True)


def complain(error: SubshrinkError) -> None:
    """Prints an error on stderr, with its control characters spelled out."""
    from subshrink.reports.terminal import printable

    say("\n".join(map(printable, f"subshrink: {error}".split("\n"))))


def place(name: str, line: int | None) -> str:
    """`name:line`, or the name alone."""
    return name if line is None else f"{name}:{line}"


def counted(count: int, noun: str) -> str:
    """A number with its noun, such as "2 cues"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def wants_colour(to_stderr: bool = False) -> bool:
    """Whether the stream is a terminal whose user has not turned colour off."""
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
    """Points stdout nowhere, or Python would try a failed write again as it exits."""
    with suppress(AttributeError, OSError, ValueError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
