"""The command line: the only place that prints or exits."""

import logging
from importlib import import_module
from typing import Any

import click

from subshrink.batch.failures import OUT_OF_MEMORY, ran_out_of_memory
from subshrink.cli import console
from subshrink.errors import SubshrinkError

# Command: (module, function). A module is imported only when its command is wanted.
_COMMANDS = {
    "shrink": ("shrink", "shrink"),
    "check": ("check", "check"),
    "explain": ("explain", "explain"),
    "profiles": ("profiles", "profiles"),
    "eval": ("evaluate", "evaluate"),
    "train": ("train", "train"),
    "setup": ("setup", "setup"),
}
_OWN_OPTIONS = ("-h", "--help", "--version")


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        console.say(record.getMessage())


class _Commands(click.Group):
    """Takes `subshrink FILE` for `subshrink shrink FILE`, and reports our errors plainly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, function = _COMMANDS[cmd_name]
        return getattr(import_module(f"subshrink.cli.{module}"), function)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[console.ARGUMENTS] = tuple(args)
        if args and args[0] not in (*_COMMANDS, *_OWN_OPTIONS):
            args = ["shrink", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        """The first word may also be an input or an option of the main job."""
        from click.shell_completion import CompletionItem

        if incomplete.startswith("-") and (shrink := self.get_command(ctx, "shrink")):
            return shrink.shell_complete(ctx, incomplete)
        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]

    def invoke(self, ctx: click.Context) -> Any:
        log = logging.getLogger("subshrink")
        log.handlers, log.propagate = [_Messages()], False
        log.setLevel(logging.INFO)
        try:
            return super().invoke(ctx)
        except SubshrinkError as error:
            console.complain(error)
            ctx.exit(error.exit_status)
        except KeyboardInterrupt:
            ctx.exit(console.INTERRUPTED)
        except BrokenPipeError:
            console.abandon_stdout()
            ctx.exit(console.PIPE_CLOSED)
        except Exception as error:
            if not ran_out_of_memory(error):
                raise
            console.complain(SubshrinkError(OUT_OF_MEMORY))
            ctx.exit(SubshrinkError.exit_status)


@click.group("subshrink", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="subshrink")
def main() -> None:
    """Shorten subtitles and small-screen text until people can read them in time.

    \b
    subshrink movie.srt --profile mobile    writes movie.mobile.srt
    subshrink shrink --help                 lists the options of that main job
    """
