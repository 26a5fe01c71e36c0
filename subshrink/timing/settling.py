"""Recognise a file that has had its time already, so that a hook does not move it on every run.

Drift is measured from a file's own times, so each run could move a cue as far again. But a cue
that is given time gets exactly what it needs or, if that cannot be had, is left short by whole
rungs of a ladder that hangs from what it needs. Few cues stand on their ladder by chance. Where
most of those that could use more time do, the file has been fitted, and they get no more.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from subshrink.profile import Profile
from subshrink.text.measure import reading_ms, seen_lines
from subshrink.text.timeline import Timeline
from subshrink.text.violations import BLINK_MS, shape_violations
from subshrink.timing.chains import independent_chains
from subshrink.timing.slots import Slot, gap_ms

# Rungs are a prime number of points apart, so that times in round numbers miss them.
_RUNG_IN_MILLISECONDS, _RUNG_IN_TICKS, _RUNG_IN_FRAMES = 43, 7, 2
_FITTED_SHARE = 0.75  # of the cues that could use more time, those on their ladder
_CHANCE = 1 / 40  # so many on their ladder must be less likely than this in any other file


class Ladder:
    """The durations that a cue may be given, counted down from its reading time."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        in_ticks = _RUNG_IN_MILLISECONDS if timeline.tick == 1 else _RUNG_IN_TICKS
        self.rung = _RUNG_IN_FRAMES if timeline.rate else in_ticks  # in points

    def durations(self, reading: int, least: int, most: int) -> list[int]:
        """The durations from `least` to `most` that leave a cue short by whole rungs, rising."""
        timeline = self._timeline
        top, lowest = timeline.points_for(reading), timeline.point(least)
        highest = min(top - 1, timeline.point(most))
        first = lowest + (top - lowest) % self.rung
        spans = (max(least, timeline.span(n)) for n in range(first, highest + 1, self.rung))
        return [span for span in spans if span <= most]

    def holds(self, reading: int, duration: int) -> bool:
        """Whether a cue has just the time that it needs, or lacks whole rungs."""
        timeline = self._timeline
        if duration >= reading:
            return duration - reading < timeline.step
        return (timeline.points_for(reading) - timeline.point(duration)) % self.rung == 0


def with_settled_edges(slots: Sequence[Slot], profile: Profile, timeline: Timeline) -> list[Slot]:
    """In a file that has been fitted, keep the cues that were given time within the time given."""
    ladder = Ladder(timeline)
    readings = {slot: reading_ms(seen_lines(slot.text), profile) for slot in slots}
    held = {slot for slot in slots if ladder.holds(readings[slot], slot.duration)}
    spare = {s: s.duration - max(readings[s], profile.shortest_ms) for s in slots}
    gap, rung = gap_ms(profile, timeline.tick), timeline.span(ladder.rung)
    witnesses = [
        slot in held
        for chain in independent_chains(slots, gap)
        for slot in _with_time_nearby(chain, spare, gap, rung)
        if (slot in held or BLINK_MS <= slot.duration < readings[slot])
        and not any(shape_violations(seen_lines(slot.text), profile))  # hardly ever ours
    ]
    if not _is_beyond_chance(sum(witnesses), len(witnesses), 1 / ladder.rung):
        return list(slots)
    held |= {slot for slot in slots if 0 <= slot.duration - profile.shortest_ms < timeline.step}
    return [replace(_inward(s) if s in held else s, is_settled=True) for s in slots]


def _with_time_nearby(
    chain: Sequence[Slot], spare: dict[Slot, int], gap: int, least: int
) -> Iterator[Slot]:
    """The slots beside which `least` time lies idle, in a silence or in a slow neighbour."""
    idle = [
        (later.start.ideal - earlier.end.ideal - gap, max(0, spare[earlier]), max(0, spare[later]))
        for earlier, later in pairwise(chain)
    ]
    before = [least, *(silence + in_earlier for silence, in_earlier, _ in idle)]
    after = [*(silence + in_later for silence, _, in_later in idle), least]
    for slot, *nearby in zip(chain, before, after, strict=True):
        if not slot.pinned and max(nearby) >= least:
            yield slot


def _is_beyond_chance(hits: int, trials: int, chance: float) -> bool:
    if not hits or hits < _FITTED_SHARE * trials:
        return False
    if trials > 100:  # at even odds too, such a share of so many is no accident
        return True
    as_many = (
        math.comb(trials, n) * chance**n * (1 - chance) ** (trials - n)
        for n in range(hits, trials + 1)
    )
    return sum(as_many) < _CHANCE


def _inward(slot: Slot) -> Slot:
    start, end = slot.start, slot.end
    return replace(
        slot, start=start._replace(earliest=start.ideal), end=end._replace(latest=end.ideal)
    )
