"""`subshrink check`"""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from subshrink.cli.console import LIMITS_NOT_MET, Status, counted, place, put, say
from subshrink.cli.options import PATH, input_options, profile_options
from subshrink.errors import FileError

if TYPE_CHECKING:
    from subshrink.batch.checking import CheckedFile, Finding
    from subshrink.review.baseline import Baseline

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
@click.option("--baseline", metavar="FILE", type=PATH, help="Fail only on faults not in this file.")
@click.option(
    "--write-baseline", metavar="FILE", type=PATH, help="Accept today's faults, and record them."
)
@click.option("--review", metavar="FILE", type=PATH, help="Accept the cues that a reviewer kept.")
@profile_options
def check(
    inputs: tuple[str, ...],
    profiles: tuple[str, ...],
    encoding: str | None,
    config: Path | None,
    no_config: bool,
    quiet: bool,
    style: str,
    baseline: Path | None,
    write_baseline: Path | None,
    review: Path | None,
    **options: Any,
) -> None:
    """List the cues that break a profile's limits.

    Changes no input and loads no model. The exit status is 1 if any cue does.
    """
    from subshrink.batch.checking import check_input, without_known
    from subshrink.batch.inputs import find_inputs
    from subshrink.batch.project import Projects
    from subshrink.review import load_review
    from subshrink.review.baseline import load_baseline

    if baseline and write_baseline:
        raise click.UsageError("give --baseline or --write-baseline, not both.")
    projects, sources = Projects(config, search=not no_config), find_inputs(inputs)
    profiles_of = cache(lambda project: project.profiles(profiles, options))
    wanted = [profiles_of(projects.of(source.path)) for source in sources]  # usage errors first
    review_at, baseline_at = cache(load_review), cache(load_baseline)
    recording = _to_record(write_baseline) if write_baseline else None
    status, listing, tally = Status(), _Listing(style), _Tally()
    for source, own in zip(sources, wanted, strict=True):
        project = projects.of(source.path)
        kept = review_at(path) if (path := review or project.review) else None
        known = recording or ((path := baseline or project.baseline) and baseline_at(path))
        try:
            verdict = check_input(source, own, encoding or project.encoding, kept)
        except FileError as error:
            status.fail(error)
            listing.add_error(error)
            continue
        for notice in () if quiet else verdict.notices:
            say(f"{place(source.name, notice.line)}: warning: {notice.message}")
        if recording:
            recording.record(source.path, [profile.name for profile in own], verdict.faults)
        if known:
            verdict = without_known(verdict, source, known)
        listing.add(verdict.findings, name_profile=len(own) > 1)
        listing.warn(verdict.warnings, quiet)
        tally.add(verdict)
    if recording:
        recording.save()
    listing.close(tally)
    if tally.failing:
        status.note(LIMITS_NOT_MET)
    if tally.files and not quiet:
        say(tally.text() + (f" Wrote {write_baseline}." if recording else ""))
    click.get_current_context().exit(status.code)


def _to_record(path: Path) -> "Baseline":
    """An old baseline keeps the files that are not checked now. No other file is overwritten."""
    from subshrink.review.baseline import Baseline, load_baseline

    try:
        has_content = path.stat().st_size > 0
    except OSError:
        has_content = False
    return load_baseline(path) if has_content else Baseline(path)


@dataclass
class _Tally:
    files: int = 0
    cues: int = 0
    failing: int = 0
    accepted: int = 0
    timed: bool = False

    def add(self, verdict: "CheckedFile") -> None:
        failing = {finding.cue for finding in verdict.findings}
        self.files += 1
        self.cues += verdict.cues
        self.failing += len(failing)
        self.accepted += len(verdict.excused - failing)
        self.timed |= verdict.timed

    def text(self) -> str:
        cues = counted(self.cues, "cue" if self.timed else "unit")
        checked = f"Checked {cues} in {counted(self.files, 'file')}"
        if not self.failing:
            but = f" but {self.accepted:,} accepted" if self.accepted else ""
            return f"{checked}: all within the limits{but}."
        besides = f", and {self.accepted:,} more accepted" if self.accepted else ""
        return f"{checked}: {self.failing:,} outside the limits{besides}."


class _Listing:
    """Prints findings as they come, except as JSON, which is one document."""

    def __init__(self, style: str) -> None:
        self._style = style
        self._findings: list[Finding] = []
        self._warnings: list[Finding] = []
        self._errors: list[dict[str, Any]] = []

    def add(self, findings: list["Finding"], name_profile: bool) -> None:
        if self._style == "json":
            self._findings += findings
        elif findings:
            put("\n".join(self._line(finding, name_profile) for finding in findings))

    def warn(self, warnings: list["Finding"], quiet: bool) -> None:
        if self._style == "json":
            self._warnings += warnings
            return
        for found in warnings:
            if self._style == "github":
                put(_annotation(found.file, found.line, found.rule, found.message, "warning"))
            elif not quiet:
                say(f"{found.file}:{found.line}: warning: {found.rule} {found.message}")

    def add_error(self, error: FileError) -> None:
        self._errors.append({"file": error.name, "line": error.line, "message": error.problem})
        if self._style == "github":
            put(_annotation(error.name, error.line or 1, "unreadable", error.problem))

    def close(self, tally: _Tally) -> None:
        if self._style == "json":
            counts = {key: getattr(tally, key) for key in ("files", "cues", "failing", "accepted")}
            found = {"violations": list(map(asdict, self._findings)), "errors": self._errors}
            found["warnings"] = list(map(asdict, self._warnings))
            put(json.dumps({"version": FORMAT_VERSION, **counts, **found}, indent=2))

    def _line(self, finding: "Finding", name_profile: bool) -> str:
        message = finding.message + (f" ({finding.profile})" if name_profile else "")
        if self._style == "github":
            return _annotation(finding.file, finding.line, finding.rule, message)
        return f"{finding.file}:{finding.line}: {finding.rule} {message}"


def _annotation(file: str, line: int, rule: str, message: str, level: str = "error") -> str:
    """A GitHub Actions workflow command."""
    in_message = {"%": "%25", "\r": "%0D", "\n": "%0A"}
    file = file.translate(str.maketrans(in_message | {":": "%3A", ",": "%2C"}))
    message = message.translate(str.maketrans(in_message))
    return f"::{level} file={file},line={line},title=subshrink {rule}::{message}"
