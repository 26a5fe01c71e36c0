"""Shorten subtitles and small-screen text until people can read them in time."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from subshrink.errors import FileError, ModelError, ProfileError, SubshrinkError

if TYPE_CHECKING:
    from subshrink.results import Result
    from subshrink.shrinker import Shrinker

# Subtitles are often under embargo. These libraries report their use unless told so before they
# are imported; every worker and training job imports this package first.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

__all__ = ["FileError", "ModelError", "ProfileError", "Result", "Shrinker", "SubshrinkError"]


def __getattr__(name: str) -> Any:
    # Imported late, so that `subshrink check` and `--help` start at once.
    if name in ("Result", "Shrinker"):
        return getattr(import_module("subshrink.shrinker"), name)
    raise AttributeError(f"module 'subshrink' has no attribute {name!r}")
