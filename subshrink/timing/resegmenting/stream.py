"""A run of neighbouring cues as one stream of words, with the times open to each boundary."""

import math
from collections.abc import Sequence
from dataclasses import replace

from subshrink.profile import Profile
from subshrink.text.measure import is_wide
from subshrink.text.timeline import Timeline
from subshrink.text.words import Word
from subshrink.timing.resegmenting import speech
from subshrink.timing.resegmenting.labels import opening_label
from subshrink.timing.resegmenting.phrasing import find_phrasing
from subshrink.timing.resegmenting.speech import Edges, Said
from subshrink.timing.scheduler import Window
from subshrink.timing.settling import Ladder
from subshrink.timing.slots import Slot, Words


class Stream:
    """A *place* is the gap before the word of that number; the last place is after all words.

    `crossed[n]` says that words may move between slots n - 1 and n. With `repeat_labels`, the
    label that opens a slot is held apart from its words, to be put before each new cue.
    """

    def __init__(
        self,
        slots: Sequence[Slot],
        crossed: Sequence[bool],
        profile: Profile,
        timeline: Timeline,
        repeat_labels: bool,
    ) -> None:
        self.slots, self.crossed = slots, crossed
        self._profile, self._timeline = profile, timeline
        self._ladder = Ladder(timeline)
        self.gap = self.whole(profile.min_gap_ms or 0)
        self.labels: list[Words] = []  # for each slot
        self.firsts: list[int] = []  # each slot's first place, and then the last place
        self.homes: list[int] = []  # each word's slot
        self.said: list[Said] = []
        words: list[Word] = []
        for number, slot in enumerate(slots):
            label = opening_label(slot.words) if repeat_labels else ()
            label = () if any(word.turn for word in slot.words[1:]) else label
            own = slot.words[len(label) :]
            if crossed[number] and is_wide(words[-1].text[-1]) and is_wide(own[0].text[0]):
                own = (replace(own[0], spaced=False), *own[1:])
            self.labels.append(label)
            self.firsts.append(len(words))
            self.homes += [number] * len(own)
            self.said += speech.times_said(slot, own)
            words += own
        self.firsts.append(len(words))
        self.words = tuple(words)
        self.pauses = speech.pauses(self.said)
        self.phrasing = find_phrasing(self.words, self.pauses)
        for number, is_crossed in enumerate(crossed):
            if not is_crossed:
                self.phrasing.starts[self.firsts[number]] = 1.0
        self.phrasing.starts.append(1.0)

    def is_old(self, place: int) -> bool:
        """Whether the source has a boundary here."""
        return place == len(self.words) or self.firsts[self.homes[place]] == place

    def is_firm(self, place: int) -> bool:
        """Whether the source has a boundary here that must stay."""
        return place == len(self.words) or (
            self.is_old(place) and not self.crossed[self.homes[place]]
        )

    def misses_a_shot(self, place: int) -> bool:
        """Whether a new boundary here would be near a shot change, and not at it."""
        point = self._timeline.point(self.said[place].start)
        return any(
            abs(shot - point) > self._timeline.shot_lead
            for shot in self._timeline.shots_near(point)
        )

    def whole_slot(self, start: int, stop: int) -> Slot | None:
        """The slot that holds just the words between two places, if any does."""
        home = self.homes[start]
        return (
            self.slots[home]
            if (self.firsts[home], self.firsts[home + 1]) == (start, stop)
            else None
        )

    def edges(self, place: int) -> Edges:
        """The times open to a boundary here. At either end of the stream, one side is idle."""
        left, right = max(0, place - 1), min(place, len(self.words) - 1)
        earlier, later = self.slots[self.homes[left]], self.slots[self.homes[right]]
        before, after, is_old = self.said[left], self.said[right], self.is_old(place)
        if is_old:
            edges = speech.old_edges(earlier, later, before, after)
        else:
            edges = speech.new_edges(before, after, later, self._profile, self.gap)
        if self._timeline.step == 1:
            return edges
        return Edges(*(speech.on_points(window, self._timeline, is_old) for window in edges))

    def whole(self, duration: int) -> int:
        """A duration rounded up to whole ticks or frames."""
        timeline = self._timeline
        if timeline.step == 1:
            return duration
        return math.ceil(timeline.points_for(duration) * timeline.step - 1e-6)

    def rungs(self, reading: int, least: int) -> list[int]:
        """The durations nearest to `least` that a later run would know for a settled cue's."""
        reach = self._timeline.span(self._ladder.rung)
        return self._ladder.durations(reading, least - reach, least + reach)

    def on_point(self, time: int, window: Window) -> int:
        """A time on the nearest tick or frame, unless it is the window's own."""
        if time == window.ideal:
            return time
        return max(window.earliest, min(self._timeline.nearest(time), window.latest))
