"""The flags that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from subshrink.profile import CUT_LEVELS, MODELS, UNITS

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(readable=False, path_type=Path)  # what cannot be read is status 3, not Click's 2
NAME = click.Path(readable=False, allow_dash=True)


class _Limit(click.ParamType):
    """A number or a word, for the profile to judge; `off` lifts the limit."""

    name = "N"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not isinstance(value, str):
            return value
        for number in (int, float):
            try:
                return number(value)
            except ValueError:
                continue
        return False if value == "off" else value


def complete_profile(
    ctx: click.Context, param: click.Parameter, typed: str
) -> list[CompletionItem]:
    """Completes a built-in profile's name, or else a file's."""
    from subshrink.profile_files import builtin_profiles

    names = [CompletionItem(name) for name in builtin_profiles() if name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


def _limit(flag: str, text: str, metavar: str = "N") -> Callable[[Any], Any]:
    return click.option(flag, type=_Limit(), metavar=metavar, help=text)


def _switch(name: str, text: str) -> Callable[[Any], Any]:
    return click.option(f"--{name}/--no-{name}", default=None, help=text)


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


# Their values are `**options` for `load_profile`, and None where a flag is not given.
profile_options = _together(
    _limit("--max-cps", "Characters a second. Any limit can be 'off'."),
    _limit("--max-wpm", "Words a minute."),
    _limit("--max-line-chars", "Characters a line."),
    _limit("--max-lines", "Lines a cue or screen."),
    _limit("--max-chars", "Characters a cue or unit."),
    _limit("--max-words", "Words a cue or unit."),
    _limit("--min-words", "Cut no cue or unit to fewer words."),
    click.option(
        "--sms-parts", type=int, metavar="N", help="Messages a unit may take. Default: 1."
    ),
    _limit("--rate", "The share of words to keep, or the model's choice.", "R|auto|free"),
    click.option("--unit", type=click.Choice(UNITS), help="Of plain text. Default: line."),
    click.option(
        "--cut", type=click.Choice(CUT_LEVELS), help="How much may be lost. Default: details."
    ),
    click.option("--language", metavar="CODE", help="Such as en or de. Default: detected."),
    click.option("--model", type=click.Choice(MODELS), help="Default: neural."),
    click.option("--model-path", type=PATH, help="Your own, from 'subshrink train'."),
    click.option("--judge-path", type=PATH, help="Your own, from 'subshrink train judge'."),
    _switch("clean", "Drop hesitations and stutters from cues that fit, too."),
    _switch("headline", 'Let a message lose articles and forms of "be".'),
    _switch("keep-timing", "Leave every time and cue boundary alone."),
    click.option("--fps", metavar="RATE|off", help="Put every edge on a frame: 25, 23.976."),
    click.option("--shots", metavar="FILE|DIR|auto", type=PATH, help="A list of shot changes."),
    click.option("--video", metavar="FILE|DIR|auto", type=PATH, help="Find its shot changes."),
    _switch("resegment", "Draw cue boundaries anew everywhere. Default: round cues that fail."),
    _switch("repeat-labels", "Name the speaker on every cue. Default: once a turn."),
    _switch("rewrites", 'Use shorter forms, such as "don\'t". Default: on.'),
    _switch("constraints", "Guard grammar and meaning. Default: on."),
    _switch("best-effort", "Get as near to an unreachable limit as --cut allows."),
    click.option(
        "--protect",
        metavar="TERM",
        multiple=True,
        callback=lambda ctx, param, terms: terms or None,
        help="Never cut or rewrite this. Repeatable.",
    ),
)

input_options = _together(
    click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=NAME),
    click.option(
        "-p",
        "--profile",
        "profiles",
        metavar="NAME|FILE.toml",
        multiple=True,
        shell_complete=complete_profile,
        help="See 'subshrink profiles'. Repeatable. Default: mobile.",
    ),
    click.option("--encoding", metavar="NAME", help="Of the inputs. Default: detected."),
    click.option("--config", type=PATH, help="Settings, in place of the nearest subshrink.toml."),
    click.option("--no-config", is_flag=True, help="Look for no settings file."),
    click.option("-q", "--quiet", is_flag=True, help="Print no messages but errors."),
)
