"""Check a result against the promises about words, limits and times before it is written."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from subshrink.planning.sms import TYPOGRAPHY
from subshrink.profile import Profile
from subshrink.results import Caption, Change
from subshrink.shortening.proposing import CLEAN
from subshrink.text.measure import reading_ms, seen_lines
from subshrink.text.timeline import Timeline
from subshrink.text.tracks import by_track
from subshrink.text.violations import BLINK_MS

_READABILITY = frozenset(("cps", "wpm", "line-length", "lines", "chars", "words", "rate"))
_OPENING_DASH = re.compile(r"^[\s\u200e-\u202e]*[-–—](?![-\d])", re.MULTILINE)
_INNER_DASH = re.compile(r"[.?!…][ \t]+-")
_PLAIN = Timeline()


def broken_promises(
    changes: Sequence[Change],
    before: Sequence[Caption],
    after: Sequence[Caption],
    profile: Profile,
    timeline: Timeline = _PLAIN,
) -> Iterator[tuple[tuple[Caption, ...], str]]:
    """For each promise that is broken, the source cues whose change broke it, and the promise."""
    for change in changes:
        broken = (*_about_times(change, profile, timeline), *_about_text(change, profile))
        if change.before[0].end:
            broken += (*_about_limits(change, profile, timeline), *_about_dashes(change))
        yield from ((change.before, promise) for promise in broken)
    sources = {cue.number: change.before for change in changes for cue in change.after}
    overlapping = {cue.line for cue, _ in _overlapping(before)}
    for cue, following in _overlapping(after):
        changed = (*sources.get(cue.number, ()), *sources.get(following.number, ()))
        if changed and cue.line not in overlapping:
            yield changed, "no overlap is made"


def _overlapping(cues: Sequence[Caption]) -> Iterator[tuple[Caption, Caption]]:
    for places in by_track(cue.track for cue in cues):
        pairs = pairwise(cues[place] for place in places)
        yield from ((cue, following) for cue, following in pairs if cue.end > following.start)


def _rounding(timeline: Timeline) -> int:
    """The time that a cue may lose to having its edges on frames."""
    return timeline.span(1) + 2 * timeline.tick if timeline.rate else 0


def _about_times(change: Change, profile: Profile, timeline: Timeline) -> Iterator[str]:
    before, after, rounding = change.before, change.after, _rounding(timeline)
    drift = profile.max_start_drift_ms
    if after[0].start < before[0].start and profile.max_start_lead_ms is not None:
        drift = min(drift, profile.max_start_lead_ms)
    if any(timeline.shots_near(timeline.point(t)) for t in (before[0].start, before[0].end)):
        drift = max(drift, timeline.span(timeline.half_second) + rounding + timeline.tick)
    if abs(after[0].start - before[0].start) > drift + rounding * timeline.snaps_all:
        yield "a start stays within its drift"
    if (
        abs(after[-1].end - before[-1].end)
        > profile.max_end_drift_ms + rounding * timeline.snaps_all
    ):
        yield "an end stays within its drift"
    briefest = min(profile.shortest_ms, *(cue.end - cue.start for cue in before))
    if any(cue.end - cue.start < briefest - rounding for cue in after):
        yield "no flash is made"


def _about_text(change: Change, profile: Profile) -> Iterator[str]:
    before, after = change.before, change.after
    if not all(cue.text.strip() for cue in after) and all(cue.text.strip() for cue in before):
        yield "no cue is emptied"
    readable = {c.number for c in before if _READABILITY.isdisjoint(v.rule for v in c.violations)}
    edited = (word.cue for word in change.words if word.origin not in (CLEAN, TYPOGRAPHY))
    if profile.rate != "free" and not readable.isdisjoint(edited):
        yield "a cue that can be read keeps its words"


def _about_limits(change: Change, profile: Profile, timeline: Timeline) -> Iterator[str]:
    rounding = _rounding(timeline)
    had = {violation.rule for cue in change.before for violation in cue.violations}
    if any(cue.end - cue.start < BLINK_MS + rounding for cue in change.before):
        return  # its speed was never judged
    if had & {"cps", "wpm"}:
        had |= {"cps", "wpm"}
    gained = (v for cue in change.after for v in cue.violations if v.rule not in had)
    if any(not 0 < v.missing_ms <= rounding and not _is_rounded(v.rule, timeline) for v in gained):
        yield "no cue gains a broken rule"
    haste = max(1, *(_reading(cue, profile) / (cue.end - cue.start) for cue in change.before))
    if any(_reading(c, profile) > haste * (c.end - c.start + rounding) + 1 for c in change.after):
        yield "no cue that is too fast is made faster"


def _is_rounded(rule: str, timeline: Timeline) -> bool:
    return timeline.snaps_all and rule == "max-duration"


def _reading(cue: Caption, profile: Profile) -> int:
    return reading_ms(seen_lines(cue.text), profile)


def _about_dashes(change: Change) -> Iterator[str]:
    marked = sum(_has_lone_dash(c) or bool(_INNER_DASH.search(c.text)) for c in change.before)
    if sum(map(_has_lone_dash, change.after)) > marked:
        yield "dashes mark two speakers"


def _has_lone_dash(cue: Caption) -> bool:
    return len(_OPENING_DASH.findall(cue.text)) == 1
