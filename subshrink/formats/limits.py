"""Sizes past which a file is refused. Below them, time and memory grow linearly."""

from subshrink.errors import FileError

MAX_FILE_BYTES = 40_000_000
MAX_LINES = 3_000_000
MAX_CUES = 1_000_000
MAX_CUE_CHARACTERS = 1_000_000
MAX_JSON_CONTAINERS = 2_000_000
MAX_TAG_DEPTH = 32
MAX_TAG_CHARACTERS = 1_000


class MarkupLimitError(Exception):
    """A cue's tags pass a limit. The reader adds the file and the line."""


def check_file_size(size: int, name: str) -> None:
    """Refuses a file of too many bytes."""
    if size > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 1_000_000
        raise FileError(name, f"is larger than the limit of {limit} MB; split it into parts")


def check_line_count(count: int, name: str) -> None:
    """Refuses a file of too many lines."""
    if count > MAX_LINES:
        raise FileError(
            name, f"has more than the limit of {MAX_LINES:,} lines; split it into parts"
        )


def check_cue_count(count: int, name: str) -> None:
    """Refuses a file of too many cues."""
    if count > MAX_CUES:
        raise FileError(name, f"has more than the limit of {MAX_CUES:,} cues; split it into parts")


def check_cue_length(length: int, name: str, line: int, remedy: str = "break it up") -> None:
    """Refuses a cue of too many characters."""
    if length > MAX_CUE_CHARACTERS:
        problem = f"this text runs past the limit of {MAX_CUE_CHARACTERS:,} characters; {remedy}"
        raise FileError(name, problem, line)
