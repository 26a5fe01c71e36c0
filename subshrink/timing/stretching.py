"""Give the time that is still spare to the cues that stay too fast, the fastest first.

This comes last and changes only times. Every other cue keeps what it needs: its reading time,
its minimum duration and its gap.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from subshrink import prices
from subshrink.text.violations import BLINK_MS
from subshrink.timing.chains import independent_chains
from subshrink.timing.gaps import without_flicker
from subshrink.timing.layout.arranging import Arranger
from subshrink.timing.scheduler import Option, Timed, schedule
from subshrink.timing.settling import Ladder
from subshrink.timing.slots import Slot
from subshrink.timing.snapping import Snapper

_MOST_RUNGS = 24  # offered for one cue; with a wide drift, some are skipped


def lack_price(reading: int, duration: int) -> float:
    """Points for the time that a viewer lacks. A millisecond more is worth the speed squared."""
    return prices.LACK_PER_MS * max(0, reading - duration) * reading / max(duration, BLINK_MS)


def stretched(slots: Sequence[Slot], source: Sequence[Slot], arranger: Arranger) -> list[Slot]:
    """The slots made from `source`, with the times that leave viewers the least short."""
    snapper, nearest = Snapper(arranger.timeline), arranger.timeline.nearest
    if arranger.timeline.snaps_all:  # an edge that no remedy moved may still lie between frames
        slots = [
            s if s.frozen else s.at(nearest(s.start.ideal), nearest(s.end.ideal)) for s in slots
        ]
    moved: dict[Slot, Timed] = {}
    for chain in independent_chains(slots, arranger.gap):
        options = [
            [snapper.unspoiled(option) for option in _options(slot, following, arranger)]
            for slot, following in zip(chain, (*chain[1:], None), strict=True)
        ]
        if any(len(own) > 1 for own in options) and not chain[0].is_settled:
            moved.update(zip(chain, schedule(options), strict=True))
    retimed = [s.at(moved[s].start, moved[s].end) if s in moved else s for s in slots]
    if not arranger.profile.close_gaps or arranger.profile.keep_timing:
        return retimed
    least = [_least_duration(slot, arranger) for slot in slots]
    # Unless frames were asked for, a gap that the source had is not ours to close.
    source = () if arranger.timeline.snaps_all else sorted(source, key=lambda s: s.start.ideal)
    spared = {(first.end.ideal, second.start.ideal) for first, second in pairwise(source)}
    return without_flicker(retimed, least, arranger, spared)


def _least_duration(slot: Slot, arranger: Arranger) -> int:
    return min(slot.duration, max(arranger.reading(slot), arranger.shortest))


def _options(slot: Slot, following: Slot | None, arranger: Arranger) -> Iterator[Option[None]]:
    reading, duration = arranger.reading(slot), slot.duration
    gap = arranger.gap_kept(slot, following)
    if reading <= duration or duration < BLINK_MS or slot.pinned:
        yield Option(None, 0.0, slot.start, slot.end, _least_duration(slot, arranger), gap)
        return
    ladder = Ladder(arranger.timeline)
    # Off its ladder, a second run would not know the cue: that is as bad as two rungs lower.
    price = lack_price(reading, duration - arranger.timeline.span(2 * ladder.rung))
    yield Option(None, price, slot.start, slot.end, duration, gap)
    most = min(slot.longest, arranger.longest or slot.longest)
    rungs = ladder.durations(reading, duration, most)
    for need in (*rungs[:: -(len(rungs) // _MOST_RUNGS + 1)], *[reading] * (reading <= most)):
        yield Option(None, lack_price(reading, need), slot.start, slot.end, need, gap)
