"""Decide where boundaries are drawn anew, and turn the drawings into slots."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from subshrink import prices
from subshrink.profile import Profile
from subshrink.text.document import Document, line_text
from subshrink.text.measure import reading_ms, seen_lines
from subshrink.text.violations import find_violations
from subshrink.text.words import labels_every_cue
from subshrink.timing.resegmenting.candidates import Candidates
from subshrink.timing.resegmenting.drawing import Drawing, Piece
from subshrink.timing.resegmenting.labels import named_once
from subshrink.timing.resegmenting.runs import (
    always_capitals,
    consecutive,
    is_movable,
    may_cross,
    reads_well,
)
from subshrink.timing.resegmenting.stream import Stream
from subshrink.timing.scheduler import Option, schedule
from subshrink.timing.slots import Slot

_NEVER = 10**15
_SETTLED_SHARE, _TOO_WIDE_SHARE = 0.06, 0.02  # of a fitted file's cues: at least, and at most
_TIMING_RULES = frozenset(("timing", "gap", "min-duration", "max-duration"))


class Resegmenter:
    """Draws a document's boundaries anew, wherever its profile asks for that.

    Cues that a review `reworded` are left alone. `settled` counts the cues that an earlier run
    seems to have timed. In a file that has been fitted already, a boundary moves only for a great
    gain, so that a second run finds next to nothing to do.
    """

    def __init__(
        self, document: Document, profile: Profile, reworded: Collection[int], settled: int
    ) -> None:
        self._document, self._profile, self._reworded = document, profile, reworded
        self._broken = [{v.rule for v in found} for found in find_violations(document, profile)]
        self._everywhere = document.recognised if profile.resegment is None else profile.resegment
        self._change = prices.MOVED_BOUNDARY
        if document.recognised:
            self._change = prices.MOVED_RAW_BOUNDARY
        elif self._is_fitted(settled):
            self._change = prices.MOVED_FITTED_BOUNDARY

    def redrawn(self, slots: Sequence[Slot]) -> list[Slot]:
        """What stands in place of one track's slots, each of which is still one source cue."""
        profile = self._profile
        failing = {n for n, slot in enumerate(slots) if self._broken[slot.sources[0]]}
        places = {
            place
            for place, slot in enumerate(slots)
            if (self._everywhere or not failing.isdisjoint((place - 1, place, place + 1)))
            and not (slot.frozen or slot.sources[0] in self._reworded)
            and (self._everywhere or not self._is_by_a_shot(slot))
        }
        if profile.rate is not None:  # a share of each source cue's words
            return list(slots)
        is_labelled = labels_every_cue([slot.words for slot in slots])
        if is_labelled and not profile.repeat_labels:
            slots = named_once(slots, places)
        if profile.keep_timing or profile.resegment is False:
            return list(slots)
        capitals = always_capitals(slots)
        drawn: list[Slot] = []
        done = 0
        for run in consecutive([place for place in places if is_movable(slots[place])]):
            free_from = slots[run.start - 1].end.ideal if run.start else -_NEVER
            free_until = slots[run.stop].start.ideal if run.stop < len(slots) else _NEVER
            own = slots[run.start : run.stop]
            crossed = [False, *(self._crosses(*pair, capitals) for pair in pairwise(own))]
            drawn += slots[done : run.start]
            drawn += self._run(own, crossed, (free_from, free_until), is_labelled)
            done = run.stop
        return [*drawn, *slots[done:]]

    def _crosses(self, earlier: Slot, later: Slot, capitals: Collection[str]) -> bool:
        """Between two cues that are both too fast, a good boundary has nothing to gain."""
        if not may_cross(earlier, later, self._document.recognised, capitals):
            return False
        are_fast = all(self._broken[slot.sources[0]] & {"cps", "wpm"} for slot in (earlier, later))
        return self._everywhere or not (are_fast and reads_well(earlier, later))

    def _run(
        self, slots: Sequence[Slot], crossed: list[bool], free: tuple[int, int], is_labelled: bool
    ) -> list[Slot]:
        """What stands in place of neighbouring slots, between the two times that are `free`."""
        profile, (free_from, free_until) = self._profile, free
        repeat_labels = is_labelled and profile.repeat_labels
        divisible = {n for n in range(len(slots)) if self._everywhere or any(crossed[n : n + 2])}
        if not divisible:
            return list(slots)
        stream = Stream(slots, crossed, profile, self._document.timeline, repeat_labels)
        candidates = Candidates(stream, profile)
        drawing = Drawing(stream, candidates, divisible, profile, self._change)
        pieces = drawing.best(free_from, max(free_until, slots[-1].end.ideal))
        timed = zip(pieces, _times(stream, pieces), strict=True)
        return [self._slot(stream, candidates, piece, *times) for piece, times in timed]

    def _slot(
        self, stream: Stream, candidates: Candidates, piece: Piece, start: int, end: int
    ) -> Slot:
        homes = stream.slots[stream.homes[piece.start] : stream.homes[piece.stop - 1] + 1]
        opening = stream.edges(piece.start).opening._replace(ideal=start)
        closing = stream.edges(piece.stop).closing._replace(ideal=end)
        slot = replace(homes[0], start=opening, end=closing)
        is_whole = stream.whole_slot(piece.start, piece.stop) is not None
        if is_whole and not self._everywhere:
            return slot
        layout = candidates.layout(piece.start, piece.stop)
        if layout is None:
            return slot
        if is_whole and not candidates.should_rebreak(piece.start, layout, end - start):
            return slot
        lines = tuple(
            tuple(replace(w, kept=True) if self._is_readable(w.cue) else w for w in line)
            for line in candidates.lines(piece.start, layout)
        )
        slot = replace(
            slot,
            sources=tuple(home.sources[0] for home in homes),
            words=tuple(word for line in lines for word in line),
            text="\n".join(map(line_text, lines)),
            lines=lines,
            spared=next((home.spared for home in homes if home.spared), ""),
            estimated=not (stream.is_old(piece.start) or stream.said[piece.start].known),
        )
        return slot if is_whole else self._on_its_ladder(slot, stream)

    def _on_its_ladder(self, slot: Slot, stream: Stream) -> Slot:
        """A new cue that is too fast ends where a second run will know it, and leave it be."""
        reading = reading_ms(seen_lines(slot.text), self._profile)
        rungs = stream.rungs(reading, slot.duration) if slot.duration < reading else []
        spare = min((slot.duration - rung for rung in rungs if rung <= slot.duration), default=0)
        if slot.end.ideal - spare >= slot.end.earliest:
            return slot.at(slot.start.ideal, stream.on_point(slot.end.ideal - spare, slot.end))
        return slot.at(stream.on_point(slot.start.ideal + spare, slot.start), slot.end.ideal)

    def _is_fitted(self, settled: int) -> bool:
        """A few cues are settled by chance in any file, and a fitted one has no line too long."""
        count = len(self._broken)
        too_wide = sum("line-length" in rules for rules in self._broken)
        return settled >= max(2, _SETTLED_SHARE * count) and too_wide <= _TOO_WIDE_SHARE * count

    def _is_by_a_shot(self, slot: Slot) -> bool:
        """Such a cue needs all its leeway to get its edges clear of the shot change."""
        timeline = self._document.timeline
        return any(timeline.shots_near(timeline.point(e.ideal)) for e in (slot.start, slot.end))

    def _is_readable(self, cue: int) -> bool:
        return self._broken[cue] <= _TIMING_RULES


def _times(stream: Stream, pieces: Sequence[Piece]) -> list[tuple[int, int]]:
    """The times nearest to the speech. A source cue that stays whole only gives way to others."""
    options = []
    for piece in pieces:
        slot = stream.whole_slot(piece.start, piece.stop)
        need = min(piece.need, slot.duration) if slot else piece.need
        options.append([Option(None, 0.0, piece.opening, piece.closing, need, piece.gap)])
    times: list[tuple[int, int]] = []
    for _, option, start, end in reversed(schedule(options)):
        start, end = stream.on_point(start, option.start), stream.on_point(end, option.end)
        # A time of the source's that lies between frames leaves less room than a frame's worth.
        times.append((start, min(end, times[-1][0] - max(0, option.gap - 1)) if times else end))
    return times[::-1]
