"""Close the gaps that are too short to be a pause, or else open them to half a second."""

from collections.abc import Container, Sequence

from subshrink.text.timeline import Ruler
from subshrink.timing.advice import is_flicker
from subshrink.timing.chains import independent_chains
from subshrink.timing.layout.arranging import Arranger
from subshrink.timing.settling import Ladder
from subshrink.timing.slots import Slot
from subshrink.timing.snapping import Snapper


def without_flicker(
    slots: Sequence[Slot],
    least: Sequence[int],
    arranger: Arranger,
    spared: Container[tuple[int, int]],
) -> list[Slot]:
    """The slots with no such gap, as far as their windows and `least` durations allow.

    A gap whose two times are `spared` is left as it is.
    """
    mender = _Mender(arranger, dict(zip(slots, least, strict=True)))
    now = {slot: slot for slot in slots}
    for chain in independent_chains(slots, arranger.gap):
        for place in reversed(range(1, len(chain))):
            first, second = chain[place - 1 : place + 1]
            end, start = first.end.ideal, now[second].start.ideal
            free_from = chain[place - 2].end.ideal + arranger.gap if place > 1 else 0
            if (end, start) not in spared and mender.is_flicker(end, start):
                now[first], now[second] = mender.mended(first, second, now[second], free_from)
    return [now[slot] for slot in slots]


class _Mender:
    def __init__(self, arranger: Arranger, least: dict[Slot, int]) -> None:
        self._arranger, self._least, self._timeline = arranger, least, arranger.timeline
        self._snapper, self._points = Snapper(arranger.timeline), Ruler(arranger.timeline)

    def is_flicker(self, end: int, start: int) -> bool:
        return is_flicker(start - end, self._arranger.profile, self._timeline)

    def mended(self, first: Slot, planned: Slot, second: Slot, free_from: int) -> tuple[Slot, Slot]:
        """`second` was `planned`, before its own gap was mended. `first` may start `free_from`."""
        points, gap = self._points, self._arranger.gap
        pause = self._timeline.span(self._timeline.half_second)
        ends = self._ends(first, first.start.ideal)
        sooner = self._snapper.starts.later(max(first.start.earliest, free_from))
        widest = self._ends(first, min(sooner, first.start.ideal))[0], ends[1]
        starts = self._starts(second, self._least[planned])
        latest, earliest = points.earlier(ends[1]), points.later(ends[0])
        last_start = points.earlier(starts[1])
        for end, start in (
            (points.earlier(second.start.ideal - gap), second.start.ideal),
            (latest, points.later(latest + gap)),
            (first.end.ideal, points.later(first.end.ideal + gap)),
            (points.earlier(second.start.ideal - pause), second.start.ideal),
            (earliest, points.later(earliest + pause)),
            (points.earlier(last_start - pause), last_start),
            (first.end.ideal, points.later(first.end.ideal + pause)),
        ):
            if (
                _may_move(first.end.ideal, end, widest, self._snapper.ends)
                and _may_move(second.start.ideal, start, starts, self._snapper.starts)
                and not self.is_flicker(end, start)
            ):
                return self._ending_at(first, end), second.at(start, second.end.ideal)
        return first, second

    def _ends(self, slot: Slot, start: int) -> tuple[int, int]:
        longest = self._arranger.longest or slot.longest
        earliest = max(slot.end.earliest, start + self._least[slot])
        return earliest, min(slot.end.latest, start + max(longest, slot.duration))

    def _starts(self, slot: Slot, least: int) -> tuple[int, int]:
        end, longest = slot.end.ideal, self._arranger.longest or slot.longest
        earliest = max(slot.start.earliest, end - max(longest, slot.duration))
        return earliest, min(slot.start.latest, end - least)

    def _ending_at(self, slot: Slot, end: int) -> Slot:
        """The start follows, so that the cue keeps its least duration or stays on its ladder."""
        start, reading = slot.start.ideal, self._arranger.reading(slot)
        if end - start < self._least[slot]:
            start = self._snapper.starts.earlier(end - self._least[slot])
        elif end - start < reading and (
            rungs := Ladder(self._timeline).durations(reading, self._least[slot], end - start)
        ):
            later = self._points.earlier(end - rungs[-1])
            if _may_move(start, later, (start, slot.start.latest), self._snapper.starts):
                start = later
        return slot.at(start, end)


def _may_move(old: int, new: int, within: tuple[int, int], shots: Ruler) -> bool:
    """Whether an edge stays within its bounds, and breaks no shot rule that it kept."""
    return new == old or (within[0] <= new <= within[1] and shots.allows(new) >= shots.allows(old))
