"""Settle what a document is judged and fitted against: its tracks, frames, shots and limits."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from subshrink.frame_rates import ShotList
from subshrink.languages.detecting import file_language
from subshrink.profile import IN_FRAMES, Profile
from subshrink.text.document import Document, Notice
from subshrink.text.timeline import FILM_FRAME_MS, Timeline
from subshrink.text.tracks import with_tracks
from subshrink.text.words import read_words
from subshrink.timing.picture.finding import with_shot_list
from subshrink.timing.picture.grids import rate_of_grid
from subshrink.timing.picture.shot_lists import likeliest_unit, shot_times

_LANGUAGE_SAMPLE = 200  # cues


def prepared(document: Document, profile: Profile, name: str) -> tuple[Document, Profile]:
    """The document with its tracks and its timeline, and the profile's frames as milliseconds."""
    if not document.timed:
        return document, profile
    profile = with_shot_list(profile, name)
    listed = profile.shots if isinstance(profile.shots, ShotList) else None
    notices = []
    if not listed and (profile.shots or profile.video):
        notices.append(Notice("no shot list or video is named like it, so shots are ignored"))
    given, rate = _rates(document, profile, listed)
    shots: list[int] = []
    if listed:
        last = max((cue.end for cue in document.cues), default=0)
        unit = listed.unit or likeliest_unit(listed, last, rate)
        shots = shot_times(listed, unit, profile.frame_rate or listed.rate or rate)
        if not listed.unit:
            remedy = "if that is wrong, open it with '# seconds', '# frames' or '# milliseconds'"
            notices.append(Notice(f"{listed.name} is read as {unit}; {remedy}"))
    timeline = Timeline(document.tick, rate, tuple(shots), bool(given) and not profile.keep_timing)
    document = replace(
        with_tracks(document), picture=timeline, notices=(*document.notices, *notices)
    )
    return document, _in_milliseconds(profile, timeline)


def at_language_speed(document: Document, profile: Profile) -> tuple[Profile, str]:
    """The profile with the speed that it sets for the document's language, and that language.

    The language is "" where the profile's usual speed holds.
    """
    speeds = dict(profile.max_cps_by_language)
    if not (speeds and document.timed):
        return profile, ""
    sample = replace(document, cues=document.cues[:: len(document.cues) // _LANGUAGE_SAMPLE + 1])
    language = profile.language or file_language(read_words(sample))
    if language not in speeds:
        return profile, ""
    return replace(profile, max_cps=speeds[language]), language


def _rates(
    document: Document, profile: Profile, listed: ShotList | None
) -> tuple[Fraction | None, Fraction | None]:
    """The rate that the user gave, by itself or with the picture, and the rate that holds."""
    if profile.fps == "off":
        return None, None
    given = profile.frame_rate or (listed.rate if listed else None)
    return given, given or document.frame_rate or rate_of_grid(document)


def _in_milliseconds(profile: Profile, timeline: Timeline) -> Profile:
    """Without a rate, a limit's millisecond key holds, and else frames are those of a film."""
    changes: dict[str, Any] = {}
    for in_frames, in_ms in IN_FRAMES.items():
        if (frames := getattr(profile, in_frames)) is None:
            continue
        if timeline.rate:
            rounding = timeline.tick * (in_ms == "max_duration_ms")
            changes |= {in_ms: timeline.span(frames) + rounding, in_frames: None}
        elif getattr(profile, in_ms) is None:
            changes[in_ms] = int(frames * FILM_FRAME_MS)
    return replace(profile, **changes)
