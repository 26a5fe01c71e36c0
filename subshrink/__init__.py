"""Shorten subtitles and small-screen text until people can read them in time."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from subshrink.errors import FileError, ModelError, ProfileError, SubshrinkError

if TYPE_CHECKING:
    from subshrink.results import Result
    from subshrink.shrinker import Shrinker

__all__ = ["FileError", "ModelError", "ProfileError", "Result", "Shrinker", "SubshrinkError"]


def __getattr__(name: str) -> Any:
    # Imported late, so that `subshrink check` and `--help` start at once.
    if name in ("Result", "Shrinker"):
        return getattr(import_module("subshrink.shrinker"), name)
    raise AttributeError(f"module 'subshrink' has no attribute {name!r}")
