"""Read profiles from TOML, apply options, and say what is wrong with either."""

import difflib
import math
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from subshrink.errors import ProfileError
from subshrink.frame_rates import read_rate
from subshrink.profile import (
    COUNTING_RULES,
    CUT_LEVELS,
    FAMILIES,
    IN_FRAMES,
    LIMITS,
    MODELS,
    TASKS,
    UNITS,
    Profile,
)

FORMAT_VERSION = 1
_RANGES = (
    ("min_words", "max_words"),
    ("min_duration_ms", "max_duration_ms"),
    ("min_duration_frames", "max_duration_frames"),
)
_PACKAGE = Path(__file__).parent
# The wheel carries a copy inside the package; a checkout has them at its top.
_BUILT_IN = next(
    folder
    for folder in (_PACKAGE / "builtin_profiles", _PACKAGE.parent / "profiles")
    if (folder / "mobile.toml").is_file()
)


def builtin_profiles() -> dict[str, Path]:
    """The file of each built-in profile, by name."""
    return {path.stem: path for path in sorted(_BUILT_IN.glob("*.toml"), key=lambda p: p.stem)}


def load_profile(name: str | Path, **options: Any) -> Profile:
    """A built-in profile or a TOML file, with `options` laid over it."""
    return with_options(_read(_locate(name, Path()), ()), options)


def with_options(profile: Profile, options: Mapping[str, Any], place: str = "") -> Profile:
    """None leaves a setting as it is, and False lifts a limit."""
    changes = {key: _checked(key, raw, place) for key, raw in options.items() if raw is not None}
    for key in changes.keys() & {"protect", "phrases"}:
        changes[key] = getattr(profile, key) + changes[key]
    if changes.get("model", profile.model) != profile.model:
        changes.setdefault("model_path", None)
    if profile.rate == "free" and changes.keys() & {"max_chars", "max_words"}:
        changes.setdefault("rate", None)
    if options.get("constraints") is False:
        changes.setdefault("guards", False)
    for pair in IN_FRAMES.items():  # either form of a limit replaces the other
        if changes.keys() & set(pair):
            changes = dict.fromkeys(pair) | changes
    if "max_cps" in changes:
        changes.setdefault("max_cps_by_language", ())
    profile = replace(profile, **changes)
    for low, high in _RANGES:
        least, most = getattr(profile, low), getattr(profile, high)
        if least and most and least > most:
            raise ProfileError(f"{place}{low} ({least}) is above {high} ({most}); lower it.")
    return profile


def _locate(name: str | Path, folder: Path) -> Path:
    known = builtin_profiles()
    if isinstance(name, str) and name in known:
        return known[name]
    path = folder / Path(name).expanduser()
    if path.is_file():
        return path
    raise ProfileError(
        f"no profile '{name}'.{suggestion(str(name), known)} "
        f"Give a TOML file or one of: {', '.join(known)}."
    )


def _read(path: Path, extending: tuple[Path, ...]) -> Profile:
    if path.resolve() in extending:
        raise ProfileError(f"{path}: 'extends' leads back to this file; remove one of the links.")
    try:
        raw = path.read_bytes()
        is_wide = raw[:2] in (b"\xff\xfe", b"\xfe\xff")
        table = tomllib.loads(raw.decode("utf-16" if is_wide else "utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ProfileError(f"{path}: not readable as TOML in UTF-8: {error}") from error
    if table.pop("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise ProfileError(f"{path}: only version = {FORMAT_VERSION} is known; upgrade subshrink.")
    base = Profile()
    if "extends" in table:
        try:
            parent = _locate(str(table.pop("extends")), path.parent)
        except ProfileError as error:
            raise ProfileError(f"{path}: extends: {error}") from error
        base = _read(parent, (*extending, path.resolve()))
    for key in ("model_path", "judge_path", "shots", "video"):
        if isinstance(table.get(key), str) and table[key] != "auto":
            table[key] = path.parent.absolute() / Path(table[key]).expanduser()
    return with_options(replace(base, name=path.stem), table, f"{path}: ")


def suggestion(given: str, known: Iterable[str]) -> str:
    """A hint to add to the message about an unknown name, or "" if there is none."""
    if given in ("assistant", "assistant_model"):
        return " No file can name an assistant: give --assistant and --assistant-model."
    close = difflib.get_close_matches(given.lower(), list(known), n=1, cutoff=0.5)
    return f" Did you mean '{close[0]}'?" if close else ""


def _checked(key: str, raw: Any, place: str) -> Any:
    if key not in _CHECKS:
        hint = suggestion(key, [*_CHECKS, "extends"]) or f" Known: {', '.join(_CHECKS)}."
        raise ProfileError(f"{place}unknown setting '{key}'.{hint}")
    if raw is False and key in (*LIMITS, "max_start_lead_ms", "shots", "video"):
        return None
    try:
        return _CHECKS[key](raw)
    except ValueError as error:
        raise ProfileError(f"{place}{key} cannot be {raw!r}: give {error}") from error


def _require(condition: bool, wanted: str) -> None:
    if not condition:
        raise ValueError(wanted)


def _whole(least: int) -> Callable[[Any], int]:
    def check(raw: Any) -> int:
        _require(type(raw) is int and raw >= least, f"a whole number from {least} up.")
        return raw

    return check


def _speed(raw: Any) -> float:
    _require(type(raw) in (int, float) and 0 < raw < math.inf, "a number above 0.")
    return raw


def _rate(raw: Any) -> float | str:
    is_share = type(raw) in (int, float) and 0 < raw <= 1
    wanted = "the share of words to keep, above 0 and at most 1, or 'auto' or 'free'."
    _require(is_share or raw in ("auto", "free"), wanted)
    return raw


def _switch(raw: Any) -> bool:
    _require(isinstance(raw, bool), "true or false.")
    return raw


def _text(raw: Any) -> str:
    _require(isinstance(raw, str), "text in quotes.")
    return raw


def _path(raw: Any) -> Path:
    return raw if isinstance(raw, Path) else Path(_text(raw))


def _language(raw: Any) -> str | None:
    code = re.fullmatch(r"([a-z]{2})(?:[-_]\w+)*", _text(raw).lower())
    _require(bool(code) or raw == "auto", "a two-letter code such as 'en' or 'pt-BR', or 'auto'.")
    return code[1] if code else None


def _one_of(choices: tuple[str, ...]) -> Callable[[Any], str]:
    def check(raw: Any) -> str:
        _require(raw in choices, f"one of {', '.join(choices)}.{suggestion(str(raw), choices)}")
        return raw

    return check


def _terms(raw: Any) -> tuple[str, ...]:
    terms = [raw] if isinstance(raw, str) else raw
    is_list = isinstance(terms, list | tuple | set | frozenset)
    _require(is_list and all(isinstance(t, str) and t.strip() for t in terms), "a list of terms.")
    return tuple(terms)


def _families(raw: Any) -> tuple[str, ...]:
    if isinstance(raw, bool):
        return FAMILIES if raw else ()
    return tuple(map(_one_of(FAMILIES), _terms(raw)))


def _fps(raw: Any) -> str | None:
    if raw is False or raw == "off":
        return "off"
    return None if raw == "auto" else str(read_rate(raw))


def _speeds(raw: Any) -> tuple[tuple[str, float], ...]:
    is_table = isinstance(raw, Mapping) and all(re.fullmatch("[a-z]{2}", str(key)) for key in raw)
    _require(is_table, "a table of two-letter codes and speeds, such as { de = 17 }.")
    return tuple((code, _speed(speed)) for code, speed in raw.items())


def _phrases(raw: Any) -> tuple[tuple[str, str], ...]:
    _require(
        isinstance(raw, Mapping)
        and all(isinstance(side, str) and side.strip() for pair in raw.items() for side in pair),
        'a table of long and short forms, such as { "in order to" = "to" }.',
    )
    return tuple(raw.items())


_CHECKS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(
        ("max_line_chars", "max_lines", "max_duration_ms", "max_chars", "max_words", "min_words"),
        _whole(1),
    ),
    **dict.fromkeys(
        ("min_duration_ms", "min_gap_ms", "max_start_drift_ms", "max_end_drift_ms"), _whole(0)
    ),
    **dict.fromkeys(("max_cps", "max_wpm"), _speed),
    **dict.fromkeys(
        ("keep_timing", "wrap", "best_effort", "literal", "guards", "rewrites"), _switch
    ),
    **dict.fromkeys(("resegment", "repeat_labels"), _switch),
    **dict.fromkeys(("min_duration_frames", "min_gap_frames", "max_start_lead_ms"), _whole(0)),
    **dict.fromkeys(("close_gaps", "prefer_one_line"), _switch),
    **dict.fromkeys(("shots", "video"), _path),
    "max_duration_frames": _whole(1),
    "max_cps_by_language": _speeds,
    "fps": _fps,
    "description": _text,
    "rate": _rate,
    "count": _one_of(COUNTING_RULES),
    "unit": _one_of(UNITS),
    "language": _language,
    "model": _one_of(MODELS),
    "model_path": _path,
    "judge_path": _path,
    "clean": _switch,
    "headline": _switch,
    "sms_parts": _whole(1),
    "task": _one_of(TASKS),
    "cut": _one_of(CUT_LEVELS),
    "constraints": _families,
    "protect": _terms,
    "phrases": _phrases,
}
SETTINGS = tuple(_CHECKS)
