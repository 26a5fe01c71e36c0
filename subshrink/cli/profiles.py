"""`subshrink profiles`"""

import json
from dataclasses import asdict
from typing import Any

import click

from subshrink.cli.console import put
from subshrink.cli.options import complete_profile
from subshrink.profile import Profile

_HEADLINE_LIMITS = {
    "max_line_chars": "{} a line",
    "max_lines": "{} lines",
    "max_cps": "{:g} cps",
    "max_wpm": "{:g} wpm",
    "max_chars": "{} characters",
    "max_words": "{} words",
}


@click.command()
@click.argument("name", metavar="[NAME|FILE.toml]", required=False, shell_complete=complete_profile)
def profiles(name: str | None) -> None:
    """List the built-in profiles, or show one in full.

    What is shown is TOML, to save and edit as a profile of your own.
    """
    from subshrink.profile_files import FORMAT_VERSION, builtin_profiles, load_profile

    if name:
        put(_as_toml(load_profile(name), FORMAT_VERSION))
        return
    rows = [(p.name, _headline(p), p.description) for p in map(load_profile, builtin_profiles())]
    first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
    put("\n".join(f"{name:{first}}  {limits:{second}}  {about}" for name, limits, about in rows))


def _headline(profile: Profile) -> str:
    values = ((form, getattr(profile, key)) for key, form in _HEADLINE_LIMITS.items())
    limits = (form.format(value) for form, value in values if value)
    return ", ".join("1 line" if limit == "1 lines" else limit for limit in limits) or "no limits"


def _as_toml(profile: Profile, version: int) -> str:
    settings = {"version": version, **asdict(profile), "phrases": dict(profile.phrases)}
    settings["max_cps_by_language"] = dict(profile.max_cps_by_language)
    del settings["name"]  # a profile is named by its file
    return "\n".join(
        f"# {key} is not set" if value is None else f"{key} = {_toml(value)}"
        for key, value in settings.items()
    )


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False, default=str)
