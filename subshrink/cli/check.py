"""`subshrink check`"""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from subshrink.cli.console import LIMITS_NOT_MET, Status, counted, place, put, say
from subshrink.cli.options import input_options, profile_options
from subshrink.errors import FileError

if TYPE_CHECKING:
    from subshrink.batch.checking import Finding

FORMAT_VERSION = 1


@click.command()
@input_options
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    help="Default: text, as 'file:line: rule message'.",
)
@profile_options
def check(
    inputs: tuple[str, ...],
    profiles: tuple[str, ...],
    encoding: str | None,
    config: Path | None,
    no_config: bool,
    quiet: bool,
    style: str,
    **options: Any,
) -> None:
    """List the cues that break a profile's limits.

    Writes nothing and loads no model. The exit status is 1 if any cue does.
    """
    from subshrink.batch.checking import check_input
    from subshrink.batch.inputs import find_inputs
    from subshrink.batch.project import Projects

    projects, sources = Projects(config, search=not no_config), find_inputs(inputs)
    profiles_of = cache(lambda project: project.profiles(profiles, options))
    wanted = [profiles_of(projects.of(source.path)) for source in sources]  # usage errors first
    status, listing, tally = Status(), _Listing(style), _Tally()
    for source, own in zip(sources, wanted, strict=True):
        try:
            verdict = check_input(source, own, encoding or projects.of(source.path).encoding)
        except FileError as error:
            status.fail(error)
            listing.add_error(error)
            continue
        for notice in () if quiet else verdict.notices:
            say(f"{place(source.name, notice.line)}: warning: {notice.message}")
        listing.add(verdict.findings, name_profile=len(own) > 1)
        tally.files += 1
        tally.cues += verdict.cues
        tally.failing += len({finding.cue for finding in verdict.findings})
    listing.close(tally)
    if tally.failing:
        status.note(LIMITS_NOT_MET)
    if tally.files and not quiet:
        say(tally.text())
    click.get_current_context().exit(status.code)


@dataclass
class _Tally:
    files: int = 0
    cues: int = 0
    failing: int = 0

    def text(self) -> str:
        checked = f"{counted(self.cues, 'cue')} in {counted(self.files, 'file')}"
        verdict = f"{self.failing:,} outside" if self.failing else "all within"
        return f"Checked {checked}: {verdict} the limits."


class _Listing:
    """Prints findings as they come, except as JSON, which is one document."""

    def __init__(self, style: str) -> None:
        self._style = style
        self._findings: list[Finding] = []
        self._errors: list[dict[str, Any]] = []

    def add(self, findings: list["Finding"], name_profile: bool) -> None:
        if self._style == "json":
            self._findings += findings
        elif findings:
            put("\n".join(self._line(finding, name_profile) for finding in findings))

    def add_error(self, error: FileError) -> None:
        self._errors.append({"file": error.name, "line": error.line, "message": error.problem})
        if self._style == "github":
            put(_annotation(error.name, error.line or 1, "unreadable", error.problem))

    def close(self, tally: _Tally) -> None:
        if self._style == "json":
            found = {"violations": list(map(asdict, self._findings)), "errors": self._errors}
            put(json.dumps({"version": FORMAT_VERSION, **asdict(tally), **found}, indent=2))

    def _line(self, finding: "Finding", name_profile: bool) -> str:
        message = finding.message + (f" ({finding.profile})" if name_profile else "")
        if self._style == "github":
            return _annotation(finding.file, finding.line, finding.rule, message)
        return f"{finding.file}:{finding.line}: {finding.rule} {message}"


def _annotation(file: str, line: int, rule: str, message: str) -> str:
    """A GitHub Actions workflow command."""
    in_message = {"%": "%25", "\r": "%0D", "\n": "%0A"}
    file = file.translate(str.maketrans(in_message | {":": "%3A", ",": "%2C"}))
    message = message.translate(str.maketrans(in_message))
    return f"::error file={file},line={line},title=subshrink {rule}::{message}"
