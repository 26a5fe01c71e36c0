"""What can go wrong, each with a message that names the place and the remedy."""


class SubshrinkError(Exception):
    """Base of every error that subshrink raises on purpose."""

    exit_status = 3


class ProfileError(SubshrinkError):
    """A profile or an option is unknown or impossible."""

    exit_status = 2


class ModelError(SubshrinkError):
    """A model is missing, damaged or cannot be fetched."""


class FileError(SubshrinkError):
    """An input cannot be read or an output cannot be written."""

    def __init__(self, name: str, problem: str, line: int | None = None) -> None:
        super().__init__(name, problem, line)
        self.name, self.problem, self.line = name, problem, line

    def __str__(self) -> str:
        place = self.name if self.line is None else f"{self.name}:{self.line}"
        return f"{place}: {self.problem}"
