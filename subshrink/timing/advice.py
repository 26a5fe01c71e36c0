"""Find breaches of the rules that call for judgement. They are warnings, and fail no check."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from subshrink.frame_rates import spell_rate
from subshrink.profile import Profile
from subshrink.text.document import Document, line_text
from subshrink.text.measure import seen_lines, width
from subshrink.text.timeline import FILM_FRAME_MS, Timeline
from subshrink.text.violations import Violation, find_violations, neighbours
from subshrink.text.words import Role, Word, read_words
from subshrink.timing.preparing import at_language_speed
from subshrink.timing.snapping import Snapper

Warnings = Iterator[tuple[int, Violation]]  # each with the place of its cue


def find_warnings(document: Document, profile: Profile) -> list[tuple[int, Violation]]:
    """The warnings for a prepared document, in the order of its cues."""
    if not document.timed:
        return []
    found = (
        *_off_frames(document),
        *_shot_breaches(document),
        *_open_gaps(document, profile),
        *_needless_lines(document, profile),
        *_too_fast_for_language(document, profile),
    )
    return sorted((w for w in found if not document.cues[w[0]].frozen), key=lambda w: w[0])


def _shot_breaches(document: Document) -> Warnings:
    timeline = document.timeline
    snapper = Snapper(timeline)
    for index, cue in enumerate(document.cues if timeline.shots else ()):
        edges = (
            ("starts", cue.start, snapper.starts, "on it"),
            ("ends", cue.end, snapper.ends, "2 frames before it"),
        )
        for verb, time, ruler, remedy in edges:
            if not ruler.allows(time):
                shots = map(timeline.time, timeline.shots_near(timeline.point(time)))
                apart = min((time - shot for shot in shots), key=abs)
                place = f"{abs(apart)} ms {'after' if apart > 0 else 'before'}" if apart else "on"
                message = f"{verb} {place} a shot change, not {remedy} or half a second away"
                yield index, Violation("shot-change", message)


def is_flicker(gap: int, profile: Profile, timeline: Timeline) -> bool:
    """Whether a gap is longer than the least and under half a second, so that the text blinks."""
    frame = timeline.step if timeline.rate else FILM_FRAME_MS
    least, frames = (round(time / frame) for time in (profile.min_gap_ms or 0, gap))
    return least < frames < (timeline.half_second if timeline.rate else round(500 / frame))


def belongs_on_one_line(words: Sequence[Word], profile: Profile) -> bool:
    """Whether the profile would have words on one line whose breaks mean nothing."""
    if not profile.prefer_one_line or any(word.opens_line for word in words[1:]):
        return False
    sides = (word for pair in pairwise(words) if pair[1].began_line for word in pair)
    is_plain = all(word.role is Role.SPEECH for word in sides)
    return is_plain and width(line_text(tuple(words))) <= (profile.max_line_chars or 0)


def _off_frames(document: Document) -> Warnings:
    timeline = document.timeline
    if not (timeline.rate and timeline.snaps_all):
        return
    for index, cue in enumerate(document.cues):
        if not (timeline.holds(cue.start) and timeline.holds(cue.end)):
            message = f"starts or ends between frames, at {spell_rate(timeline.rate)} a second"
            yield index, Violation("frame", message)


def _open_gaps(document: Document, profile: Profile) -> Warnings:
    cues = document.cues
    for index, following in neighbours(cues) if profile.close_gaps else ():
        if is_flicker(gap := cues[following].start - cues[index].end, profile, document.timeline):
            message = f"{gap} ms before the next cue; close the gap, or make it half a second"
            yield index, Violation("short-gap", message)


def _needless_lines(document: Document, profile: Profile) -> Warnings:
    for index, words in enumerate(read_words(document) if profile.prefer_one_line else ()):
        if len(seen_lines(document.cues[index].text)) > 1 and belongs_on_one_line(words, profile):
            yield index, Violation("one-line", "would fit on one line")


def _too_fast_for_language(document: Document, profile: Profile) -> Warnings:
    stricter, language = at_language_speed(document, profile)
    if not language:
        return
    judged = zip(
        find_violations(document, stricter), find_violations(document, profile), strict=True
    )
    for index, (own, usual) in enumerate(judged):
        if all(violation.rule != "cps" for violation in usual):
            for found in (violation for violation in own if violation.rule == "cps"):
                message = f"{found.message} in '{language}'"
                yield (
                    index,
                    Violation("language-cps", message, found.excess_chars, found.missing_ms),
                )
