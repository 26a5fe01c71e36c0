"""Turn a profile's `shots` and `video` into the shot changes of one input."""

import os
from dataclasses import replace
from pathlib import Path

from subshrink.frame_rates import ShotList
from subshrink.profile import Profile
from subshrink.timing.picture.shot_lists import read_shot_list

BESIDE = Path("auto")  # in place of a file: the one that is named like the input, and beside it
_LIST_ENDINGS = (".shotchanges", ".shots", ".keyframes")
_VIDEO_ENDINGS = (".mp4", ".mkv", ".mov", ".webm", ".m4v", ".avi", ".mxf", ".mpg", ".ts")


def is_per_input(profile: Profile) -> bool:
    """Whether each input has a list or a video of its own."""
    settings = (profile.shots, profile.video)
    return any(isinstance(p, Path) and (p == BESIDE or p.is_dir()) for p in settings)


def with_shot_list(profile: Profile, name: str) -> Profile:
    """The profile with the list itself for `shots`, so that whoever gets it needs no other file.

    It comes back as it is where it names neither, or the input called `name` has neither.
    """
    if isinstance(profile.shots, ShotList):
        return profile
    listed = _located(profile.shots, name, _LIST_ENDINGS)
    video = _located(profile.video, name, _VIDEO_ENDINGS)
    if not video:
        return (
            replace(profile, shots=read_shot_list(listed, profile.frame_rate))
            if listed
            else profile
        )
    from subshrink.timing.picture.video import video_rate, video_shots

    if not listed:
        return replace(profile, shots=video_shots(video))
    rate = video_rate(video)
    shots = read_shot_list(listed, profile.frame_rate or rate)
    return replace(profile, shots=shots._replace(rate=rate or shots.rate))


def _located(setting: Path | None, name: str, endings: tuple[str, ...]) -> Path | None:
    """`film.en.srt` goes with `film.en.mp4`, or else with `film.mp4`."""
    if setting is None or not (setting == BESIDE or setting.is_dir()):
        return setting
    source = Path(name)
    folder = source.parent if setting == BESIDE else setting
    stems = dict.fromkeys((source.stem, Path(source.stem).stem))
    paths = (folder / (stem + ending) for stem in stems for ending in endings)
    return next(filter(os.path.isfile, paths), None)
