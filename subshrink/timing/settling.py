"""Recognise cues that an earlier run has moved, so that a hook does not move them on every run.

Drift is measured from the file's own times, so each run could shift a cue as far again. But a cue
that was given time lasts just what it needs, rounded up to an odd millisecond, which few others
do; and the cues that were pushed aside for it abut it and have no time to spare.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from subshrink.profile import Profile
from subshrink.text.measure import reading_ms, seen_lines
from subshrink.timing.slots import Slot, gap_ms, rounded_up


def marked(need: int, tick: int) -> int:
    return need | 1 if tick == 1 and need else rounded_up(need, tick)


def with_settled_edges(slots: Sequence[Slot], profile: Profile, tick: int) -> list[Slot]:
    readings = [marked(reading_ms(seen_lines(slot.text), profile), tick) for slot in slots]
    shortest = marked(profile.shortest_ms, tick)
    gap = gap_ms(profile, tick)
    settled = {n for n, slot in enumerate(slots) if slot.duration in (readings[n], shortest)}
    for order in (range(len(slots)), range(len(slots) - 1, -1, -1)):
        for last, index in pairwise(order):
            earlier, later = slots[min(last, index)], slots[max(last, index)]
            is_tight = slots[index].duration <= max(readings[index], shortest)
            if last in settled and is_tight and later.start.ideal - earlier.end.ideal <= gap:
                settled.add(index)
    return [_inward(slot) if index in settled else slot for index, slot in enumerate(slots)]


def _inward(slot: Slot) -> Slot:
    start, end = slot.start, slot.end
    return replace(
        slot, start=start._replace(earliest=start.ideal), end=end._replace(latest=end.ideal)
    )
