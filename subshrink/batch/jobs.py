"""From what was asked to a list of jobs. Wrong usage is found here, before any file is written."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from subshrink.assistant import Assistant
from subshrink.batch.destinations import Claims, Destination, Placement
from subshrink.batch.inputs import Input, find_inputs
from subshrink.batch.project import Project, Projects
from subshrink.batch.record import Records
from subshrink.batch.work import Recipe
from subshrink.errors import FileError, ProfileError
from subshrink.formats import FORMATS
from subshrink.formats.decoding import decode
from subshrink.profile import Profile
from subshrink.profile_files import builtin_profiles
from subshrink.review import Review, load_review
from subshrink.storage import check_writable
from subshrink.timing.picture.finding import is_per_input, with_shot_list


@dataclass(frozen=True)
class BatchRequest:
    """What the command line asks for. A setting that is None is left to the input's project."""

    inputs: Sequence[str]
    profiles: Sequence[str] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    placement: Placement = field(default_factory=Placement)
    to: str | None = None
    encoding: str | None = None
    alternatives: int | None = None
    review: Path | None = None
    report: Path | None = None
    strict: bool | None = None
    assistant: Assistant | None = None  # no project can name one


@dataclass(frozen=True, slots=True)
class Job:
    """An input, and each output that is wanted of it."""

    source: Input
    outputs: tuple[tuple[Recipe, Destination], ...]
    strict: bool


@dataclass(frozen=True)
class Batch:
    """All the jobs of a run."""

    jobs: list[Job]
    claims: Claims
    processes: int  # as the first input's project asks
    prose: tuple[str, ...] = ()  # a folder's text files, which a subtitle profile leaves alone

    @property
    def output_count(self) -> int:
        """How many outputs the jobs have in all."""
        return sum(len(job.outputs) for job in self.jobs)

    @property
    def review(self) -> Review | None:
        """The first, if the inputs' projects name several."""
        reviews = (recipe.review for job in self.jobs for recipe, _ in job.outputs)
        return next(filter(None, reviews), None)


def prepare(request: BatchRequest, projects: Projects, records: Records) -> Batch:
    """Finds the inputs, and settles the recipe and the place of every output."""
    several = len(request.inputs) > 1 or any(map(os.path.isdir, request.inputs))
    placement = replace(request.placement, several=several)
    inputs = find_inputs(request.inputs, placement.folder)
    recipes_of = cache(lambda project: _recipes(request, project))
    used = list(dict.fromkeys(projects.of(source.path) for source in inputs))
    names = {recipe.profile.name for project in used for recipe in recipes_of(project)}
    if any(len(recipes_of(project)) > 1 for project in used):
        placement = replace(placement, several=True)
    tags = {*names, *builtin_profiles()}
    inputs = _without_earlier_outputs(inputs, tags, records, keep_named=placement.in_place)
    if placement.in_place:  # links to one file rewrite it once
        inputs = list({os.path.realpath(source.name): source for source in inputs}.values())
    jobs, prose = [], []
    shared = cache(lambda profile: with_shot_list(profile, ""))  # one list for every input
    for source in inputs:
        project = projects.of(source.path)
        if placement.in_place and _is_stray_prose(source, recipes_of(project)[0]):
            prose.append(source.name)
            continue
        strict = project.strict if request.strict is None else request.strict
        jobs.append(
            Job(source, _outputs(source, recipes_of(project), placement, request, shared), strict)
        )
    settings = [request.review, *map(Path, request.profiles)]
    settings += [path for project in used for path in (project.path, project.review)]
    claims = Claims(inputs, (path for path in settings if path and os.path.isfile(path)))
    _claim_outputs(jobs, request.report, claims)
    if request.report:
        check_writable(request.report)
    return Batch(jobs, claims, used[0].jobs, tuple(prose))


def _is_stray_prose(source: Input, recipe: Recipe) -> bool:
    """Whether this is a folder's licence or notes, met by a profile that is made for subtitles."""
    if not (source.found and (recipe.profile.max_cps or recipe.profile.max_wpm)):
        return False
    return source.format(recipe.encoding) is FORMATS["txt"]


def _recipes(request: BatchRequest, project: Project) -> list[Recipe]:
    profiles = project.profiles(request.profiles, request.options)
    encoding, review = request.encoding or project.encoding, None
    if encoding:
        with suppress(FileError):  # only the name is on trial, once and not for every file
            decode(b"", "", encoding)
    if path := request.review or project.review:
        review = load_review(path)
    to = request.to or project.to
    return [
        Recipe(
            profile,
            to,
            encoding,
            request.alternatives,
            review,
            bool(request.report),
            request.assistant,
        )
        for profile in profiles
    ]


def _outputs(
    source: Input,
    recipes: list[Recipe],
    placement: Placement,
    request: BatchRequest,
    shared: Callable[[Profile], Profile],
) -> tuple[tuple[Recipe, Destination], ...]:
    if source.problem:
        return ((recipes[0], Destination()),)
    if target := placement.target(source, request.to):
        recipes = [replace(recipe, to=target) for recipe in recipes]
    recipes = [_with_shots(recipe, source, shared) for recipe in recipes]
    return tuple((r, placement.destination(source, r, len(recipes) > 1)) for r in recipes)


def _with_shots(recipe: Recipe, source: Input, shared: Callable[[Profile], Profile]) -> Recipe:
    """Shot changes are found here, so that the record covers them and a worker needs no file."""
    profile = recipe.profile
    if not is_per_input(profile):
        return replace(recipe, profile=shared(profile))
    with suppress(FileError):  # the worker meets it again, and only this input fails
        profile = with_shot_list(profile, source.name)
    return replace(recipe, profile=profile)


def _claim_outputs(jobs: list[Job], report: Path | None, claims: Claims) -> None:
    for job in jobs:
        for recipe, destination in job.outputs:
            if not destination.path or destination.in_place:
                continue
            writer = f"the {recipe.profile.name} output of {job.source.name}"
            if clash := claims.claim(destination.path, writer):
                rewrite = ", or use --in-place" if "the input" in clash else ""
                raise ProfileError(f"{clash}. Choose another -o or other inputs{rewrite}.")
    if report and (clash := claims.claim(report, "the report")):
        raise ProfileError(f"{clash}. Choose another --report.")


def _without_earlier_outputs(
    inputs: list[Input], tags: set[str], records: Records, keep_named: bool
) -> list[Input]:
    """Drops what was made from another of the inputs.

    In a folder, the name is proof enough. A file that was named, as by `*.srt`, needs a record.
    """
    if len(inputs) == 1:
        return inputs
    sources = {os.path.realpath(source.name) for source in inputs}
    stems = {(s.path.parent, s.path.stem) for s in inputs if s.path}

    def is_output(path: Path, found: bool) -> bool:
        stem = path.stem
        originals = (stem.removesuffix(f".{tag}") for tag in tags if stem.endswith(f".{tag}"))
        if found and any((path.parent, original) in stems for original in originals):
            return True
        return (found or not keep_named) and records.source_of(path) in sources

    return [s for s in inputs if not (s.path and is_output(s.path, s.found))] or inputs
