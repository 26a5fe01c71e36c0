"""A project's settings: `subshrink.toml` or `[tool.subshrink]`, the nearest above an input."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from subshrink.errors import ProfileError
from subshrink.formats import TARGETS
from subshrink.profile import Profile
from subshrink.profile_files import (
    SETTINGS,
    builtin_profiles,
    load_profile,
    suggestion,
    with_options,
)

DEFAULT_PROFILE = "mobile"
_RUN_SETTINGS = {
    "profile": "a name or a list of names, in quotes",
    "to": f"one of {', '.join(TARGETS)}",
    "encoding": "a name in quotes",
    "review": "a path in quotes",
    "baseline": "a path in quotes",
    "strict": "true or false",
    "jobs": "a whole number from 1 up",
}


@dataclass(frozen=True, eq=False)
class Project:
    """The settings that one file gives; without a `path`, the defaults."""

    path: Path | None = None
    profile: tuple[str, ...] = (DEFAULT_PROFILE,)
    options: Mapping[str, Any] = field(default_factory=dict)
    to: str | None = None
    encoding: str | None = None
    review: Path | None = None
    strict: bool = False
    jobs: int = 1
    baseline: Path | None = None

    def profiles(self, names: Sequence[str], options: Mapping[str, Any]) -> list[Profile]:
        """`names` replace the project's profiles; `options` go over its settings."""
        replaced = {key for key, value in options.items() if value is not None} - {"protect"}
        own = {key: value for key, value in self.options.items() if key not in replaced}
        bases = map(load_profile, dict.fromkeys(names)) if names else self._own_profiles()
        return [with_options(with_options(base, own, f"{self.path}: "), options) for base in bases]

    def _own_profiles(self) -> list[Profile]:
        try:
            return [load_profile(name) for name in dict.fromkeys(self.profile)]
        except ProfileError as error:
            raise ProfileError(f"{self.path}: {error}") from error


class Projects:
    """Finds the project of each input, reading each settings file once."""

    def __init__(self, named: Path | None = None, search: bool = True) -> None:
        self._fixed = None if search else Project()
        self._by_folder: dict[Path, Project] = {}
        if named:
            self._fixed = _read(named)
            if not self._fixed:
                raise ProfileError(f"{named}: has no [tool.subshrink] table; add one.")

    def of(self, path: Path | None) -> Project:
        """Standard input belongs to the current folder."""
        return self._fixed or self._above(Path(os.path.abspath(path or "-")).parent)

    def _above(self, folder: Path) -> Project:
        if folder not in self._by_folder:
            files = (folder / "subshrink.toml", folder / "pyproject.toml")
            found = next(filter(None, map(_read, filter(os.path.isfile, files))), None)
            is_top = folder == folder.parent
            self._by_folder[folder] = found or (Project() if is_top else self._above(folder.parent))
        return self._by_folder[folder]


def _read(path: Path) -> Project | None:
    is_shared = path.name == "pyproject.toml"
    try:
        data = path.read_bytes()
        if is_shared and b"subshrink" not in data:  # another tool's mistakes are not ours to raise
            return None
        table: Any = tomllib.loads(data.decode("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ProfileError(f"{path}: not readable as TOML in UTF-8: {error}") from error
    if is_shared or "tool" in table:
        tools = table.get("tool")
        table = tools.get("subshrink") if isinstance(tools, dict) else None
    if table is None:
        return None
    if not isinstance(table, dict):
        raise ProfileError(f"{path}: tool.subshrink must be a table, headed [tool.subshrink].")
    return _project(path, {key.replace("-", "_"): value for key, value in table.items()})


def _project(path: Path, table: dict[str, Any]) -> Project:
    known = (*_RUN_SETTINGS, *SETTINGS)
    for key, value in table.items():
        if key not in known:
            hint = suggestion(key, known) or f" Known: {', '.join(known)}."
            raise ProfileError(f"{path}: unknown setting '{key}'.{hint}")
        if key in _RUN_SETTINGS and not _is_valid(key, value):
            raise ProfileError(f"{path}: {key} cannot be {value!r}: give {_RUN_SETTINGS[key]}.")
    for key in ("review", "baseline", "model_path", "judge_path", "shots", "video"):
        if isinstance(table.get(key), str) and table[key] != "auto":
            table[key] = path.parent / Path(table[key]).expanduser()
    if names := table.get("profile"):
        table["profile"] = tuple(
            name if name in builtin_profiles() else _profile_file(name, path.parent)
            for name in ([names] if isinstance(names, str) else names)
        )
    run = {key: table.pop(key) for key in _RUN_SETTINGS if key in table}
    return Project(path, options=table, **run)


def _profile_file(name: str, folder: Path) -> str:
    path = folder / Path(name).expanduser()
    return str(path) if path.suffix or os.path.isfile(path) else name  # else a mistyped name


def _is_valid(key: str, value: Any) -> bool:
    if key == "profile" and isinstance(value, list):
        return bool(value) and all(isinstance(name, str) and name for name in value)
    if key == "to":
        return value in TARGETS
    if key == "strict":
        return isinstance(value, bool)
    if key == "jobs":
        return type(value) is int and value >= 1
    return isinstance(value, str) and bool(value)
