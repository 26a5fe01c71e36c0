"""`subshrink shrink`, the main job."""

import logging
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from subshrink.cli.options import NAME, PATH, input_options, profile_options
from subshrink.errors import SubshrinkError
from subshrink.formats import TARGETS
from subshrink.profile import MAX_ALTERNATIVES


@click.command()
@input_options
@click.option(
    "-o",
    "--output",
    metavar="PATH|DIR|-",
    type=NAME,
    help="Default: movie.srt becomes movie.PROFILE.srt beside it.",
)
@click.option("--in-place", is_flag=True, help="Overwrite the inputs.")
@click.option("--diff", is_flag=True, help="Print the changes; write only with -o or --in-place.")
@click.option("--to", type=click.Choice(TARGETS), help="Convert.")
@click.option("--strict/--no-strict", default=None, help="Exit 1 if any cue still breaks a limit.")
@click.option("--report", metavar="FILE.json|FILE.html", type=PATH, help="Every change, to review.")
@click.option("--review", metavar="FILE", type=PATH, help="Decisions saved from an HTML report.")
@click.option(
    "--alternatives", metavar="K", type=click.IntRange(1, MAX_ALTERNATIVES), help="For plain text."
)
@click.option(
    "--assistant", metavar="URL", help="An OpenAI-compatible server to send the unresolved cues to."
)
@click.option("--assistant-model", metavar="NAME", help="The model for it to use.")
@profile_options
@click.option("-j", "--jobs", metavar="N", type=click.IntRange(1), help="Processes. Default: 1.")
@click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
@click.option("--no-cache", is_flag=True, help="Skip no unchanged file, and record none.")
def shrink(
    inputs: tuple[str, ...],
    profiles: tuple[str, ...],
    encoding: str | None,
    config: Path | None,
    no_config: bool,
    quiet: bool,
    output: str | None,
    in_place: bool,
    diff: bool,
    to: str | None,
    strict: bool | None,
    report: Path | None,
    review: Path | None,
    alternatives: int | None,
    assistant: str | None,
    assistant_model: str | None,
    jobs: int | None,
    scheduler: str | None,
    no_cache: bool,
    **options: Any,
) -> None:
    """Fit subtitles or text to a profile (the default command).

    INPUT is a file, a folder, or - for standard input.

    \b
    Exit status: 0 done; 1 limits not met, with --strict; 2 wrong usage or profile;
    3 an input, output or model could not be read or written.
    """
    from subshrink import reports
    from subshrink.assistant import named_assistant
    from subshrink.batch.destinations import Placement
    from subshrink.batch.jobs import BatchRequest, prepare
    from subshrink.batch.project import Projects
    from subshrink.batch.record import Records
    from subshrink.batch.running import Run, start_workers
    from subshrink.cli.narrator import CueBar, Narrator

    if output == "":
        raise click.UsageError("-o is empty; give a file, a folder or '-'.")
    if quiet:
        logging.getLogger("subshrink").setLevel(logging.ERROR)
    if report:
        reports.check_report_path(report)
    request = BatchRequest(
        inputs=inputs,
        profiles=profiles,
        options=options,
        placement=Placement(output, in_place, preview=diff),
        to=to,
        encoding=encoding,
        alternatives=alternatives,
        review=review,
        report=report,
        strict=strict,
        assistant=named_assistant(assistant, assistant_model),
    )
    records = Records()
    batch = prepare(request, Projects(config, search=not no_config), records)
    cores, files = jobs or batch.processes, len(batch.jobs)
    progress = None if quiet or files > 1 else CueBar()
    with (
        closing(start_workers(cores, files, scheduler, progress)) as workers,
        closing(Narrator(batch, quiet=quiet, diff=diff, report=report)) as narrator,
    ):
        try:
            for finished in Run(batch, workers, None if no_cache else records):
                narrator.add(finished)
        except SubshrinkError as error:
            narrator.stop(error)
        narrator.conclude()
    click.get_current_context().exit(narrator.status.code)
