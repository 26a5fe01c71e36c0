"""Ways to lay a cue's words out on one screen or several, and the time that each needs."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from subshrink import prices
from subshrink.languages import points
from subshrink.profile import Profile
from subshrink.text.document import Line, line_text
from subshrink.text.measure import reading_ms, seen_lines, width
from subshrink.text.timeline import Timeline
from subshrink.text.violations import length_violations, shape_violations
from subshrink.text.words import Role, Word
from subshrink.timing.layout.breaks import break_costs, cue_break_costs
from subshrink.timing.layout.dashes import has_second_speaker, is_dialogue
from subshrink.timing.layout.lines import Breaks, LineBreaker
from subshrink.timing.layout.pieces import Pieces
from subshrink.timing.layout.splitting import ScreenCost, split_screens
from subshrink.timing.slots import Slot, Words, gap_ms, rounded_up

_WORTH_TWO_LINES = 20  # characters


class Screen(NamedTuple):
    """Words that are shown together, their lines, and the time that it takes to read them."""

    words: Words
    lines: tuple[Line, ...] | None  # None: as the slot has them
    reading: int


class Arrangement(NamedTuple):
    """The screens that show a cue's words one after another, and their price in points."""

    screens: tuple[Screen, ...]
    cost: float


def _is_even(breaker: LineBreaker, middle: int) -> bool:
    shorter, longer = sorted((breaker.width(0, middle), breaker.width(middle, len(breaker.words))))
    return longer <= 2 * shorter


def _shot_price(time: float, spare: int, timeline: Timeline) -> float:
    """Points for a split near a shot change: a good place, if the `spare` time can get it there."""
    point = timeline.point(time)
    if not (shots := timeline.shots_near(point)):
        return 0.0
    reach = max(timeline.half_second / 3, timeline.point(spare / 2))
    is_in_reach = min(abs(shot - point) for shot in shots) <= reach
    return -prices.SPLIT_AT_A_SHOT if is_in_reach else prices.SPLIT_BESIDE_A_SHOT


def _one_speaker(words: Words, cost: ScreenCost) -> ScreenCost:
    """The same cost, with no screen allowed to hold two speakers."""
    return lambda start, stop, lines: (
        None if has_second_speaker(words[start:stop]) else cost(start, stop, lines)
    )


class Arranger:
    """Lays words out within one profile's limits, and times them on one timeline."""

    def __init__(self, profile: Profile, timeline: Timeline, repeat_labels: bool) -> None:
        self.profile, self.timeline, self._repeat_labels = profile, timeline, repeat_labels
        self.tick = tick = timeline.tick
        self.gap = gap_ms(profile, tick)
        self.shortest = rounded_up(profile.shortest_ms, tick)
        self.longest = profile.max_duration_ms and profile.max_duration_ms // tick * tick
        if self.longest and timeline.rate:  # a whole number of frames, however they round
            self.longest = timeline.span(int(self.longest / timeline.step + 1e-6))
        self._readings: dict[str, int] = {}

    def need(self, arrangement: Arrangement, haste: float = 1.0) -> int:
        """The least time for its screens, none a flash, at `haste` times the speed limit."""
        needs, timeline = self.needs(arrangement.screens, haste), self.timeline
        if len(needs) == 1:
            return needs[0]
        gaps = timeline.points_for(self.gap) * (len(needs) - 1)
        return timeline.span(sum(map(timeline.points_for, needs)) + gaps)

    def needs(self, screens: Sequence[Screen], haste: float = 1.0) -> list[int]:
        """The least time for each of the screens."""
        return [max(self.hurried(screen, haste), self.shortest) for screen in screens]

    def hurried(self, screen: Screen, haste: float) -> int:
        """The time in which a screen is read at `haste` times the speed limit."""
        return rounded_up(math.ceil(screen.reading / haste - 1e-6), self.tick)

    def reading(self, slot: Slot) -> int:
        """The time that it takes to read a slot as it is."""
        if slot.text not in self._readings:
            self._readings[slot.text] = self._reading(seen_lines(slot.text))
        return self._readings[slot.text]

    def haste(self, slot: Slot) -> float:
        """How many times the speed limit a slot runs at; 1 if it is within the limit."""
        return max(1.0, self.reading(slot) / max(1, slot.duration))

    def gap_kept(self, slot: Slot, following: Slot | None) -> int:
        """As much of the profile's gap as there is after a slot."""
        return min(self.gap, following.start.ideal - slot.end.ideal) if following else self.gap

    def as_it_is(self, slot: Slot) -> Arrangement:
        """A slot with the lines that it has."""
        return Arrangement((Screen(slot.words, None, self.reading(slot)),), 0.0)

    def has_shape(self, slot: Slot) -> bool:
        """Whether a slot's own lines are within the limits on lines and length."""
        return not any(shape_violations(seen_lines(slot.text), self.profile))

    def is_overlong(self, slot: Slot) -> bool:
        """Whether a slot is shown for longer than the profile allows."""
        return slot.duration > (self.profile.max_duration_ms or slot.duration)

    def fitting(self, words: Words, slot: Slot) -> Iterator[Arrangement]:
        """Arrangements within the limits on lines, from the prettiest to the quickest."""
        breaker = self._breaker(words)
        single = list(self.on_one_screen(words, breaker))
        yield from single
        if not slot.divisible or slot.longest < 2 * self.shortest + self.gap:
            return
        gentle = self._by_share(breaker, slot, prices.BRIEF_SCREEN_PER_MS[0])
        dearest = math.inf
        if is_dialogue(words) and (by_turn := self._split(breaker, _one_speaker(words, gentle))):
            yield by_turn
            if self.need(by_turn, self.haste(slot)) <= slot.duration:
                dearest = by_turn.cost + prices.HALF_A_TURN + points.AWKWARD
        is_good = bool(single) and single[0].cost < prices.REBREAK + points.AWKWARD
        if is_good and not self.is_overlong(slot):
            return
        haste = self.haste(slot)
        labelled = self._labelled(breaker, slot)
        if labelled and self.need(labelled) <= slot.duration:
            yield labelled
            return
        for weight in prices.BRIEF_SCREEN_PER_MS:
            split = self._split(breaker, self._by_share(breaker, slot, weight))
            if split is None or len(split.screens) == 1 or split.cost > dearest:
                return
            yield split
            is_padded = any(self.hurried(s, haste) < self.shortest for s in split.screens)
            if not is_padded or self.need(split) <= slot.duration:
                return

    def on_one_screen(
        self, words: Words, breaker: LineBreaker | None = None
    ) -> Iterator[Arrangement]:
        """The best lines for words shown all at once, if there are any; then a quicker pair."""
        breaker = breaker or self._breaker(words)
        best = breaker.best(0, len(words), self.profile.max_lines)
        if best is None or not self._is_short_enough(words, best, 0):
            return
        yield Arrangement((self._screen(words, best),), prices.REBREAK + best.cost)
        # A line break stands where a space stood, and is not read: better than losing a word.
        may_break = len(best.stops) == 1 and self.profile.max_lines != 1 and self.profile.max_cps
        if (
            may_break
            and not self.profile.prefer_one_line
            and breaker.width(0, len(words)) >= _WORTH_TWO_LINES
        ):
            two = breaker.in_two(0, len(words))
            if two and two.cost < points.AWKWARD and _is_even(breaker, two.stops[0]):
                yield Arrangement((self._screen(words, two),), prices.EXTRA_LINE + two.cost)

    def least_bad(self, slot: Slot) -> Iterator[Arrangement]:
        """Better lines, if there are any, for a slot whose words no single screen can hold.

        They break no rule that the slot's own lines keep.
        """
        lines, words = seen_lines(slot.text), slot.words
        broken = {violation.rule for violation in shape_violations(lines, self.profile)}
        if "line-length" not in broken:
            return
        costs, rows = break_costs(words), None if "lines" in broken else self.profile.max_lines
        for columns in range(self.profile.max_line_chars or 1, max(map(width, lines))):
            if best := LineBreaker(words, costs, columns).best(0, len(words), rows):
                yield Arrangement((self._screen(words, best),), 0.0)
                return

    def by_stamps(self, slot: Slot) -> Arrangement | None:
        """A split whose screens start when their first words are said."""
        times = [slot.start.ideal, *(word.time for word in slot.words[1:]), slot.end.ideal]
        longest = self.profile.max_duration_ms or slot.duration

        def cost(start: int, stop: int, lines: Breaks) -> float | None:
            begin, end = times[start], times[stop]
            if begin is None or end is None or end - begin < self.shortest + self.gap + self.tick:
                return None
            if not self._is_short_enough(slot.words, lines, start):
                return None
            return prices.OVERLONG_SCREEN * (end - begin > longest)

        return self._split(self._breaker(slot.words), cost)

    def _breaker(self, words: Words) -> LineBreaker:
        return LineBreaker(words, break_costs(words), self.profile.max_line_chars)

    def _reading(self, lines: Sequence[str]) -> int:
        return rounded_up(reading_ms(lines, self.profile), self.tick)

    def _screen(self, words: Words, stops: Breaks) -> Screen:
        lines = tuple(words[start:stop] for start, stop in pairwise((0, *stops.stops)))
        return Screen(words, lines, self._reading([line_text(line) for line in lines]))

    def _is_short_enough(self, words: Sequence[Word], lines: Breaks, start: int) -> bool:
        if not (self.profile.max_chars or self.profile.max_words):
            return True
        texts = [line_text(tuple(words[a:b])) for a, b in pairwise((start, *lines.stops))]
        return not any(length_violations(texts, self.profile))

    def _by_share(self, breaker: LineBreaker, slot: Slot, weight: float) -> ScreenCost:
        """Prices screens by the share of the slot's time that their length gives them."""
        duration, timeline = slot.duration, self.timeline
        pace = duration / max(1, breaker.width(0, len(breaker.words)))
        longest = self.profile.max_duration_ms or duration

        def cost(start: int, stop: int, lines: Breaks) -> float | None:
            if not self._is_short_enough(breaker.words, lines, start):
                return None
            share = pace * breaker.width(start, stop)
            price = weight * max(0, self.shortest - share)
            price += prices.OVERLONG_SCREEN * (share > longest)
            if start and timeline.shots:
                opening = slot.start.ideal + pace * breaker.width(0, start)
                price += _shot_price(opening, duration - self.reading(slot), timeline)
            return price

        return cost

    def _split(
        self, breaker: LineBreaker, cost: ScreenCost, label: Words = ()
    ) -> Arrangement | None:
        pieces = Pieces(breaker, self.profile.max_lines, label)

        def price(start: int, stop: int, lines: Breaks) -> float | None:
            own = cost(start, stop, lines)
            return None if own is None else own + pieces.price(start, stop)

        division = split_screens(breaker, pieces.lines, price, cue_break_costs(breaker.words))
        if division is None:
            return None
        screens = (self._screen(*pieces.shown(*ends)) for ends in pairwise((0, *division.stops)))
        return Arrangement(tuple(screens), prices.REBREAK + division.cost)

    def _labelled(self, breaker: LineBreaker, slot: Slot) -> Arrangement | None:
        """In a transcript that names the speaker of every cue, each piece does so too."""
        words, profile = breaker.words, self.profile
        label = tuple(takewhile(lambda word: word.role is Role.LABEL, words))
        if not (self._repeat_labels and label) or any(word.turn for word in words[1:]):
            return None
        if profile.max_chars or profile.max_words:
            return None
        share = self._by_share(breaker, slot, prices.BRIEF_SCREEN_PER_MS[0])
        split = self._split(
            breaker,
            lambda start, stop, lines: share(start, stop, lines) if stop > len(label) else None,
            label,
        )
        return split if split and len(split.screens) > 1 else None
